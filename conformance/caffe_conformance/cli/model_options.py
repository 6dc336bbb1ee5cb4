"""The options and the reporting that `compare` and `forward` share."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from caffe_conformance.check import Check
from caffe_conformance.cli.net_options import net_options
from caffe_conformance.cli.options import FILE, stacked
from caffe_conformance.cli.output import Status
from caffe_conformance.findings.finding import Severity
from caffe_conformance.inference.model import CannotRun, Model
from caffe_conformance.report.check import render_findings

model_options = stacked(
    click.argument("net", type=FILE),
    click.option("--weights", type=FILE, help="A caffemodel.  [default: seeded weights]"),
    click.option(
        "--input",
        "input_files",
        multiple=True,
        metavar="[BLOB=]FILE",
        help="An input as .npy, or inputs by name as .npz. Repeats.  [default: seeded inputs]",
    ),
    click.option(
        "--seed",
        type=click.IntRange(min=0),
        default=0,
        metavar="N",
        help="For the inputs and weights that are not given.  [default: 0]",
    ),
    net_options,
)


def files_read(net: Path, weights: Path | None, input_files: Sequence[str]) -> list[Path | None]:
    """An input is `FILE` or `BLOB=FILE`, and a file's own name may hold `=`."""
    named = (name for given in input_files for name in (given, given.partition("=")[2]) if name)
    return [net, weights, *map(Path, named)]


@contextmanager
def findings_on_refusal() -> Iterator[None]:
    """Files that cannot be run are explained as `check` would explain them."""
    try:
        yield
    except CannotRun as refusal:
        _print_findings(refusal.check)
        sys.exit(Status.NO_VERDICT)


def print_warnings(model: Model) -> None:
    check = model.check
    warnings = (found for found in check.findings if found.code.severity is Severity.WARNING)
    _print_findings(replace(check, findings=tuple(warnings)))


def _print_findings(check: Check) -> None:
    if text := render_findings(check):
        click.echo(f"{text}\n", err=True)
