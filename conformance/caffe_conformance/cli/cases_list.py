"""`cases list`: the cases, and why each is there."""

import json
from pathlib import Path

import click
from tabulate import tabulate

from caffe_conformance.cli.options import PATH, format_option
from caffe_conformance.cli.output import emit
from caffe_conformance.cli.selection import selection_options
from caffe_conformance.harness.library.case import Case, Rejection, Unspecified, Values
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.select import Selection, select
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.harness.library.yaml_reader import FORMAT
from caffe_conformance.spec.dialects import covers, dialect_named
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import counted, printable, unknown_name

_KINDS = {Values: "values", Rejection: "rejected", Unspecified: "unspecified"}


@click.command("list")
@click.argument("paths", nargs=-1, type=PATH)
@selection_options
@click.option("--clause", metavar="ID", help="Only the cases that cite this clause.")
@click.option("--dialect", metavar="NAME", help="Only the cases that apply to this dialect.")
@format_option(["table", "ids", "json"])
def command(
    paths: tuple[Path, ...],
    case_paths: tuple[Path, ...],
    selection: Selection,
    clause: str | None,
    dialect: str | None,
    format_name: str,
) -> None:
    """List the cases in PATHS, or in the bundled library."""
    cases = select(load_cases((*paths, *case_paths)), selection)
    if clause is not None:
        if clause not in load_clauses():
            raise unknown_name("clause", clause, load_clauses())
        cases = tuple(case for case in cases if clause in case.clauses)
    if dialect is not None:
        claim = dialect_named(dialect).name
        cases = tuple(c for c in cases if any(covers(claim, name) for name in c.expectations))
    if not cases:
        raise InputError("no case matches all of these filters")
    if format_name == "json":
        emit(json.dumps({"format": FORMAT, "cases": list(map(_described, cases))}, indent=2))
    elif format_name == "ids":
        emit("\n".join(case.id for case in cases))
    else:
        rows = [(case.id, printable(case.why)) for case in cases]
        table = tabulate(rows, tablefmt="plain", disable_numparse=True)
        emit(f"{table}\n{counted(len(cases), 'case')}")


def _described(case: Case) -> dict[str, object]:
    return {
        "id": case.id,
        "suite": case.suite,
        "why": case.why,
        "clauses": case.clauses,
        "tags": case.tags,
        "expect": {
            dialect: {"kind": _KINDS[type(expectation.expected)], "source": expectation.source}
            for dialect, expectation in case.expectations.items()
        },
        "file": str(case.path),
        "line": case.line,
    }
