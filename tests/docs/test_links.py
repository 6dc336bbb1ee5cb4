"""Every relative link in the docs leads to a file, and every anchor to a heading in that file."""

import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
MANUAL = sorted(CHECKOUT.glob("docs/**/*.md"))
PAGES = [*sorted(CHECKOUT.glob("*.md")), CHECKOUT / "examples/README.md", *MANUAL]
CODE_BLOCK = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^#+ (.*)$", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")


def prose(page):
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """The headings' anchors, as GitHub makes them."""
    headings = HEADING.findall(prose(page))
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def broken_links(page):
    """An anchor that two headings share is broken too, since it may lead to the wrong one."""
    for name, anchor in LINK.findall(prose(page)):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchors(target).count(anchor) != 1):
            yield f"{name}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix())
def test_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_broken_links_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `exec:` form\n## Twice\n## Twice\n```sh\n# comment\n```\n"
        "[a](#the-exec-form) [b](page.md) [c](gone.md) [d](page.md#comment) [e](#twice)\n"
    )
    assert list(broken_links(page)) == ["gone.md#", "page.md#comment", "#twice"]


def test_the_readme_lists_every_page():
    readme = (CHECKOUT / "README.md").read_text(encoding="utf-8")
    names = [page.relative_to(CHECKOUT).as_posix() for page in MANUAL]
    assert [name for name in names if f"({name})" not in readme] == []
