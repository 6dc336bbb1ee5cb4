"""`compare`: find the first layer at which a port differs from Caffe."""

import sys
from pathlib import Path

import click

from caffe_conformance.cli.model_options import (
    findings_on_refusal,
    model_options,
    output_names,
    outputs_option,
    port_names_from,
    port_options,
    print_warnings,
)
from caffe_conformance.cli.options import TOLERANCE, format_option, output_option
from caffe_conformance.cli.output import Status, emit, print_notice, use_colour
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.criteria import DEFAULT_RTOL, Criteria, Precision
from caffe_conformance.compare.ports import Naming, open_port
from caffe_conformance.compare.render import FORMATS, render_comparison
from caffe_conformance.files.output_kinds import REPORT
from caffe_conformance.files.overwriting import reserve_output
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.named_values import named_values
from caffe_conformance.spec.options import NetOptions

_STATUSES = {True: Status.CLEAN, False: Status.FINDINGS, None: Status.NO_VERDICT}


@click.command("compare", short_help="Find the first layer at which a port differs from Caffe.")
@click.option(
    "--against",
    required=True,
    metavar="PORT",
    help="A backend that has `forward`, a converted MODEL.onnx, or an .npz of dumped blobs.",
)
@model_options
@outputs_option("Compare", "the whole net")
@port_options
@click.option(
    "--precision",
    type=click.Choice(["auto", *map(str, Precision)]),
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
    *,
    net: Path,
    against: str,
    weights: Path | None,
    input_files: InputFiles,
    seed: int,
    options: NetOptions,
    mappings: tuple[str, ...],
    outputs: tuple[str, ...],
    runtime: str | None,
    precision: str,
    rtol: float,
    atol: float,
    squeeze: bool,
    channels_last: bool,
    timeout: float,
    format_name: str,
    output: Path | None,
) -> None:
    """Find the first layer at which a port of NET differs from Caffe, and why.

    Exit status: 0 every output of the net and of the port was paired and agrees, on inputs that
    exercise the net; 1 something differs; 2 no verdict.
    """
    reserve_output(output, REPORT, [Path(against), net, weights, *input_files.paths])
    # A tolerance of the user's own is meant value by value, whatever the port's precision.
    has_own_tolerance = rtol != DEFAULT_RTOL
    inferred = Precision.FLOAT32 if has_own_tolerance else None
    criteria = Criteria(
        rtol, atol, squeeze, inferred if precision == "auto" else Precision(precision)
    )
    naming = Naming(port_names_from(mappings), channels_last)
    with findings_on_refusal():
        model = LoadedNet.load(net, weights, options, partial=True)
        wanted = named_values(model, output_names(outputs, model))
        inputs = input_files.read(model)
        with open_port(against, runtime=runtime, naming=naming, timeout=timeout) as port:
            blobs = list(wanted.blobs.values())
            comparison = compare(wanted.model, port, inputs, criteria, blobs, seed)
    print_warnings(comparison.model)
    emit(render_comparison(comparison, format_name, colour=use_colour(output)), output)
    if comparison.ok is False and "weights" in comparison.model.seeded and not port.runs_any_net:
        print_notice("note: the weights were seeded; give --weights: those that made the dump")
    sys.exit(_STATUSES[comparison.ok])
