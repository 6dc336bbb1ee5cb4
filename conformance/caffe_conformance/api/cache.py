"""The files of the latest `cc.forward` call, kept loaded while they and the settings stay."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from stat import S_ISREG

from caffe_conformance.api.calls import path_of, several
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.settings import NetSettings
from caffe_conformance.files.access import file_sha256, os_errors_as_input_errors
from caffe_conformance.net.layers.registry import load_dialect
from caffe_conformance.spec.dialects import AUTO, DEFAULT_DIALECT

# File times advance in ticks, so a file this new could change again and keep its times.
_SETTLING_NANOSECONDS = 50_000_000


@dataclass
class _Stamp:
    """Tells whether a file has changed: by its status, and by its content while it is new."""

    status: Hashable
    digest: str | None

    @staticmethod
    def of(path: Path) -> "_Stamp":
        status, is_new = _status(path)
        return _Stamp(status, file_sha256(path) if is_new else None)

    def matches(self, path: Path) -> bool:
        status, is_new = _status(path)
        if status != self.status or (self.digest and self.digest != file_sha256(path)):
            return False
        if not is_new:
            self.digest = None
        return True


@dataclass
class _Entry:
    key: object
    stamps: list[_Stamp]
    files: ModelFiles


_latest: _Entry | None = None


def cached_files(path: Path, weights: Path | None, settings: NetSettings) -> ModelFiles:
    """The files are read again, and `auto` chooses again, only if something has changed."""
    global _latest  # noqa: PLW0603
    if not isinstance(settings.params, str | PathLike | None):  # arrays may change in place
        return ModelFiles(path, weights, settings)
    paths = [each for each in (path, weights, path_of(settings.params)) if each]
    # A user's layer file that has been edited gives another Dialect.
    name = str(settings.dialect).replace(AUTO, DEFAULT_DIALECT, 1)
    start = load_dialect(name, several(settings.layers))
    entry, key = _latest, (repr(replace(settings, layers=())), settings.dialect, start, len(paths))
    if entry is None or entry.key != key or not all(map(_Stamp.matches, entry.stamps, paths)):
        entry = _latest = None  # frees the old weights before the new ones are read
        stamps = list(map(_Stamp.of, paths))
        entry = _latest = _Entry(key, stamps, ModelFiles(path, weights, settings))
    return entry.files


def _status(path: Path) -> tuple[Hashable, bool]:
    """What identifies the file's version, and whether the file is too new to rely on that."""
    with os_errors_as_input_errors("read", path):
        stat = path.stat()
    if not S_ISREG(stat.st_mode):
        return object(), False
    is_new = time.time_ns() - max(stat.st_ctime_ns, stat.st_mtime_ns) < _SETTLING_NANOSECONDS
    return (stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns), is_new
