"""Reading users' files within a limit, and writing ours whole or not at all."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Literal

from caffe_conformance.files.output_kinds import REPORT, OutputKind
from caffe_conformance.files.overwriting import (
    is_stream,
    note_inputs,
    require_replaceable,
    require_writable,
)
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB


@contextmanager
def os_errors_as_input_errors(action: Literal["read", "write"], path: Path) -> Iterator[None]:
    """Turn an operating-system failure into an error that names the file.

    Every reader passes through here, so this is also where a file becomes known as an input.
    """
    if action == "read":
        note_inputs([path])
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


def visible_entries(folder: Path) -> list[Path]:
    with os_errors_as_input_errors("read", folder):
        return [path for path in folder.iterdir() if not path.name.startswith(".")]


def file_sha256(path: Path) -> str:
    with os_errors_as_input_errors("read", path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def atomic_write(path: Path, kind: OutputKind) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once the block has finished."""
    if is_stream(path):
        with _stream(path) as file:
            yield file
        return
    require_replaceable(path, kind)
    with _replacement(path) as file:
        yield file


def publish(draft: Path, path: Path, kind: OutputKind) -> None:
    """Give a finished file its name. The draft must lie on the same file system."""
    require_replaceable(path, kind)
    with os_errors_as_input_errors("write", path):
        _rename(draft, path.resolve())


def write_text(path: Path, text: str, kind: OutputKind = REPORT) -> None:
    with atomic_write(path, kind) as file:
        file.write(text.encode())


def write_files(contents: Mapping[Path, str | bytes], kind: OutputKind = REPORT) -> None:
    """Write all the files or none: no file is replaced until the last draft is on the disk."""
    with ExitStack() as drafts:
        for path, content in contents.items():
            file = drafts.enter_context(atomic_write(path, kind))
            file.write(content.encode() if isinstance(content, str) else content)
            file.close()


def save_edited(path: Path, text: str) -> None:
    """For a file that the user asked to have updated, and whose content `text` carries on."""
    if not is_stream(path):
        require_writable(path)
    with (_stream if is_stream(path) else _replacement)(path) as file:
        file.write(text.encode())


@contextmanager
def _stream(path: Path) -> Iterator[BinaryIO]:
    with os_errors_as_input_errors("write", path):
        try:
            # Not truncated, since /dev/stdout may stand for a log that the shell appends to.
            with os.fdopen(os.open(path, os.O_WRONLY | getattr(os, "O_BINARY", 0)), "wb") as file:
                if path.is_file():
                    file.seek(0, os.SEEK_END)
                yield file
        except BrokenPipeError as error:
            if path == Path("/dev/stdout"):
                raise
            raise InputError("cannot write: its reader closed the pipe", path=path) from error


@contextmanager
def _replacement(path: Path) -> Iterator[BinaryIO]:
    with os_errors_as_input_errors("write", path):
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                yield file
            _rename(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


def _rename(draft: Path, target: Path) -> None:
    if target.exists():
        draft.chmod(target.stat().st_mode)
    draft.replace(target)
