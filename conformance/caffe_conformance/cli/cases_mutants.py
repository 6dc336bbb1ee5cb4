"""`cases mutants`: measure the cases by the wrong implementations that they catch."""

import json
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import click

from caffe_conformance.cli.options import format_option
from caffe_conformance.cli.output import Status, emit, progress
from caffe_conformance.cli.selection import selection_options
from caffe_conformance.library.load import load_cases
from caffe_conformance.library.select import SLOW, Selection, select
from caffe_conformance.library.specification import load_clauses
from caffe_conformance.mutants.run import MutantResult, all_mutants, run_mutants, untested_clauses
from caffe_conformance.spec.contract import Suite
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.text import counted, printable, unknown_name

_CASES_NAMED = 2


@click.command("mutants", short_help="Measure which wrong implementations the cases catch.")
@selection_options
@click.option(
    "--clause",
    "clauses",
    multiple=True,
    metavar="ID",
    help="Only the mutants that break this clause. Repeats.",
)
@click.option("-v", "--verbose", is_flag=True, help="Name every case that catches a mutant.")
@format_option()
def command(
    *,
    case_paths: tuple[Path, ...],
    selection: Selection,
    clauses: tuple[str, ...],
    verbose: bool,
    format_name: str,
) -> None:
    """Run the cases on plausible wrong implementations, and show which cases catch each.

    Exit status: 0 all were caught, 1 a mutant survived, 2 no verdict.
    """
    for clause in clauses:
        if clause not in load_clauses():
            raise unknown_name("clause", clause, load_clauses())
    cases = select(load_cases(case_paths), selection)
    suites = [suite for suite in Suite if any(case.suite is suite for case in cases)]
    wanted = [
        m for m in all_mutants() if m.suite in suites and (m.clause in clauses or not clauses)
    ]
    has_slow = any(SLOW in case.tags for case in cases)
    mutants = [mutant for mutant in wanted if has_slow or not mutant.slow]
    if not mutants:
        raise InputError("no mutant is of the selected clauses and suites")
    with progress(len(mutants), "mutant") as advance:
        fates = run_mutants(mutants, cases, advance)

    untested, left_out = untested_clauses(suites), len(wanted) - len(mutants)
    if format_name == "json":
        document = {"format": 1, "mutants": list(map(_record, fates)), "untested_clauses": untested}
        emit(json.dumps(document, indent=2))
    else:
        lines = (*_by_clause(fates, verbose), "", *_summary(fates, untested, left_out))
        emit("\n".join(map(printable, lines)))
    sys.exit(Status.FINDINGS if any(fate.survives_in for fate in fates) else Status.CLEAN)


def _record(fate: MutantResult) -> dict[str, object]:
    return {
        "suite": fate.mutant.suite,
        "clause": fate.mutant.clause,
        "mistake": fate.mutant.mistake,
        "caught_by": fate.caught_by,
        "survives_in": fate.survives_in,
    }


def _by_clause(fates: Sequence[MutantResult], verbose: bool) -> Iterator[str]:
    for clause, group in groupby(fates, lambda fate: fate.mutant.clause):
        yield f"{clause}  {load_clauses()[clause].title}"
        for fate in group:
            named = fate.caught_by if verbose else fate.caught_by[:_CASES_NAMED]
            more = len(fate.caught_by) - len(named)
            yield f"  {fate.mutant.mistake}"
            if fate.survives_in:
                yield f"    SURVIVES in {', '.join(fate.survives_in)}"
            if named:
                yield f"    caught by {', '.join(named)}" + (f" and {more:,} more" if more else "")


def _summary(
    fates: Sequence[MutantResult], untested: Sequence[str], left_out: int
) -> Iterator[str]:
    survivors = [fate.mutant for fate in fates if fate.survives_in]
    yield f"Clauses that no mutant tests: {', '.join(untested) or 'none'}"
    if left_out:
        yield f"Left out: {counted(left_out, 'mutant')} that only the slow cases can catch (--slow)"
    for mutant in survivors:
        yield f"Survivor: {mutant.clause}, {mutant.mistake}"
    yield f"{len(fates) - len(survivors):,} of {counted(len(fates), 'mutant')} caught"
