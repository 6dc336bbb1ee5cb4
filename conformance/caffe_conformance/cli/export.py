"""`export`: write a net as an ONNX file, and check the file against Caffe."""

import sys
from pathlib import Path

import click

from caffe_conformance.cli.model_options import (
    findings_on_refusal,
    input_options,
    output_names,
    outputs_option,
    print_warnings,
)
from caffe_conformance.cli.net_options import net_options
from caffe_conformance.cli.options import FILE, format_option
from caffe_conformance.cli.output import Status, emit, print_error
from caffe_conformance.export.exporter import ExportOptions, export
from caffe_conformance.export.loading import load_model
from caffe_conformance.export.render import FORMATS, failure, render_export
from caffe_conformance.export.selection import ExportRefused
from caffe_conformance.export.weights import after_drawing
from caffe_conformance.files.overwriting import note_inputs
from caffe_conformance.harness.onnx_runtimes import RUNTIMES
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.spec.options import NetOptions


@click.command("export", short_help="Write a net as an ONNX file, and check the file.")
@click.argument("net", type=FILE)
@click.option("--weights", type=FILE, help="The net's caffemodel.")
@click.option("-o", "--output", required=True, type=FILE, help="The ONNX file to write.")
@outputs_option("Export", "the results of inference")
@click.option("--dynamic-size", is_flag=True, help="Leave the height and width free.")
@click.option(
    "--runtime",
    "runtimes",
    multiple=True,
    metavar="NAME[@PYTHON]",
    help=f"Also check the file on this runtime: {', '.join(RUNTIMES)}. Repeats.",
)
@input_options
@click.option("--seeded-weights", is_flag=True, help="Draw the weights that are missing.")
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="For the inputs of the check, and for --seeded-weights.  [default: 0]",
)
@net_options
@format_option(FORMATS, by_suffix=False)
def command(
    *,
    net: Path,
    output: Path,
    weights: Path | None,
    input_files: InputFiles,
    seed: int,
    options: NetOptions,
    seeded_weights: bool,
    outputs: tuple[str, ...],
    dynamic_size: bool,
    runtimes: tuple[str, ...],
    format_name: str,
) -> None:
    """Write NET as an ONNX file, and check that the file computes what Caffe does.

    Exit status: 0 the file is proven; 1 it failed its check; 2 NET cannot be exported, or the file
    was written and is not proven.
    """
    note_inputs([net, weights, *input_files.paths])
    with findings_on_refusal():
        model = load_model(net, weights, options)
        wanted = ExportOptions(
            outputs=output_names(outputs, model),
            runtimes=runtimes,
            inputs=input_files.read(model),
            dynamic_size=dynamic_size,
            seeded_weights=seeded_weights,
            seed=seed,
        )
        try:
            result = export(model, output, wanted)
        except ExportRefused as refusal:
            print_error(refusal.message, refusal.hint)
            sys.exit(Status.NO_VERDICT)
    print_warnings(after_drawing(model, result.drawn))
    emit(render_export(result, format_name))
    if not result.files:
        print_error(failure(result))
        sys.exit(Status.FINDINGS)
    if not result.is_proven:
        sys.exit(Status.NO_VERDICT)
