"""`cases mutants`: measure the cases by the wrong implementations that they catch."""

import json
import sys
from pathlib import Path

import click

from caffe_conformance.cli.options import format_option
from caffe_conformance.cli.output import Status, emit
from caffe_conformance.cli.selection import selection_options
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.select import SLOW, Selection, select
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.probes.mutants.render import by_clause, record, summary
from caffe_conformance.probes.mutants.run import all_mutants, run_mutants, untested_clauses
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.text import printable, unknown_name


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
    with step("trying", len(mutants), "mutants") as advance:
        results = run_mutants(mutants, cases, advance)

    untested, left_out = untested_clauses(suites), len(wanted) - len(mutants)
    if format_name == "json":
        document = {
            "format": 1,
            "mutants": list(map(record, results)),
            "untested_clauses": untested,
        }
        emit(json.dumps(document, indent=2))
    else:
        lines = (*by_clause(results, verbose), "", *summary(results, untested, left_out))
        emit("\n".join(map(printable, lines)))
    sys.exit(Status.FINDINGS if any(result.survives_in for result in results) else Status.CLEAN)
