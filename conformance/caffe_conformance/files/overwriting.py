"""The one rule on what an output may replace. Every write in `files.access` applies it.

An output never replaces an input, another output, a read-only file, or a file of another kind.
"""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from caffe_conformance.files.output_kinds import OutputKind
from caffe_conformance.spec.errors import InputError

_ANOTHER_NAME = "choose another name for the output"
_OR_DELETE = f"{_ANOTHER_NAME}, or delete the file if you no longer need it"
_ANY_WRITE_BIT = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_DESCRIPTOR = re.compile(r"/dev/std(out|err)|(/dev|/proc/self)/fd/\d+")
# Some files of a database are empty or plain text, and the libraries open them, not we.
_DATABASE_MARKERS = ("data.mdb", "CURRENT")
_DATABASE_FILE = re.compile(r"(data|lock)\.mdb|CURRENT|LOCK|MANIFEST-\d+|\d{6,}\.(log|ldb|sst)")

_Identity = tuple[int, int] | str


@dataclass(frozen=True)
class _Job:
    inputs: set[_Identity] = field(default_factory=set)
    outputs: dict[_Identity, Path] = field(default_factory=dict)


_JOB: ContextVar[_Job] = ContextVar("job")


@contextmanager
def one_job() -> Iterator[None]:
    """Within the block, every file that is read counts as an input. Blocks may nest."""
    token = _JOB.set(_current_job())
    try:
        yield
    finally:
        _JOB.reset(token)


def note_inputs(paths: Iterable[Path | None]) -> None:
    """Needed only for files that a library or another process reads, or that are read late."""
    job = _current_job()
    for identity in map(_identity, filter(None, paths)):
        job.inputs.add(identity)
        if identity in job.outputs:
            raise _also_used(job.outputs[identity])


def reserve_output(path: Path | None, kind: OutputKind, inputs: Iterable[Path | None] = ()) -> None:
    """Apply the rule before long work. From now on, the job refuses to read this file."""
    with one_job():
        note_inputs(inputs)
        if path is None or is_stream(path):
            return
        outputs, identity = _current_job().outputs, _identity(path)
        if identity in outputs:
            raise _also_used(path)
        require_replaceable(path, kind)
        outputs[identity] = path


def require_replaceable(path: Path, kind: OutputKind) -> None:
    if _identity(path) in _current_job().inputs:
        raise _also_used(path)
    require_writable(path)
    target = Path(os.path.realpath(path))
    try:
        if _is_in_database(target):
            message = "this file is part of a database, and the output would replace it"
            raise InputError(message, path=path, hint=_ANOTHER_NAME)
        if target.is_file() and target.stat().st_size and not kind.may_replace(target):
            message = f"this file is not {kind.name}, and the output would replace it"
            raise InputError(message, path=path, hint=_OR_DELETE)
    except OSError as error:
        message = f"cannot read what the output would replace: {error.strerror}"
        raise InputError(message, path=path, hint=_ANOTHER_NAME) from error
    if (suffix := target.suffix.lower()) in kind.foreign_suffixes:
        message = f"the output is {kind.name}, which is not what a {suffix} file holds"
        raise InputError(message, path=path, hint=_ANOTHER_NAME)


def require_writable(path: Path) -> None:
    """Goes by the mode too, since root may write anything, and a rename ignores the file's mode."""
    target = Path(os.path.realpath(path))
    folder = next(filter(os.path.exists, target.parents), target)
    if not folder.is_dir():
        raise InputError(f"cannot write: {folder} is not a folder", path=path)
    if os.path.isdir(target):  # noqa: PTH112 (Path raises for a name that is too long)
        raise InputError("cannot write: it is a folder", path=path)
    for place, what in ((target, "the file"), (folder, "its folder")):
        if os.access(place, os.F_OK) and not (
            place.stat().st_mode & _ANY_WRITE_BIT and os.access(place, os.W_OK)
        ):
            raise InputError(f"cannot write: {what} is read-only", path=path, hint=_ANOTHER_NAME)


def is_stream(path: Path) -> bool:
    """A pipe, a device or an open descriptor, which is written to and never replaced."""
    with suppress(OSError):
        mode = path.stat().st_mode
        is_descriptor = bool(_DESCRIPTOR.fullmatch(str(path)))
        return is_descriptor or not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))
    return False


def _current_job() -> _Job:
    return _JOB.get(None) or _Job()


def _identity(path: Path) -> _Identity:
    """The same for every link to a file, and for every spelling of its name."""
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    except ValueError:  # a name with a NUL, which its reader reports
        return str(path)
    return status.st_dev, status.st_ino


def _is_in_database(path: Path) -> bool:
    return bool(_DATABASE_FILE.fullmatch(path.name)) and any(
        path.with_name(marker).is_file() for marker in _DATABASE_MARKERS
    )


def _also_used(path: Path) -> InputError:
    message = "this command also uses this file, and the output would replace it"
    return InputError(message, path=path, hint=_ANOTHER_NAME)
