"""`compare`: find the first layer at which a port differs from Caffe."""

import sys
from pathlib import Path
from typing import Any

import click

from caffe_conformance.api.comparing import PRECISIONS, run_compare
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.cli.model_options import (
    Terminal,
    model_options,
    outputs_option,
    port_options,
)
from caffe_conformance.cli.options import TOLERANCE, format_option, output_option
from caffe_conformance.cli.output import Status, emit, print_notice, use_colour
from caffe_conformance.compare.criteria import DEFAULT_RTOL, Criteria
from caffe_conformance.compare.render import FORMATS, render_comparison
from caffe_conformance.compare.render.wording import conclusion
from caffe_conformance.files.output_kinds import REPORT
from caffe_conformance.files.overwriting import reserve_output
from caffe_conformance.inference.input_files import InputFiles

_STATUSES = {True: Status.CLEAN, False: Status.FINDINGS, None: Status.NO_VERDICT}


@click.command("compare", short_help="Find the first layer at which a port differs from Caffe.")
@click.option(
    "--against",
    "port",
    required=True,
    metavar="PORT",
    help="A backend that has `forward`, a converted MODEL.onnx, or an .npz of dumped blobs.",
)
@model_options
@outputs_option("Compare", "the whole net")
@port_options
@click.option(
    "--precision",
    type=click.Choice(PRECISIONS),
    default="auto",
    show_default=True,
    help="The port's numbers. auto reads them from an ONNX model or a dump.",
)
@click.option(
    "--rtol",
    default=DEFAULT_RTOL,
    show_default=True,
    type=TOLERANCE,
    help="The error allowed, as a share of a value's size.",
)
@click.option(
    "--atol",
    default=Criteria.absolute,
    show_default=True,
    type=TOLERANCE,
    help="The error allowed on top of that.",
)
@click.option("--squeeze", is_flag=True, help="Overlook axes of size 1 in shapes.")
@format_option(FORMATS)
@output_option
def command(
    files: ModelFiles, port: str, format_name: str, output: Path | None, **options: Any
) -> None:
    """Find the first layer at which a port of NET differs from Caffe, and why.

    Exit status: 0 every output of the net and of the port was paired and agrees, on inputs that
    exercise the net; 1 something differs; 2 no verdict.
    """
    input_files = InputFiles(inputs=options["inputs"], mean=options["mean"])
    reserve_output(output, REPORT, [Path(port), *input_files.paths])
    comparison = run_compare(files, Terminal(), port, **options)
    emit(render_comparison(comparison, format_name, colour=use_colour(output)), output)
    if output:
        print_notice(conclusion(comparison))
    sys.exit(_STATUSES[comparison.ok])
