"""`test`: run a test net on its data as `caffe test` does, for Caffe and for a port."""

import sys
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import click

from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.scoring import LARGEST_BATCH, run_tests
from caffe_conformance.cli.model_options import (
    Terminal,
    loading_options,
    port_options,
    preprocessing_options,
)
from caffe_conformance.cli.options import FILE, NAME, Decorator, format_option, output_option
from caffe_conformance.cli.output import Status, emit
from caffe_conformance.files.output_kinds import REPORT
from caffe_conformance.files.overwriting import reserve_output
from caffe_conformance.scoring.detection.average_precision import AP_VERSIONS, DEFAULT_AP_VERSION
from caffe_conformance.scoring.testnet.render import render_json, render_terminal


def _max_drop(_context: click.Context, _option: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    number = text.strip().removesuffix("%")
    try:
        # Exact, so that a drop of just the limit passes.
        share = Fraction(str(float(number))) / (1 if number == text.strip() else 100)
    except ValueError:
        share = Fraction(-1)
    if not 0 <= share < 1:
        raise click.BadParameter("write a share below 1, such as 0.01, or points, as in 1%")
    return share


def _path_option(flag: str, name: str, what: str, for_deploy: str = "") -> Decorator:
    text = f"In place of a data layer's {what}. Repeats. {for_deploy}".strip()
    return click.option(flag, name, type=NAME, multiple=True, metavar="[LAYER=]PATH", help=text)


@click.command("test", short_help="Run a test net on its data, as `caffe test` does.")
@click.argument("net", type=FILE)
@click.option("--weights", type=FILE, help="The caffemodel to test.")
@click.option(
    "--iterations",
    type=click.IntRange(1, 2**31 - 1),
    metavar="N",
    help="How many batches to run.  [default: a solver's test_iter, or enough to cover the set]",
)
@_path_option(
    "--source",
    "sources",
    "`source`",
    "For a deploy net: a folder for each class, a `path label` list, "
    "or pictures with Pascal VOC's XML files.",
)
@_path_option("--mean-file", "mean_files", "`mean_file`")
@_path_option(
    "--root-folder",
    "root_folders",
    "`root_folder`",
    "For a deploy net: where its list's paths start.",
)
@preprocessing_options
@click.option("--labels", type=FILE, help="A deploy net's class names: one a line, or a label map.")
@click.option(
    "--annotations",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="A deploy detector's XML files.  [default: with the pictures, or in Annotations]",
)
@click.option(
    "--overlap-threshold",
    type=float,
    metavar="SHARE",
    help="The least overlap at which a deploy detector's box matches an object.  [default: 0.5]",
)
@click.option(
    "--evaluate-difficult", is_flag=True, help="Count difficult objects for a deploy detector."
)
@click.option(
    "--ap-version",
    type=click.Choice(list(AP_VERSIONS), case_sensitive=False),
    metavar="|".join(AP_VERSIONS),
    help=f"How average precision is computed.  [default: a solver's, or {DEFAULT_AP_VERSION}]",
)
@click.option(
    "--batch-size",
    type=click.IntRange(1, LARGEST_BATCH),
    metavar="N",
    help="In place of `batch_size`.  [default for a deploy net: 1]",
)
@click.option("--save-scores", type=FILE, help="Save the scores and the labels in this .npz.")
@click.option(
    "--scores",
    type=NAME,
    metavar="BLOB",
    help="The scores to save, or to ask of the port.  [default: the last Accuracy layer's]",
)
@click.option(
    "--against", "port", type=NAME, metavar="PORT", help="Also test a MODEL.onnx, or a backend."
)
@click.option(
    "--max-drop",
    metavar="SHARE",
    callback=_max_drop,
    help="Exit with 1 if the port loses more accuracy than this: 0.005, or 0.5%.  [default: 1%]",
)
@port_options
@partial(loading_options, with_data_shapes=False)  # the data gives the shapes
@format_option()
@output_option
def command(files: ModelFiles, format_name: str, output: Path | None, **options: Any) -> None:
    """Run the test net of NET, a prototxt or a solver, on its data, as `caffe test` does.

    NET may also be a deploy net, with its labelled pictures as --source. A detector gets its mean
    average precision.

    Exit status: 0 measured, 1 the port loses more than --max-drop, 2 no verdict.
    """
    reserve_output(output, REPORT)
    results = run_tests(files, Terminal(), **options)
    if format_name == "json":
        emit(render_json(results, is_solver=files.is_solver), output)
    else:
        emit(render_terminal(results), output)
    verdicts = {result.port.ok for result in results if result.port}
    if False in verdicts:
        sys.exit(Status.FINDINGS)
    counts = [each.count for result in results for each in result.exact.values()]
    is_all_ignored = bool(counts) and not any(counts)
    sys.exit(Status.NO_VERDICT if None in verdicts or is_all_ignored else Status.CLEAN)
