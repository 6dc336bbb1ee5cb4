"""Writing a case's folder. It replaces only what an earlier export left as it was."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from caffe_conformance.files.access import os_errors_as_input_errors, write_files
from caffe_conformance.files.output_kinds import OutputKind
from caffe_conformance.files.overwriting import require_replaceable
from caffe_conformance.harness.library.case import Case
from caffe_conformance.probes.case_export.contents import (
    MANIFEST,
    NET,
    README,
    WEIGHTS,
    WRITER,
    case_files,
    digest,
)
from caffe_conformance.probes.case_export.standalone import Standalone
from caffe_conformance.spec.errors import InputError


class _Manifest(msgspec.Struct):
    written_by: str
    sha256: dict[str, str]


def folders_for(cases: Iterable[Case], parent: Path) -> dict[Case, Path]:
    """Each id is a path below `parent`, and no other id's on any file system."""
    first_ids: dict[str, str] = {}
    folders = {}
    for case in cases:
        if not all(part.strip(".") for part in case.id.split("/")):
            raise _bad_id(case, "has a part that is only dots, so it cannot name a folder")
        if (first := first_ids.setdefault(case.id.lower(), case.id)) != case.id:
            raise _bad_id(case, f"differs from `{first}` only in letter case")
        folders[case] = parent / case.id
    return folders


def _bad_id(case: Case, fault: str) -> InputError:
    message = f"the id `{case.id}` {fault}"
    return InputError(message, path=case.path, line=case.line, hint="rename the case")


def require_replaceable_case(folder: Path) -> None:
    """To call for every case before the first is written."""
    digests = _earlier_digests(folder)
    fixed = (folder / name for name in (MANIFEST, NET, WEIGHTS, README))
    for path in (*fixed, *_earlier_blobs(folder, digests)):
        require_replaceable(path, _unedited(digests))


def write_case(case: Standalone, folder: Path) -> None:
    digests = _earlier_digests(folder)
    contents = {folder / name: content for name, content in case_files(case).items()}
    # Another dialect's values must not stay behind in a case that now has none.
    outdated = [path for path in _earlier_blobs(folder, digests) if path not in contents]
    for path in outdated:
        require_replaceable(path, _unedited(digests))
    write_files(contents, _unedited(digests))
    for path in outdated:
        with os_errors_as_input_errors("write", path):
            path.unlink()


def _earlier_digests(folder: Path) -> dict[str, str]:
    with suppress(OSError, msgspec.DecodeError):
        content = (folder / MANIFEST).read_bytes()
        manifest = msgspec.json.decode(content, type=_Manifest)
        if manifest.written_by == WRITER:
            return manifest.sha256 | {MANIFEST: digest(content)}
    return {}


def _earlier_blobs(folder: Path, digests: dict[str, str]) -> list[Path]:
    found = (*folder.glob("inputs/*"), *folder.glob("expected/*")) if digests else ()
    return [path for path in found if path.relative_to(folder).as_posix() in digests]


def _unedited(digests: dict[str, str]) -> OutputKind:
    return OutputKind(
        "a file as `cases export` left it",
        lambda path: digest(path.read_bytes()) in digests.values(),
    )
