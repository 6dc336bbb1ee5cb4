"""`rewrite`: write a net and its weights again, as plain and current deploy files."""

import sys
from typing import Any

import click

from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.rewriting import run_rewrite
from caffe_conformance.cli.model_options import (
    Terminal,
    from_option,
    input_options,
    loading_options,
    outputs_option,
)
from caffe_conformance.cli.options import FILE, PATH, format_option
from caffe_conformance.cli.output import Status, emit, print_error
from caffe_conformance.export.rewriting.render import FORMATS, failure, render_rewrite


@click.command("rewrite", short_help="Write a net as a plain deploy prototxt and caffemodel.")
@click.argument("net", type=FILE)
@click.option("--weights", type=FILE, help="The net's caffemodel.")
@click.option(
    "-o",
    "--output",
    required=True,
    type=PATH,
    metavar="DIR",
    help="The folder for deploy.prototxt and weights.caffemodel.",
)
@click.option(
    "--fold-batchnorm",
    is_flag=True,
    help="Fold BatchNorm and Scale into the convolution or InnerProduct before them.",
)
@outputs_option("Keep", "the results of inference")
@from_option
@input_options
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="For the inputs of the check.  [default: 0]",
)
@loading_options
@format_option(FORMATS, by_suffix=False)
def command(files: ModelFiles, format_name: str, **options: Any) -> None:
    """Write NET and its weights as plain deploy files, if those compute what the originals do.

    Exit status: 0 the files were written; 1 they failed their check; 2 NET cannot be rewritten, or
    no input exercised it.
    """
    result = run_rewrite(files, Terminal(), **options)
    emit(render_rewrite(result, format_name))
    if not result.ok:
        print_error(failure(result))
        sys.exit(Status.FINDINGS if result.ok is False else Status.NO_VERDICT)
