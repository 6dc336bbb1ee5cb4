"""`forward`: run a net once, print what it finds, and save golden data for a user's own tests."""

from typing import Any

import click
from click.core import ParameterSource

from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.forwarding import run_prediction
from caffe_conformance.cli.model_options import Terminal, model_options, outputs_option
from caffe_conformance.cli.options import FILE, PATH, TOLERANCE, format_option
from caffe_conformance.cli.output import emit, print_notice
from caffe_conformance.inference.render import render_json, render_terminal
from caffe_conformance.spec.text import counted, printable


@click.command("forward", short_help="Run a net on arrays or pictures, as Caffe would.")
@click.option("-o", "--output", type=FILE, help="Save the inputs and the blobs in this .npz.")
@model_options
@outputs_option("Run", "the whole net")
@click.option("--labels", type=FILE, help="Class names: one a line, or SSD's label map.")
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=5,
    metavar="N",
    help="How many classes to show.  [default: 5]",
)
@click.option(
    "--threshold",
    type=TOLERANCE,
    default=0.5,
    metavar="SCORE",
    help="The least score of a detection that is shown.  [default: 0.5]",
)
@click.option("--draw", type=PATH, help="Save the picture with its boxes; for several, a folder.")
@format_option(by_suffix=False)
@click.option("--save-weights", type=FILE, help="Also write the weights used, as a caffemodel.")
def command(files: ModelFiles, format_name: str, **options: Any) -> None:
    """Run NET as Caffe would, and print its outputs or save its inputs and every blob.

    For a picture, it prints the top classes or the detections.
    """
    if click.get_current_context().get_parameter_source("seed") is ParameterSource.DEFAULT:
        options["seed"] = None
    result, output = run_prediction(files, Terminal(), **options), options["output"]
    seeded = result.model.seeded
    if format_name == "json":
        emit(render_json(result.readouts))
    elif options["labels"] or not output or any(each.picture for each in result.readouts):
        emit(render_terminal(result.readouts, options["threshold"]))
    if output and "weights" in seeded and not options["save_weights"]:
        print_notice("note: a port needs the same seeded weights; --save-weights writes them")
    if output and format_name != "json":
        seeding = f", with {result.drawn}" if seeded else ""
        emit(printable(f"Wrote {counted(len(result.blobs), 'blob')} to {output}{seeding}."))
    elif seeded:
        print_notice(f"note: these values come from random {result.drawn}")
