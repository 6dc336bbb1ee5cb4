"""Running cases on backends: in parallel, with results in a fixed order."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain, starmap
from typing import Any, TypeAlias

from caffe_conformance.harness.backends.input_layers import CLAUSE_ON_INPUTS, in_form_for
from caffe_conformance.harness.backends.renaming import with_caffe_names
from caffe_conformance.harness.backends.session import Session, worker_threads
from caffe_conformance.harness.backends.worker_session import WorkerSession
from caffe_conformance.harness.judge import judge
from caffe_conformance.harness.library.case import Case
from caffe_conformance.harness.parallel import map_in_forks, process_count
from caffe_conformance.harness.results import BackendInfo, Result, Run
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS, covers
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.progress import step

_Job: TypeAlias = list[tuple[Session, Case, str]]
# A case's id, and its Result's other fields. A Case cannot be sent between processes.
_Verdict: TypeAlias = tuple[str, dict[str, Any]]


def judged_dialects(
    info: BackendInfo, asked: Sequence[str] = (), among: Iterable[str] | None = None
) -> list[str]:
    """The dialects in `among` whose base and extensions the backend claims, bases first."""
    claims = asked or info.dialects or (DEFAULT_DIALECT,)
    candidates = {*DIALECTS, *claims} if among is None else set(among)
    return sorted((name for name in candidates if _is_claimed(name, claims)), key=_report_order)


def _is_claimed(dialect: str, claims: Sequence[str]) -> bool:
    base, *extensions = dialect.split("+")
    # An extension that is claimed on the default base counts on every claimed base.
    needs = [[base], *([f"{base}+{each}", f"{DEFAULT_DIALECT}+{each}"] for each in extensions)]
    return all(any(covers(claim, way) for claim in claims for way in ways) for ways in needs)


def _report_order(dialect: str) -> tuple[bool, int, str]:
    base, _, extensions = dialect.partition("+")
    return bool(extensions), list(DIALECTS).index(base), extensions


def plan(
    info: BackendInfo, cases: Sequence[Case], dialects: Sequence[str] = ()
) -> list[tuple[Case, str]]:
    """Each case that applies to the backend, with the dialect in which to ask it."""
    expected = {dialect for case in cases for dialect in case.expectations}
    return [
        (case, dialect)
        for dialect in judged_dialects(info, dialects, expected)
        for case in cases
        if case.suite in info.suites and dialect in case.expectations
    ]


def run_case(session: Session, case: Case, dialect: str) -> Result:
    request = case.request(dialect)
    if CLAUSE_ON_INPUTS not in case.clauses:
        request = in_form_for(session.info, request)
    reply = with_caffe_names(request, session.ask(request))
    if isinstance(session, WorkerSession):
        session.give_up_if_unresponsive(case.suite)
    return judge(case, session.info.name, dialect, reply)


def run(
    sessions: Sequence[Session],
    cases: Sequence[Case],
    dialects: Sequence[str] = (),
    *,
    use_cores: bool = False,
) -> Run:
    """`dialects` takes the place of those that each backend claims.

    With `use_cores`, the backends in this process keep no state, and may be run in forks.
    """
    started = time.monotonic()
    backends = tuple(session.info for session in sessions)
    _check_distinct(backends)
    plans = {info.name: plan(info, cases, dialects) for info in backends}
    if not any(plans.values()):
        raise nothing_applies(backends, dialects)
    workers = [session for session in sessions if isinstance(session, WorkerSession)]
    jobs = _jobs([each for each in sessions if not isinstance(each, WorkerSession)], plans)
    processes = process_count(len(jobs)) if use_cores else 1
    done: dict[tuple[str, str, str], dict[str, Any]] = {}

    with (
        map_in_forks(_run_job, jobs, processes) as local,
        step("running", sum(map(len, plans.values())), "cases") as advance,
        worker_threads(workers) as pool,
    ):

        def collect(verdicts: Iterable[_Verdict]) -> None:
            for case_id, fields in verdicts:
                done[fields["backend"], fields["dialect"], case_id] = fields
                advance(1)

        futures = [
            pool.submit(collect, starmap(partial(_verdict, worker), plans[worker.info.name]))
            for worker in workers
        ]
        # The others stay on this thread, where a debugger and Ctrl-C reach them.
        collect(chain.from_iterable(local))
        for future in futures:
            future.result()

    return Run(
        backends=tuple(info for info in backends if plans[info.name]),
        results=tuple(
            Result(**done[name, dialect, case.id], case=case)
            for name in plans
            for case, dialect in plans[name]
        ),
        partial_because=_dialects_left_out(backends, dialects),
        given_up=tuple(worker.given_up for worker in workers if worker.given_up),
        seconds=time.monotonic() - started,
    )


def _jobs(sessions: Sequence[Session], plans: Mapping[str, list[tuple[Case, str]]]) -> list[_Job]:
    """A job for each case, which keeps the case's dialects in one process."""
    jobs: defaultdict[Case, _Job] = defaultdict(list)
    for session in sessions:
        for case, dialect in plans[session.info.name]:
            jobs[case].append((session, case, dialect))
    return list(jobs.values())


def _run_job(job: _Job) -> list[_Verdict]:
    return list(starmap(_verdict, job))


def _verdict(session: Session, case: Case, dialect: str) -> _Verdict:
    fields = vars(run_case(session, case, dialect)).copy()
    return fields.pop("case").id, fields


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
    if asked and any(not _is_claimed(name, asked) for info in backends for name in info.dialects):
        return tuple(f"--dialect {name}" for name in sorted(set(asked), key=_report_order))
    return ()
