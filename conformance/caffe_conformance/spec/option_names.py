"""How a message names an option: as a flag on the command line, and as a keyword in Python."""

import json
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from os import PathLike
from typing import Any, ParamSpec, TypeVar

# Any other flag's keyword is the flag with underscores.
_KEYWORDS = {
    "--against": "port",
    "--data-shape": "data_shapes",
    "--from": "from_blobs",
    "--input": "inputs",
    "--input-shape": "input_shapes",
    "--map": "port_names",
    "--mean-file": "mean_files",
    "--root-folder": "root_folders",
    "--source": "sources",
    "--stage": "stages",
    "-o": "output",
}

_as_keywords: ContextVar[bool] = ContextVar("as_keywords", default=False)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@contextmanager
def options_named(*, as_keywords: bool) -> Iterator[None]:
    """For every message that is made inside the block."""
    token = _as_keywords.set(as_keywords)
    try:
        yield
    finally:
        _as_keywords.reset(token)


def cached_wording(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """A cache for a function that makes messages, which keeps the two wordings apart."""
    caches: list[Callable[..., _Result]] = [lru_cache(maxsize=1024)(function) for _ in range(2)]

    def cached(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        return caches[_as_keywords.get()](*arguments, **keywords)

    return cached


def keyword_of(flag: str) -> str:
    return _KEYWORDS.get(flag) or flag.removeprefix("--").replace("-", "_")


def option(flag: str, value: Any = None, *, command: str = "") -> str:
    """`--input-shape data=1,3,H,W`, or `input_shapes={"data": [1, 3, H, W]}`.

    A list holds names, a tuple holds sizes, and True is a flag that takes no value. `command` is
    for an option of another command than the one that may be running.
    """
    if _as_keywords.get():
        text = f"{keyword_of(flag)}={'' if value is None else _literal(value)}"
        return f"{command}({text}{'...' if value is None else ''})" if command else text
    uses = [f"{flag} {shlex.quote(word)}" for word in _words(value)] or [flag]
    return " ".join(filter(None, (command, *uses)))


def together(options: Sequence[str]) -> str:
    """Several options, as they are typed in one command or call."""
    return (", " if _as_keywords.get() else " ").join(options)


def _words(value: Any) -> list[str]:
    """The argument of each use of the flag."""
    if value is None or value is True:
        return []
    if isinstance(value, Mapping):
        return [
            f"{name}{':' if isinstance(each, Mapping) else '='}{word}"
            for name, each in value.items()
            for word in _words(each)
        ]
    return [",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)]


def _literal(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{_literal(name)}: {_literal(each)}" for name, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal if isinstance(value, list) else str, value))}]"
    is_text = isinstance(value, str | PathLike)
    return json.dumps(str(value), ensure_ascii=False) if is_text else str(value)
