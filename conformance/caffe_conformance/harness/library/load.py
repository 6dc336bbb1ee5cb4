"""Finding case files and loading them as one library."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from caffe_conformance.files.access import os_errors_as_input_errors, read_text
from caffe_conformance.harness.library.case import Case
from caffe_conformance.harness.library.casefile import CaseFile, digest_of, parse_case_file
from caffe_conformance.harness.library.specification import BUNDLED, SPECIFICATION
from caffe_conformance.harness.library.yaml_reader import MOST_BYTES, SUFFIXES
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.progress import step


@step("loading the cases")
def load_cases(paths: Sequence[Path] = ()) -> tuple[Case, ...]:
    """The cases in these files and folders or, given none, the bundled library."""
    return _load(paths) if paths else _bundled()


def library_version() -> str:
    """A digest of the bundled cases, which changes when a score could."""
    return digest_of(repr(sorted((case.id, case.digest) for case in _bundled())))[:12]


def scan(paths: Sequence[Path]) -> Iterator[Case | InputError]:
    """Each case that can be run, and an error for each one that cannot."""
    first_with_id: dict[str, Case] = {}
    for path in case_paths(paths):
        file = _read(path)
        yield from file.errors
        for case in (entry.case for entry in file.entries):
            if (first := first_with_id.setdefault(case.id, case)) is not case:
                message = f"the id `{case.id}` is already used at {first.path}:{first.line}"
                yield InputError(message, path=path, line=case.line)
            elif not case.expectations:
                hint = "write `expect`, or fill it in with `caffe-conformance cases record`"
                yield InputError(
                    f"`{case.id}` expects nothing", path=path, line=case.line, hint=hint
                )
            else:
                yield case


def case_paths(paths: Sequence[Path]) -> list[Path]:
    """The files named and those below the folders named, each once. No paths means the library."""
    found: dict[Path, Path] = {}
    for path in paths or [BUNDLED / suite for suite in Suite if (BUNDLED / suite).is_dir()]:
        if _looks_like_an_id(path) and not os.path.lexists(path):
            hint = "--cases takes a file or a folder; choose by id with --case"
            raise InputError("no such file or folder", path=path, hint=hint)
        with os_errors_as_input_errors("read", path):
            files = _below(path) if path.is_dir() else [path]
            path.stat()
        if paths and not files:
            raise InputError("the folder holds no .yaml case file", path=path)
        for file in files:
            found.setdefault(file.absolute() if file.is_symlink() else file.resolve(), file)
    return list(found.values())


def _looks_like_an_id(path: Path) -> bool:
    return not path.suffix and any(path.is_relative_to(suite) for suite in Suite)


def _below(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and path.is_file()
        and not _is_specification(path)
    )


def _is_specification(path: Path) -> bool:
    """Whether this is spec.yaml in the library's own folder, or in a copy of it."""
    return path.name == SPECIFICATION.name and all((path.parent / s).is_dir() for s in Suite)


def _read(path: Path) -> CaseFile:
    try:
        return parse_case_file(read_text(path, MOST_BYTES), path)
    except InputError as error:
        return CaseFile((), (error,))


def _load(paths: Sequence[Path]) -> tuple[Case, ...]:
    cases = []
    for found in scan(paths):
        if isinstance(found, InputError):
            raise found
        cases.append(found)
    return tuple(cases)


@cache
def _bundled() -> tuple[Case, ...]:
    return _load(())
