"""The comments of a YAML text, which PyYAML drops, so that a rewritten file can keep them."""

import re
from collections.abc import Iterator

import yaml

_COMMENT = re.compile(r"#[^\r\n]*")


def comments_in(text: str) -> Iterator[tuple[int, str]]:
    """Each comment with the number of its line. A `#` inside a value is no comment."""
    start, line = 0, 1
    for token in yaml.scan(text, yaml.SafeLoader):
        # The token of a block scalar starts with a header line, which may end in a comment.
        is_block = getattr(token, "style", None) in ("|", ">")
        stop = text.find("\n", token.start_mark.index) if is_block else token.start_mark.index
        for offset, between in enumerate(text[start:stop].split("\n")):
            if found := _COMMENT.search(between):
                yield line + offset, found.group().rstrip()
        start, line = token.end_mark.index, token.end_mark.line + 1
