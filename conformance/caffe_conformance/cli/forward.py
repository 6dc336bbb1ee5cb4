"""`forward`: run a net once, print what it finds, and save golden data for a user's own tests."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click
from click.core import ParameterSource

from caffe_conformance.cli.model_options import (
    findings_on_refusal,
    model_options,
    output_names,
    outputs_option,
    print_warnings,
)
from caffe_conformance.cli.options import FILE, PATH, TOLERANCE, format_option
from caffe_conformance.cli.output import emit, print_notice, progress, warn
from caffe_conformance.files.access import write_files
from caffe_conformance.files.caffemodel import to_caffemodel
from caffe_conformance.files.data.arrays import write_archive
from caffe_conformance.files.data.class_names import read_class_names
from caffe_conformance.files.data.images import SUFFIXES, draw_boxes, read_image
from caffe_conformance.files.output_kinds import ARCHIVE, PICTURE, drawn_weights_mark, weights_like
from caffe_conformance.files.overwriting import reserve_output
from caffe_conformance.inference.engine.outputs import inference_outputs
from caffe_conformance.inference.golden import golden_blobs
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.inference.missing_weights import require_file_fills
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.named_values import named_values
from caffe_conformance.inference.readout import Readout, ReadoutSettings, detection_blobs, read_out
from caffe_conformance.inference.render import caption, render_json, render_terminal
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.inference.warnings import non_finite_warnings
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.options import NetOptions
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
def command(
    *,
    net: Path,
    output: Path | None,
    weights: Path | None,
    input_files: InputFiles,
    seed: int,
    options: NetOptions,
    outputs: tuple[str, ...],
    labels: Path | None,
    top: int,
    threshold: float,
    draw: Path | None,
    format_name: str,
    save_weights: Path | None,
) -> None:
    """Run NET as Caffe would, and print its outputs or save its inputs and every blob.

    For a picture, it prints the top classes or the detections.
    """
    reserve_output(output, ARCHIVE, [net, weights, labels, *input_files.paths])
    settings = ReadoutSettings(top, threshold, read_class_names(labels) if labels else None)
    with findings_on_refusal():
        whole = LoadedNet.load(net, weights, options, partial=True)
        named = named_values(whole, output_names(outputs, whole))
        whole, wanted = named.model, list(named.blobs.values())
        pictures = next(iter(input_files.pictures(whole).values()), [])
        if pictures and output and output.suffix.lower() in SUFFIXES:
            hint = "--draw saves a picture with its boxes"
            raise InputError("-o saves blobs as an .npz, not a picture", path=output, hint=hint)
        if draw and wanted and not set(wanted) & set(detection_blobs(whole.net)):
            raise InputError("--draw needs the top of a DetectionOutput layer among --outputs")
        drawings = _drawings(draw, pictures, whole)
        inputs = input_files.read(whole) if output or not pictures else None
        first = next(input_files.read_each(whole)) if inputs is None else inputs
        model, given = _prepared(whole, first, wanted, seed)
        caffemodel = _caffemodel(model) if save_weights else b""
        reserve_output(save_weights, weights_like(caffemodel))
        print_warnings(model)
        require_file_fills(model)
        if pictures and "weights" in model.seeded and not (output or save_weights or _seed_given()):
            hint = "give --weights, or --seed to ask for random ones"
            raise InputError("without weights, what the net finds in a picture is noise", hint=hint)
        blobs = {} if inputs is None else _computed(model, given)
        if pictures:
            readouts = list(_per_picture(model, input_files, whole, pictures, wanted, settings))
        else:
            shown = {name: blobs[name] for name in wanted or model.net.outputs}
            readouts = list(read_out(model.net, shown, settings, None))
    names = {blob: name for name, blob in reversed(named.blobs.items())}
    readouts = [replace(each, blob=names.get(each.blob, each.blob)) for each in readouts]
    for readout in readouts:
        if drawings and readout.picture and readout.detections is not None:
            boxes = [(f"{caption(d)} {d.score:.2f}", d.box or ()) for d in readout.detections]
            draw_boxes(readout.picture, boxes, drawings[readout.picture])
    if format_name == "json":
        emit(render_json(readouts))
    elif pictures or labels or not output:
        emit(render_terminal(readouts, threshold))
    kept = {name: blob for name, blob in blobs.items() if not wanted or name in given}
    kept |= {name: blobs[blob] for name, blob in named.blobs.items() if blob in blobs}
    if save_weights:
        write_files({save_weights: caffemodel}, weights_like(caffemodel))
    elif output and "weights" in model.seeded:
        print_notice("note: a port needs the same seeded weights; --save-weights writes them")
    _save(model, kept, output, quietly=format_name == "json")


def _seed_given() -> bool:
    return click.get_current_context().get_parameter_source("seed") is not ParameterSource.DEFAULT


def _prepared(
    whole: LoadedNet, inputs: Blobs, wanted: Sequence[str], seed: int
) -> tuple[LoadedNet, Blobs]:
    if wanted:
        whole = whole.part(wanted, inputs, {name: blob.shape for name, blob in inputs.items()})
    model, given = seeded(whole, inputs, seed)
    return model, {name: blob for name, blob in given.items() if name not in model.unused_inputs}


def _computed(model: LoadedNet, inputs: Blobs) -> Blobs:
    blobs = golden_blobs(model, inputs)
    warn(*non_finite_warnings(model, inputs, blobs))
    return blobs


def _per_picture(
    model: LoadedNet,
    input_files: InputFiles,
    whole: LoadedNet,
    pictures: Sequence[Path],
    wanted: Sequence[str],
    settings: ReadoutSettings,
) -> Iterator[Readout]:
    names = wanted or inference_outputs(model.net) or model.net.outputs
    with progress(len(pictures), "picture") as advance:
        for path, inputs in zip(pictures, input_files.read_each(whole), strict=True):
            blobs = model.forward(inputs, names)
            warn(*non_finite_warnings(model, inputs, blobs, path))
            size = read_image(path, colour=False).shape[:2]
            yield from read_out(model.net, blobs, settings, (path, size))
            advance(1)


def _drawings(draw: Path | None, pictures: Sequence[Path], model: LoadedNet) -> dict[Path, Path]:
    """Where each picture's drawing goes."""
    if draw is None:
        return {}
    if not pictures or not detection_blobs(model.net):
        raise InputError(
            "--draw needs a picture as --input, and a net with a DetectionOutput layer"
        )
    is_file = draw.suffix.lower() in SUFFIXES
    targets = [draw if is_file else draw / path.name for path in pictures]
    if len(set(targets)) < len(set(pictures)):
        hint = "give --draw a folder, and the pictures different names"
        raise InputError("several pictures would be drawn to one file", path=draw, hint=hint)
    for target in dict.fromkeys(targets):
        reserve_output(target, PICTURE)
    return dict(zip(pictures, targets, strict=True))


def _caffemodel(model: LoadedNet) -> bytes:
    data = to_caffemodel(model.weights)
    return drawn_weights_mark(data) + data if "weights" in model.seeded else data


def _save(model: LoadedNet, blobs: Blobs, output: Path | None, *, quietly: bool) -> None:
    drawn = f"{' and '.join(model.seeded)} from seed {model.seed}"
    if output:
        write_archive(output, blobs)
    if output and not quietly:
        seeding = f", with {drawn}" if model.seeded else ""
        emit(printable(f"Wrote {counted(len(blobs), 'blob')} to {output}{seeding}."))
    elif model.seeded:
        print_notice(f"note: these values come from random {drawn}")
