"""A weight file's SHA-256, which takes longer than reading it and which only an export needs."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from caffe_conformance.files.access import file_sha256, os_errors_as_input_errors, read_bytes


def read_with_digest(path: Path, limit: int) -> tuple[bytes, Callable[[], str | None]]:
    """The bytes, and a function that gives their hash, or None once the file has changed."""
    file = path.absolute()
    state, data = _state_of(file), read_bytes(path, limit)
    if state is None:  # a pipe cannot be read again
        known = hashlib.sha256(data).hexdigest()
        return data, lambda: known

    @cache
    def digest() -> str | None:
        return file_sha256(file) if _state_of(file) == state else None

    return data, digest


def _state_of(path: Path) -> tuple[int, ...] | None:
    with os_errors_as_input_errors("read", path):
        if not path.is_file():
            return None
        status = path.stat()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
