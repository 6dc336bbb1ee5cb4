"""`check`: what Caffe would do with a net, a caffemodel or a solver."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from caffe_conformance.check import check_files
from caffe_conformance.cli.net_options import state_options
from caffe_conformance.cli.options import FILE, PATH, format_option, output_option
from caffe_conformance.cli.output import Status, emit, print_notice, refuse_overwriting, use_colour
from caffe_conformance.findings.codes import codes_selected
from caffe_conformance.findings.finding import Severity
from caffe_conformance.report.check import FORMATS, closest, render_checks
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.text import unknown_name

_ALL = "all"


@click.command("check", short_help="Say what Caffe would do with a net, and why.")
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--weights", type=FILE, help="A caffemodel to load into the net.")
@click.option(
    "--dialect",
    default=DEFAULT_DIALECT,
    show_default=True,
    metavar="NAME",
    help=f"One of {', '.join(DIALECTS)}; or {_ALL}, to learn which of them load the file.",
)
@state_options
@click.option(
    "--test-samples",
    multiple=True,
    type=click.IntRange(1, INT_MAX),
    metavar="N",
    help="The size of a solver's test set; once, or once for each test net.",
)
@click.option("--notes", is_flag=True, help="Also show notes, such as hazards for a port.")
@click.option(
    "--ignore",
    multiple=True,
    metavar="CODES",
    help="Findings to leave out, by code, name or first letters, with commas between.",
)
@format_option(FORMATS)
@output_option
def command(
    files: tuple[Path, ...],
    weights: Path | None,
    dialect: str,
    options: NetOptions,
    test_samples: tuple[int, ...],
    notes: bool,
    ignore: tuple[str, ...],
    format_name: str,
    output: Path | None,
) -> None:
    """Show every shape that Caffe would give a net, or why it would refuse the net.

    Each of FILES is a prototxt, a solver or a caffemodel. Nothing is run, and no data source is
    opened. The exit status is 1 if there is an error or a warning.

    \b
    caffe-conformance check deploy.prototxt --weights net.caffemodel
    caffe-conformance check train_val.prototxt --data-shape data=3,256,256
    caffe-conformance check solver.prototxt --test-samples 10000
    """
    if dialect != _ALL and dialect not in DIALECTS:
        raise unknown_name("dialect", dialect, [*DIALECTS, _ALL])
    if format_name == "html" and len(files) > 1:
        raise InputError("--format html draws one file", hint="check each file on its own")
    ignored = codes_selected(ignore)
    variants = [replace(options, dialect=d) for d in DIALECTS.values() if dialect in (d.name, _ALL)]
    complete = check_files(files, variants, weights, test_samples)
    read = (net.path for checks in complete for net in (*checks, *(checks[0].nets or ())))
    refuse_overwriting(output, [weights, *read])
    checked = [[check.ignoring(ignored) for check in checks] for checks in complete]
    emit(render_checks(checked, format_name, notes=notes, colour=use_colour(output)), output)
    # Without --weights, only the check of a caffemodel has any.
    if weights is None and {checks[0].weights is None for checks in complete} == {True, False}:
        print_notice("note: each file was checked alone; --weights loads a caffemodel into a net")
    severities = {found.code.severity for checks in checked for found in closest(checks).findings}
    sys.exit(Status.FINDINGS if severities - {Severity.NOTE} else Status.CLEAN)
