"""`cases lint`: every fault in some case files, in one run."""

import sys
from pathlib import Path

import click

from caffe_conformance.cli.options import PATH
from caffe_conformance.cli.output import Status, emit, print_error
from caffe_conformance.harness.library.lint import lint
from caffe_conformance.spec.text import counted, printable


@click.command("lint")
@click.argument("paths", nargs=-1, type=PATH)
def command(paths: tuple[Path, ...]) -> None:
    """Check case files, or the bundled library.

    A case that cannot be loaded is an error, and gives exit status 2. One that loads, but repeats
    another or expects what cannot be, is a warning, and gives 1.
    """
    found = lint(paths)
    for error in found.errors:
        print_error(error.located, error.hint)
    for warning in found.warnings:
        emit(printable(f"warning: {warning}"))
    if found.errors:
        sys.exit(Status.NO_VERDICT)
    emit(f"{counted(len(found.cases), 'case')}, {counted(len(found.warnings), 'warning')}")
    if found.warnings:
        sys.exit(Status.FINDINGS)
