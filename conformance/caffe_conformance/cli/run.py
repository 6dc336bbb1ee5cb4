"""`run`: score backends on the case library."""

import ctypes
import os
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from dataclasses import replace
from itertools import product, starmap
from pathlib import Path

import click

from caffe_conformance.cli.options import (
    FILE,
    FOLDER,
    SECONDS,
    details_option,
    format_option,
    output_option,
)
from caffe_conformance.cli.output import (
    Status,
    emit,
    print_error,
    print_notice,
    use_colour,
)
from caffe_conformance.cli.selection import selection_options
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.files.output_kinds import REPORT
from caffe_conformance.files.overwriting import is_stream, require_writable, reserve_output
from caffe_conformance.harness import known_failures, runner
from caffe_conformance.harness.backends.registry import SPEC_FORMS
from caffe_conformance.harness.backends.session import (
    STARTUP_TIMEOUT,
    TIMEOUT,
    Opened,
    Session,
    open_backends,
    require,
)
from caffe_conformance.harness.document.build import build_document
from caffe_conformance.harness.known_failures_file import (
    KnownFailures,
    name_matches,
    read_known_failures,
    write_known_failures,
)
from caffe_conformance.harness.library.case import Case
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.select import Selection, select
from caffe_conformance.harness.render.formats import FORMATS, folder_files, render, write_folder
from caffe_conformance.harness.results import Outcome, Run
from caffe_conformance.spec.contract import Unavailable
from caffe_conformance.spec.dialects import DIALECTS, dialect_named
from caffe_conformance.spec.entry_points import BUILT_IN, registered
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import counted


@click.command("run", short_help="Run the conformance cases on backends.")
@click.option(
    "--backend",
    "specs",
    multiple=True,
    metavar="SPEC",
    help=f"The backend to score: {SPEC_FORMS}. Add @PYTHON to run it under another Python."
    " Repeats.  [default: the built-in backends]",
)
@click.option("--all-installed", is_flag=True, help="Add every registered backend that can run.")
@click.option(
    "--dialect",
    "dialects",
    multiple=True,
    metavar="NAME",
    help=f"Judge as this Caffe, whatever a backend claims: {', '.join(DIALECTS)},"
    " with any extensions, as in caffe-1.0+yolo. Repeats.",
)
@selection_options
@click.option(
    "--precision",
    type=click.Choice([each.value for each in Precision]),
    default=Precision.FLOAT32.value,
    show_default=True,
    help="The backend's numbers. The layers suite allows what their rounding explains.",
)
@click.option("--squeeze", is_flag=True, help="Overlook axes of size 1 in the layers suite.")
@format_option(FORMATS)
@details_option
@output_option
@click.option(
    "--report-dir",
    type=FOLDER,
    help="Also write the report to this folder, in every file format.",
)
@click.option("--known-failures", "known_path", type=FILE, help="Accept the failures listed here.")
@click.option(
    "--write-known-failures",
    "written_path",
    type=FILE,
    help="List this run's failures here, with their outcomes, keeping the reasons in the file.",
)
@click.option("--strict", is_flag=True, help="Exit with 1 for an unsupported case too.")
@click.option(
    "--in-process", is_flag=True, help="Run Python backends in this process, for a debugger."
)
@click.option(
    "--timeout",
    default=TIMEOUT,
    show_default=True,
    type=SECONDS,
    metavar="SECONDS",
    help="The time limit for one case.",
)
@click.option(
    "--startup-timeout",
    default=STARTUP_TIMEOUT,
    show_default=True,
    type=SECONDS,
    metavar="SECONDS",
    help="The time limit for a backend to start.",
)
def command(
    *,
    specs: tuple[str, ...],
    all_installed: bool,
    dialects: tuple[str, ...],
    case_paths: tuple[Path, ...],
    selection: Selection,
    precision: str,
    squeeze: bool,
    format_name: str,
    details: bool,
    output: Path | None,
    report_dir: Path | None,
    known_path: Path | None,
    written_path: Path | None,
    strict: bool,
    in_process: bool,
    timeout: float,
    startup_timeout: float,
) -> None:
    """Run the conformance cases on backends, and report how each differs from Caffe.

    Exit status: 0 nothing unexpected, 1 a new failure or a stale known failure, 2 no verdict.
    """
    dialects = tuple(dialect_named(name).name for name in dialects)
    library = load_cases(case_paths)
    cases = select(library, selection)
    reserve_output(output, REPORT, [known_path, written_path, *{case.path for case in library}])
    for path in folder_files(report_dir) if report_dir else ():
        reserve_output(path, REPORT)
    if written_path and not is_stream(written_path):
        require_writable(written_path)
    known = _read_known(known_path, written_path)
    optional = tuple(registered()) if all_installed else () if specs else BUILT_IN
    with (
        _prints_to_stderr() if in_process else nullcontext(),
        open_backends(
            [*optional, *specs],
            in_process=in_process,
            timeout=timeout,
            startup_timeout=startup_timeout,
            notify=print_notice,
        ) as opened,
    ):
        sessions = _sessions(opened, required=specs)
        run = runner.run(sessions, cases, dialects, use_cores=not in_process)

    run = _with_scope(run, case_paths, selection)
    run = _with_allowances(run, Criteria(squeeze=squeeze, precision=Precision(precision)))
    if known is not None:
        # A file may list bundled cases beside the user's own, and is good for a run of either.
        every_case = (*load_cases(), *library) if case_paths else library
        run = _with_known_failures(run, known, every_case, written_path)
    run = replace(run, strict=strict)
    document = build_document(run)
    if report_dir:
        write_folder(document, report_dir)
    emit(render(document, format_name, colour=use_colour(output), details=details), output)
    for cause in run.given_up:
        print_error(cause)
    status = _status(run)
    if status is Status.CLEAN and known is None and _is_all_refused(run):
        print_error("no case was answered, so there is no verdict")
        status = Status.NO_VERDICT
    sys.exit(status)


def _read_known(known_path: Path | None, written_path: Path | None) -> KnownFailures | None:
    if not known_path and not written_path:
        return None
    rewritten = written_path and written_path.is_file() and written_path.stat().st_size
    paths = filter(None, (known_path, written_path if rewritten else None))
    return {key: entry for path in paths for key, entry in read_known_failures(path).items()}


def _sessions(opened: Mapping[str, Opened], required: Sequence[str]) -> list[Session]:
    sessions = []
    for spec, state in opened.items():
        if isinstance(state, Unavailable) and spec not in required:
            print_notice(f"note: left out `{spec}`: {state}")
        else:
            sessions.append(require(spec, state))
    if not sessions:
        raise InputError("no backend is available")
    return sessions


def _with_scope(run: Run, case_paths: Sequence[Path], selection: Selection) -> Run:
    paths = tuple(map(str, case_paths))
    own_cases = (f"--cases {shlex.quote(path)}" for path in paths)
    because = (*own_cases, *selection.partial_because, *run.partial_because)
    return replace(run, case_paths=paths, partial_because=because)


def _with_allowances(run: Run, criteria: Criteria) -> Run:
    flags = [f"--precision {criteria.precision}"] * criteria.is_reduced
    flags += ["--squeeze"] * criteria.squeeze
    if not flags:
        return run
    from caffe_conformance.compare.cases import with_allowances  # it loads the engine

    return replace(
        run,
        results=tuple(with_allowances(criteria, result) for result in run.results),
        partial_because=(*run.partial_because, *(f"judged with {flag}" for flag in flags)),
        allowances=tuple(word for flag in flags for word in flag.split()),
    )


def _with_known_failures(
    run: Run, known: KnownFailures, library: Sequence[Case], written_path: Path | None
) -> Run:
    # Cases that never ran, for want of a backend, must not become accepted failures.
    if written_path and not run.given_up:
        known = known_failures.updated(run, known, library)
        write_known_failures(written_path, known)
        print_notice(f"wrote {counted(len(known), 'known failure')} to {written_path}")
    listed, ran = sorted({key.backend for key in known}), [info.name for info in run.backends]
    if listed and not written_path and not any(starmap(name_matches, product(listed, ran))):
        print_notice(f"note: the known failures are for {', '.join(listed)}, not {', '.join(ran)}")
    return known_failures.excuse(run, known, library)


def _is_all_refused(run: Run) -> bool:
    return {each.outcome for each in run.results} - {Outcome.UNSPECIFIED} == {Outcome.UNSUPPORTED}


def _status(run: Run) -> Status:
    if run.given_up:
        return Status.NO_VERDICT
    unexpected = any(known_failures.is_unexpected(each, strict=run.strict) for each in run.results)
    return Status.FINDINGS if unexpected or run.stale_known_failures else Status.CLEAN


@contextmanager
def _prints_to_stderr() -> Iterator[None]:
    """Keep what a backend in this process prints, even from C, out of the report."""
    report_stream = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        with suppress(OSError, TypeError):  # the C library has no portable name
            ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
        os.dup2(report_stream, 1)
        os.close(report_stream)
