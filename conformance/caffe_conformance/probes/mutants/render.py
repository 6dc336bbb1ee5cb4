"""Which cases catch each mutant, as JSON records and for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.probes.mutants.run import MutantResult
from caffe_conformance.spec.text import counted

_CASES_NAMED = 2


def record(result: MutantResult) -> dict[str, object]:
    return {
        "suite": result.mutant.suite,
        "clause": result.mutant.clause,
        "mistake": result.mutant.mistake,
        "caught_by": result.caught_by,
        "survives_in": result.survives_in,
    }


def by_clause(results: Sequence[MutantResult], verbose: bool) -> Iterator[str]:
    for clause, group in groupby(results, lambda result: result.mutant.clause):
        yield f"{clause}  {load_clauses()[clause].title}"
        for result in group:
            named = result.caught_by if verbose else result.caught_by[:_CASES_NAMED]
            more = len(result.caught_by) - len(named)
            yield f"  {result.mutant.mistake}"
            if result.survives_in:
                yield f"    SURVIVES in {', '.join(result.survives_in)}"
            if named:
                yield f"    caught by {', '.join(named)}" + (f" and {more:,} more" if more else "")


def summary(
    results: Sequence[MutantResult], untested: Sequence[str], left_out: int
) -> Iterator[str]:
    survivors = [result.mutant for result in results if result.survives_in]
    yield f"Clauses that no mutant tests: {', '.join(untested) or 'none'}"
    if left_out:
        yield f"Left out: {counted(left_out, 'mutant')} that only the slow cases can catch (--slow)"
    for mutant in survivors:
        yield f"Survivor: {mutant.clause}, {mutant.mistake}"
    yield f"{len(results) - len(survivors):,} of {counted(len(results), 'mutant')} caught"
