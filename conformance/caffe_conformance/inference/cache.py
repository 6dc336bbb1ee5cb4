"""The LoadedNet of the latest `cc.forward` call, kept while its files and options stay the same."""

import hashlib
import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from stat import S_ISREG
from typing import Any

from caffe_conformance.check.auto import choose_dialect
from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.warnings import file_warnings
from caffe_conformance.net.layers.registry import load_dialect
from caffe_conformance.spec.dialects import AUTO, DEFAULT_DIALECT
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.warning_log import LoggedWarning

# File times advance in ticks, so a file this new could change again and keep its times.
_SETTLING_NANOSECONDS = 50_000_000


@dataclass
class _Stamp:
    """Tells whether a file has changed: by its status, and by its content while it is new."""

    status: Hashable
    digest: bytes | None

    @staticmethod
    def of(path: Path) -> "_Stamp":
        status, is_new = _status(path)
        return _Stamp(status, _digest(path) if is_new else None)

    def matches(self, path: Path) -> bool:
        status, is_new = _status(path)
        if status != self.status or (self.digest and self.digest != _digest(path)):
            return False
        if not is_new:
            self.digest = None
        return True


@dataclass
class _Entry:
    key: object
    stamps: list[_Stamp]
    model: LoadedNet
    reported: set[LoggedWarning] = field(default_factory=set)


_latest: _Entry | None = None


def cached_model(
    path: Path, weights: Path | None, options: NetOptions, dialect: str, layers: Sequence[Any]
) -> LoadedNet:
    """The files are read again, and `auto` chooses again, only if something has changed."""
    global _latest  # noqa: PLW0603
    paths = [path] if weights is None else [path, weights]
    # A user's layer file that has been edited gives another Dialect.
    start = load_dialect(str(dialect).replace(AUTO, DEFAULT_DIALECT, 1), layers)
    entry, key = _latest, (options, dialect, start, len(paths))
    if entry is None or entry.key != key or not all(map(_Stamp.matches, entry.stamps, paths)):
        entry = _latest = None  # frees the old weights before the new ones are read
        stamps = list(map(_Stamp.of, paths))
        chosen = choose_dialect(dialect, path, weights, options, layers).dialect
        model = LoadedNet.load(path, weights, replace(options, dialect=chosen), partial=True)
        entry = _latest = _Entry(key, stamps, model)
    return entry.model


def new_warnings(model: LoadedNet) -> list[LoggedWarning]:
    """The files give each warning once while they are cached."""
    reported = _latest.reported if _latest else set()
    new = [warning for warning in file_warnings(model) if warning not in reported]
    reported.update(new)
    return new


def _status(path: Path) -> tuple[Hashable, bool]:
    """What identifies the file's version, and whether the file is too new to rely on that."""
    with os_errors_as_input_errors("read", path):
        stat = path.stat()
    if not S_ISREG(stat.st_mode):
        return object(), False
    is_new = time.time_ns() - max(stat.st_ctime_ns, stat.st_mtime_ns) < _SETTLING_NANOSECONDS
    return (stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns), is_new


def _digest(path: Path) -> bytes:
    with os_errors_as_input_errors("read", path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
