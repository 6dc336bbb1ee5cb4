"""`accuracy`: score saved predictions."""

import sys
from pathlib import Path
from typing import cast

import click
from click.core import ParameterSource

from caffe_conformance.cli.options import format_option, output_option
from caffe_conformance.cli.output import Status, emit
from caffe_conformance.files.output_kinds import REPORT
from caffe_conformance.files.overwriting import reserve_output
from caffe_conformance.harness.backends.registry import fastest_built_in, load_backend
from caffe_conformance.scoring.accuracy.evaluate import evaluate
from caffe_conformance.scoring.accuracy.model import Schedule, Settings
from caffe_conformance.scoring.accuracy.render import render_json, render_table
from caffe_conformance.scoring.accuracy.warnings import LOOK_BATCHED
from caffe_conformance.scoring.predictions.opening import open_predictions
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS
from caffe_conformance.spec.entry_points import BUILT_IN
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.score_blocks import Ranker

_RENDERERS = {"table": render_table, "json": render_json}


def _top_ks(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> tuple[int, ...]:
    words = ",".join(values).split(",")
    return tuple(sorted({click.IntRange(min=0)(word, param, ctx) for word in words}))


@click.command("accuracy", short_help="Score saved predictions as Caffe does.")
@click.argument("scores")
@click.argument("labels", required=False)
@click.option(
    "-k",
    "--top-k",
    "top_ks",
    metavar="K[,K...]",
    multiple=True,
    default=["1"],
    callback=_top_ks,
    help="A hit is a label among the K best scores. Repeat it for several.  [default: 1]",
)
@click.option("--axis", default=1, show_default=True, help="The scores' class axis.")
@click.option("--ignore-label", type=int, help="Leave out the samples with this label.")
@click.option("--per-class", is_flag=True, help="Add each class's figures.")
@click.option(
    "--dialect",
    type=click.Choice(list(DIALECTS)),
    default=DEFAULT_DIALECT,
    show_default=True,
    help="The Caffe whose figure is shown.",
)
@click.option(
    "--batch-size",
    type=click.IntRange(min=1),
    help="Also show what `caffe test` prints with batches of this size.",
)
@click.option(
    "--iterations",
    type=click.IntRange(min=1),
    help="How many batches `caffe test` runs.  [default: the fewest that cover the set]",
)
@click.option(
    "--backend", type=click.Choice(BUILT_IN), help="What ranks the scores.  [default: the fastest]"
)
@format_option(list(_RENDERERS))
@output_option
def command(
    scores: str,
    labels: str | None,
    top_ks: tuple[int, ...],
    axis: int,
    ignore_label: int | None,
    per_class: bool,
    dialect: str,
    batch_size: int | None,
    iterations: int | None,
    backend: str | None,
    format_name: str,
    output: Path | None,
) -> None:
    """Score saved predictions as Caffe does, and show how much depends on ties.

    SCORES is a .npy, .npz, HDF5 or CSV file, or a database from `extract_features`; FILE:NAME picks
    one array of several. LABELS is the same, a list of `path label` lines, or a folder of PNG
    masks. Leave LABELS out if one file holds both.
    """
    if iterations is not None and batch_size is None:
        raise click.UsageError("--iterations needs --batch-size")
    settings = Settings(
        top_ks=top_ks,
        axis=axis,
        ignore_label=ignore_label,
        per_class=per_class,
        dialect=dialect,
        schedule=None if batch_size is None else Schedule(batch_size, iterations),
    )
    ranker = cast(Ranker, load_backend(backend) if backend else fastest_built_in())
    saved = open_predictions(scores, labels)
    reserve_output(output, REPORT, [file for each in saved for file in each.files()])
    evaluation = evaluate(*saved, settings, ranker)
    if click.get_current_context().get_parameter_source("axis") is ParameterSource.DEFAULT:
        for doubt in (each for each in evaluation.warnings if each.code == LOOK_BATCHED):
            raise InputError(f"{doubt.message}, or --axis {axis} to insist", path=saved[0].path)
    emit(_RENDERERS[format_name](evaluation), output)
    if not evaluation.count:
        sys.exit(Status.NO_VERDICT)
