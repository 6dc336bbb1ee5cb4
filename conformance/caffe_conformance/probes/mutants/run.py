"""Running the cases on the mutants."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from types import SimpleNamespace

from caffe_conformance.harness.backends.session import Session, session_of
from caffe_conformance.harness.judge import judge
from caffe_conformance.harness.library.case import Case
from caffe_conformance.harness.library.select import SLOW
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.harness.results import Outcome
from caffe_conformance.net.requests import layer_table
from caffe_conformance.probes.mutants import catalog
from caffe_conformance.probes.mutants.accuracy.port import AccuracyPort
from caffe_conformance.probes.mutants.layers import reference
from caffe_conformance.probes.mutants.mutant import Mutant
from caffe_conformance.spec.contract import Request, Suite


@dataclass(frozen=True, eq=False)
class MutantResult:
    mutant: Mutant
    caught_by: tuple[str, ...]  # case ids
    survives_in: tuple[str, ...]  # dialects


def all_mutants() -> list[Mutant]:
    """In the order of their clauses."""
    order = {clause: place for place, clause in enumerate(load_clauses())}
    return sorted(catalog.mutants(), key=lambda mutant: order[mutant.clause])


def unmutated() -> Session:
    """What every mutant is made from."""
    methods = {
        "accuracy": AccuracyPort().answer,
        "shapes": layer_table,
        "forward": reference().forward,
    }
    return session_of(SimpleNamespace(name="unmutated", **methods))


def run_mutants(
    mutants: Sequence[Mutant],
    cases: Sequence[Case],
    advance: Callable[[int], object] = lambda _: None,
    *,
    first_only: bool = False,
) -> list[MutantResult]:
    """A case catches a mutant if the mutant fails the case and the unmutated code passes.

    An exception is not a catch, since any input would expose a port that raises.
    `first_only` stops at the first catch in each dialect.
    """
    base = unmutated()

    def outcome(session: Session, case: Case, request: Request) -> Outcome:
        return judge(case, session.info.name, request.dialect, session.ask(request)).outcome

    @cache
    def asked(suite: Suite, dialect: str, slow: bool) -> list[tuple[Case, Request]]:
        return [
            (case, case.request(dialect))
            for case in cases
            if case.suite is suite and dialect in case.expectations and (SLOW in case.tags) is slow
        ]

    @cache
    def unmutated_passes(case: Case, request: Request) -> bool:
        return outcome(base, case, request) is Outcome.PASS

    def catching(mutant: Mutant, dialect: str) -> Iterator[str]:
        session = session_of(SimpleNamespace(name="mutant", **{mutant.suite.method: mutant.answer}))
        pairs = asked(mutant.suite, dialect, mutant.slow)
        # The cases of the mutant's own clause come first, being the likeliest and the most telling.
        for case, request in sorted(pairs, key=lambda pair: mutant.clause not in pair[0].clauses):
            fails = mutant.touches(request) and outcome(session, case, request) is Outcome.FAIL
            if fails and unmutated_passes(case, request):
                yield case.id

    results = []
    for mutant in mutants:
        most = 1 if first_only else None
        catchers = {name: list(islice(catching(mutant, name), most)) for name in mutant.dialects}
        caught_by = tuple(dict.fromkeys(case for ids in catchers.values() for case in ids))
        results.append(
            MutantResult(mutant, caught_by, tuple(d for d, ids in catchers.items() if not ids))
        )
        advance(1)
    return results


def untested_clauses(suites: Sequence[Suite]) -> list[str]:
    tested = {mutant.clause for mutant in all_mutants()}
    return [c.id for c in load_clauses().values() if c.suite in suites and c.id not in tested]
