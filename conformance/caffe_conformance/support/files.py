"""Reading users' files within a limit, and writing ours whole or not at all."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from caffe_conformance.support.errors import InputError
from caffe_conformance.support.limits import MIB


@contextmanager
def os_errors_as_input_errors(action: str, path: Path) -> Iterator[None]:
    """Turn an operating-system failure into an error that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot {action}: {error.strerror or error}", path=path) from error


def read_bytes(path: Path, limit: int) -> bytes:
    with os_errors_as_input_errors("read", path), path.open("rb") as file:
        # A pipe or a device reports no size, so there the read itself is bounded.
        size = os.fstat(file.fileno()).st_size
        if 0 < size <= limit:
            return file.read(size)
        chunks = islice(iter(lambda: file.read(MIB), b""), limit // MIB + 1)
        if not size and len(data := b"".join(chunks)) <= limit:
            return data
    raise InputError(f"larger than the limit of {limit / MIB:,g} MiB", path=path)


def read_text(path: Path, limit: int) -> str:
    """UTF-8 text, with or without a byte-order mark."""
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("not UTF-8 text", path=path, line=line, hint="save it as UTF-8") from error


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once the block has finished."""
    with os_errors_as_input_errors("write", path):
        if path.exists() and not path.is_file():
            # A pipe or a device, such as /dev/stdout, must be written to and never replaced.
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                yield file
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_text(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode())


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """Write all the files or none: no file is replaced until the last draft is on the disk."""
    with ExitStack() as drafts:
        for path, content in contents.items():
            file = drafts.enter_context(atomic_write(path))
            file.write(content.encode() if isinstance(content, str) else content)
            file.close()
