"""A pipe can be read only once, and a command may need its text several times."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from caffe_conformance.files.access import read_bytes

_contents: ContextVar[dict[Path, bytes] | None] = ContextVar("pipes", default=None)


@contextmanager
def pipes_remembered() -> Iterator[None]:
    """Spans one command or call, since a named pipe may hold something else the next time."""
    token = _contents.set({})
    try:
        yield
    finally:
        _contents.reset(token)


def read_repeatably(path: Path, limit: int) -> bytes:
    """Like `read_bytes`. Inside `pipes_remembered`, a pipe gives the same bytes each time."""
    contents = _contents.get()
    if contents and path in contents:
        return contents[path]
    data = read_bytes(path, limit)
    if contents is not None and not path.is_file():
        contents[path] = data
    return data
