"""Run the conformance cases from another project's pytest suite.

from caffe_conformance.testing import conformance_test

test_mine = conformance_test("mine.py:Mine", known_failures="known-failures.yaml")
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

import pytest

from caffe_conformance.files.escape import printable_lines
from caffe_conformance.harness import runner
from caffe_conformance.harness.backends.session import TIMEOUT, Session, open_backend, session_of
from caffe_conformance.harness.document.build import build_document
from caffe_conformance.harness.document.tally import columns_of
from caffe_conformance.harness.known_failures import excuse, is_unexpected
from caffe_conformance.harness.known_failures_file import (
    KnownFailures,
    is_glob,
    read_known_failures,
)
from caffe_conformance.harness.library.case import Case
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.select import Selection, select
from caffe_conformance.harness.render import wording
from caffe_conformance.harness.results import Outcome, Result, Run
from caffe_conformance.spec.contract import Unavailable
from caffe_conformance.spec.dialects import dialect_named
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import without_log_commands

__all__ = ["conformance_test"]


def conformance_test(
    backend: object,
    *,
    dialects: Sequence[str] = (),
    cases: Sequence[str | PathLike[str]] = (),
    known_failures: str | PathLike[str] | None = None,
    slow: bool = False,
    strict: bool = False,
    timeout: float = TIMEOUT,
) -> Callable[..., None]:
    """A pytest test with one item for each case that applies to `backend`, named by the case's id.

    `backend` is a string that `--backend` takes, which runs isolated, or else a class or an
    instance, which runs in pytest's process. The other arguments are `run`'s options of the same
    names. A known failure or an unsupported case is an expected failure.
    """
    try:
        return _test_of_cases(
            _connector(backend, timeout),
            [dialect_named(name).name for name in _several(dialects)],
            [Path(path) for path in _several(cases)],
            read_known_failures(Path(known_failures)) if known_failures else {},
            slow=slow,
            strict=strict,
        )
    except (InputError, Unavailable) as error:
        # An error in collection would stop the project's other tests too.
        return _failing_test(str(error))


def _failing_test(message: str) -> Callable[..., None]:
    def test() -> None:
        pytest.fail(_as_text(message), pytrace=False)

    return test


def _test_of_cases(
    connect: Callable[[], AbstractContextManager[Session]],
    dialects: Sequence[str],
    paths: Sequence[Path],
    known: KnownFailures,
    *,
    slow: bool,
    strict: bool,
) -> Callable[..., None]:
    library = load_cases(paths)
    with connect() as session:
        info = session.info
    asked: defaultdict[Case, list[str]] = defaultdict(list)
    for case, dialect in runner.plan(info, select(library, Selection(slow=slow)), dialects):
        asked[case].append(dialect)
    if not asked:
        raise runner.nothing_applies([info], dialects)

    items: list[object] = [pytest.param(case, id=case.id) for case in asked]
    every_case = (*load_cases(), *library) if paths and known else library
    unmatched = excuse(Run((info,), ()), known, every_case).stale_known_failures
    globs = {key: entry for key, entry in known.items() if is_glob(key.case)}
    results: list[Result] = []
    if unmatched or globs:
        items.append(pytest.param(None, id="known-failures"))
    opened: list[Session] = []  # by the first item that runs, so `-k` and xdist cost no start-up

    @pytest.mark.parametrize("case", items)
    def test(case: Case | None, request: pytest.FixtureRequest) -> None:
        if case is None:
            # A glob is stale only if all its cases have run, so this item comes last.
            outdated = excuse(Run((info,), tuple(results)), globs, every_case).stale_known_failures
            stale = tuple(dict.fromkeys((*unmatched, *outdated)))
            return _conclude(Run((info,), (), stale_known_failures=stale), (), strict)
        if not opened:
            stack = ExitStack()
            request.config.add_cleanup(stack.close)
            stack.callback(opened.clear)
            opened.append(stack.enter_context(connect()))
        run = runner.run(opened, [case], asked[case])
        results.extend(run.results)
        own = {key: entry for key, entry in known.items() if key.case == case.id}
        stale = excuse(run, own, [case]).stale_known_failures
        run = replace(excuse(run, known, [case]), stale_known_failures=stale)
        return _conclude(run, tuple(map(str, paths)), strict)

    return test


def _several(values: Sequence[str | PathLike[str]]) -> list[str]:
    """One name or path may stand without its list."""
    return [fspath(each) for each in ([values] if isinstance(values, str | PathLike) else values)]


def _connector(backend: object, timeout: float) -> Callable[[], AbstractContextManager[Session]]:
    if isinstance(backend, str):
        return lambda: open_backend(backend, timeout=timeout)
    session = session_of(backend() if isinstance(backend, type) else backend)
    return lambda: nullcontext(session)


def _conclude(run: Run, case_paths: tuple[str, ...], strict: bool) -> None:
    if run.given_up or run.stale_known_failures:
        stale = (f"stale known failure: {entry}" for entry in run.stale_known_failures)
        pytest.fail(_as_text("\n".join([*run.given_up, *stale])), pytrace=False)
    unexpected = tuple(result for result in run.results if is_unexpected(result, strict=strict))
    if unexpected:
        pytest.fail(_explain(Run(run.backends, unexpected, case_paths=case_paths)), pytrace=False)
    for result in run.results:
        if result.known_failure or result.outcome is Outcome.UNSUPPORTED:
            pytest.xfail(_as_text(result.known_failure or f"unsupported: {result.message}"))


def _explain(run: Run) -> str:
    document = build_document(run)
    lines = []
    for column in columns_of(document):
        (entry,) = column.entries
        verb = "breaks" if entry.result.outcome is Outcome.FAIL else "gives no answer on"
        lines += [
            f"{entry.result.outcome}: {column.label} {verb} {', '.join(entry.case.clauses)}",
            entry.case.why,
            *wording.comparison_lines(entry),
            *(f"stderr: {line}" for line in entry.result.stderr_tail.splitlines()),
            *wording.command_lines(document, column, entry.case.id),
        ]
    return _as_text("\n".join(lines))


def _as_text(message: str) -> str:
    return without_log_commands(printable_lines(message))
