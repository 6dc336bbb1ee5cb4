"""Running cases on backends: in parallel, with results in a fixed order."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias

from caffe_conformance.harness.judge import judge
from caffe_conformance.harness.results import BackendInfo, Result, Run
from caffe_conformance.harness.session import Session, WorkerSession, worker_threads
from caffe_conformance.library.case import Case
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS
from caffe_conformance.support.errors import InputError

# Given the number of results to come, yields a function to call for each result.
Progress: TypeAlias = Callable[[int], AbstractContextManager[Callable[[int], object]]]


def judged_dialects(info: BackendInfo, asked: Sequence[str] = ()) -> list[str]:
    chosen = asked or info.dialects or (DEFAULT_DIALECT,)
    return [name for name in DIALECTS if name in chosen]


def plan(
    info: BackendInfo, cases: Sequence[Case], dialects: Sequence[str] = ()
) -> list[tuple[Case, str]]:
    """Each case that applies to the backend, with the dialect in which to ask it."""
    return [
        (case, dialect)
        for dialect in judged_dialects(info, dialects)
        for case in cases
        if case.suite in info.suites and dialect in case.expectations
    ]


def run_case(session: Session, case: Case, dialect: str) -> Result:
    return judge(case, session.info.name, dialect, session.ask(case.request(dialect)))


def run(
    sessions: Sequence[Session],
    cases: Sequence[Case],
    dialects: Sequence[str] = (),
    progress: Progress = lambda _: nullcontext(lambda _: None),
) -> Run:
    """`dialects` takes the place of those that each backend claims."""
    started = time.monotonic()
    backends = tuple(session.info for session in sessions)
    _check_distinct(backends)
    plans = {info.name: plan(info, cases, dialects) for info in backends}
    if not any(plans.values()):
        raise nothing_applies(backends, dialects)
    workers = [session for session in sessions if isinstance(session, WorkerSession)]

    with progress(sum(map(len, plans.values()))) as advance, worker_threads(workers) as pool:

        def run_plan(session: Session) -> list[Result]:
            results = []
            for case, dialect in plans[session.info.name]:
                results.append(run_case(session, case, dialect))
                advance(1)
            return results

        futures = {worker.info.name: pool.submit(run_plan, worker) for worker in workers}
        # The others stay on this thread, where a debugger and Ctrl-C reach them.
        done = {s.info.name: run_plan(s) for s in sessions if s.info.name not in futures}
        done |= {name: future.result() for name, future in futures.items()}

    return Run(
        backends=tuple(info for info in backends if plans[info.name]),
        results=tuple(result for name in plans for result in done[name]),
        partial_because=_dialects_left_out(backends, dialects),
        given_up=tuple(worker.given_up for worker in workers if worker.given_up),
        seconds=time.monotonic() - started,
    )


def nothing_applies(backends: Sequence[BackendInfo], dialects: Sequence[str]) -> InputError:
    scopes = (
        f"`{info.name}` is judged on {', '.join(info.suites)}"
        f" as {', '.join(judged_dialects(info, dialects))}"
        for info in backends
    )
    return InputError("no selected case applies to these backends", hint="; ".join(scopes))


def _check_distinct(backends: Sequence[BackendInfo]) -> None:
    first_with_name: dict[str, BackendInfo] = {}
    for info in backends:
        if (first := first_with_name.setdefault(info.name, info)) is not info:
            raise InputError(
                f"backends `{first.spec}` and `{info.spec}` are both named `{info.name}`",
                hint="give each backend a different `name`",
            )


def _dialects_left_out(backends: Sequence[BackendInfo], asked: Sequence[str]) -> tuple[str, ...]:
    if asked and any(name not in asked for info in backends for name in info.dialects):
        return tuple(f"--dialect {name}" for name in DIALECTS if name in asked)
    return ()
