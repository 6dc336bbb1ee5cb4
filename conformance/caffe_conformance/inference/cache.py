"""The Model of the latest `cc.forward` call, kept while its files and options stay the same."""

import hashlib
import time
import warnings
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from stat import S_ISREG
from typing import Any

from caffe_conformance.findings.finding import Finding, Severity
from caffe_conformance.inference.model import Model
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.support.files import os_errors_as_input_errors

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
    key: tuple[NetOptions, int]
    stamps: list[_Stamp]
    model: Model
    reported: set[Finding] = field(default_factory=set)


_latest: _Entry | None = None


def cached_model(
    path: Path,
    weights: Path | None,
    options: NetOptions,
    inputs: Mapping[str, Any],
    outputs: Sequence[str] | None,
) -> Model:
    """The model for these inputs. Weights that load, but not as intended, give one warning."""
    global _latest  # noqa: PLW0603
    paths = [path] if weights is None else [path, weights]
    entry, key = _latest, (options, len(paths))
    if entry is None or entry.key != key or not all(map(_Stamp.matches, entry.stamps, paths)):
        entry = _latest = None  # frees the old weights before the new ones are read
        stamps = list(map(_Stamp.of, paths))
        entry = _latest = _Entry(key, stamps, Model.load(path, weights, options, partial=True))
    model = entry.model.for_inputs(inputs, outputs)
    for found in model.loaded.findings:
        if found.code.severity is Severity.WARNING and found not in entry.reported:
            warnings.warn(f"{weights}: {found.code.id} {found.message}", stacklevel=3)
            entry.reported.add(found)
    return model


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
