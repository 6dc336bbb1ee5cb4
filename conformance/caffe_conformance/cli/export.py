"""`export`: write a net as an ONNX file, and check the file against Caffe."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from caffe_conformance.api.exporting import PRECISIONS, run_export
from caffe_conformance.api.exporting_folders import run_folder_export
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.cli.model_options import (
    Terminal,
    from_option,
    input_options,
    loading_options,
    outputs_option,
)
from caffe_conformance.cli.options import FILE, PATH, format_option
from caffe_conformance.cli.output import Status, emit, print_error, print_notice
from caffe_conformance.export.converter.graph import OPSET
from caffe_conformance.export.converter.opsets import OLDEST_OPSET
from caffe_conformance.export.folder import FolderRow, render_folder, verdict
from caffe_conformance.export.render import FORMATS, failure, render_export
from caffe_conformance.export.result import Export
from caffe_conformance.export.selection import ExportRefused
from caffe_conformance.harness.onnx_runtimes import RUNTIMES


def _export_folder(folder: Path, weights: Path | None, format_name: str, **options: Any) -> None:
    if weights:
        raise click.UsageError("--weights is for one net; in a folder, each net's own are found")

    def announce(row: FolderRow) -> None:
        if sys.stderr.isatty():  # the table repeats it, once the widths of its columns are known
            print_notice(f"{row.name}: {row.outcome}")

    rows = run_folder_export(folder, Terminal(), options.pop("output"), announce, **options)
    emit(render_folder(rows, format_name))
    sys.exit({True: Status.CLEAN, False: Status.FINDINGS, None: Status.NO_VERDICT}[verdict(rows)])


def _not_among(printed: Sequence[str], lines: Sequence[str]) -> Iterator[str]:
    """A narrower type adds notes above the checks that have been printed already."""
    left = Counter(printed)
    for line in lines:
        left[line] -= 1
        if left[line] < 0:
            yield line


@click.command("export", short_help="Write a net as an ONNX file, and check the file.")
@click.argument("net", type=PATH)
@click.option("--weights", type=FILE, help="The net's caffemodel.")
@click.option(
    "-o", "--output", required=True, type=PATH, help="The ONNX file to write, or a folder for many."
)
@outputs_option("Export", "the results of inference")
@from_option
@click.option("--dynamic-size", is_flag=True, help="Leave the height and width free.")
@click.option(
    "--static",
    is_flag=True,
    help="Fix every size, fold BatchNorm, and stop before a detection stage.",
)
@click.option(
    "--opset",
    type=int,
    default=OPSET,
    metavar="N",
    help=f"The ONNX opset, from {OLDEST_OPSET} up.  [default: {OPSET}]",
)
@click.option(
    "--precision",
    type=click.Choice(PRECISIONS),
    default=PRECISIONS[0],
    show_default=True,
    help="The numbers inside the file. int8 is calibrated and measured on the --input folder.",
)
@click.option(
    "--pixels",
    is_flag=True,
    help="Take uint8 BGR pictures as N,H,W,C, and apply the mean, scale and channel order.",
)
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
@partial(loading_options, for_folder=_export_folder)
@format_option(FORMATS, by_suffix=False)
def command(files: ModelFiles, format_name: str, **options: Any) -> None:
    """Write NET as an ONNX file, and check that the file computes what Caffe does.

    If NET is a folder, every model in it is exported to the folder that -o names.

    Exit status: 0 the file is proven; 1 it failed its check; 2 NET cannot be exported, or the file
    was written and is not proven.
    """
    printed: list[str] = []

    def print_news(export: Export) -> None:
        if format_name != "json":
            for line in _not_among(printed, render_export(export, format_name).split("\n")):
                emit(line)
                printed.append(line)

    try:
        result = run_export(files, Terminal(), options.pop("output"), print_news, **options)
    except ExportRefused as refusal:
        print_error(refusal.message, refusal.hint)
        sys.exit(Status.NO_VERDICT)
    print_news(result)
    if format_name == "json":
        emit(render_export(result, format_name))
    if not result.files:
        print_error(failure(result))
        sys.exit(Status.FINDINGS)
    if not result.is_proven:
        sys.exit(Status.NO_VERDICT)
