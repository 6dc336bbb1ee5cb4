"""`forward`, `Model.forward` and `Model.predict`: blobs, or what they say and the files to save."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from caffe_conformance.api.backends import backend_method
from caffe_conformance.api.calls import File, path_of, require_number, take
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.screen import Screen
from caffe_conformance.files.access import write_files
from caffe_conformance.files.caffemodel import to_caffemodel
from caffe_conformance.files.data.arrays import write_archive
from caffe_conformance.files.data.class_names import read_class_list
from caffe_conformance.files.data.images import SUFFIXES, draw_boxes, read_image
from caffe_conformance.files.output_kinds import ARCHIVE, PICTURE, drawn_weights_mark, weights_like
from caffe_conformance.files.overwriting import reserve_output
from caffe_conformance.inference.engine.outputs import inference_outputs
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.inference.missing_weights import require_file_fills
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.named_values import named_values
from caffe_conformance.inference.readout import Readout, ReadoutSettings, detection_blobs, read_out
from caffe_conformance.inference.render import caption
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.inference.warnings import file_warnings, non_finite_warnings
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.warning_log import log_warnings


@dataclass(frozen=True, kw_only=True)
class PassOptions:
    outputs: Sequence[str] | None = None
    seed: int | None = None  # asks for random values in place of the inputs and weights left out

    def __post_init__(self) -> None:
        require_number("--seed", self.seed, 0, whole=True)


@dataclass(frozen=True, kw_only=True)
class PredictOptions(PassOptions):
    labels: File | None = None
    top: int = 5
    threshold: float = 0.5
    draw: File | None = None
    output: File | None = None
    save_weights: File | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("--top", self.top, 1, whole=True)
        require_number("--threshold", self.threshold, 0)


@dataclass(frozen=True, eq=False)
class PredictedBlobs:
    model: LoadedNet
    readouts: Sequence[Readout]
    blobs: Blobs  # those that `output` saves

    @property
    def drawn(self) -> str:
        return f"{' and '.join(self.model.seeded)} from seed {self.model.seed}"


def forward_blobs(files: ModelFiles, backend: str, **keywords: Any) -> dict[str, Array]:
    input_files, options = take(InputFiles, keywords), PassOptions(**keywords)
    named, model = named_values(files.net, files.output_names(options.outputs)), files.net
    wanted = None if options.outputs is None else tuple(named.blobs.values())
    inputs = input_files.read(model)
    if options.seed is not None:
        model, inputs = _prepared(named.model, inputs, wanted or (), options.seed)
    elif wanted and named.model is not model:  # an edited net has no text until a part is taken
        model = _part(named.model, inputs, wanted)
    model = model.for_inputs(inputs, wanted)
    unreported = [each for each in file_warnings(model) if each not in files.reported]
    files.reported.update(unreported)
    log_warnings(*unreported)
    require_file_fills(model, wanted)
    if backend == "reference":
        blobs = model.forward(inputs, wanted)
        log_warnings(*non_finite_warnings(model, inputs, blobs))
    else:
        blobs = backend_method(backend, "forward")(model.request(inputs, wanted))
    if wanted is None:
        return dict(blobs)
    return {name: blobs[blob] for name, blob in named.blobs.items() if blob in blobs}


@step("running the net")
def run_prediction(files: ModelFiles, screen: Screen, **keywords: Any) -> PredictedBlobs:
    input_files, options = take(InputFiles, keywords), PredictOptions(**keywords)
    output, labels = path_of(options.output), path_of(options.labels)
    save_weights = path_of(options.save_weights)
    files.protect()
    reserve_output(output, ARCHIVE, [labels, *input_files.paths])
    class_names = read_class_list(labels) if labels else ()
    settings = ReadoutSettings(options.top, options.threshold, class_names, labels)
    named = named_values(files.net, files.output_names(options.outputs))
    whole, wanted = named.model, list(named.blobs.values())
    pictures = next(iter(input_files.pictures(whole).values()), [])
    if pictures and output and output.suffix.lower() in SUFFIXES:
        message = f"{option('-o')} saves blobs as an .npz, not a picture"
        hint = f"{option('--draw')} saves a picture with its boxes"
        raise InputError(message, path=output, hint=hint)
    drawings = _drawings(Path(options.draw), pictures, whole, wanted) if options.draw else {}
    inputs = input_files.read(whole) if output or not pictures else None
    first = next(input_files.read_each(whole)) if inputs is None else inputs
    model, given = _prepared(whole, first, wanted, options.seed or 0)
    caffemodel = _caffemodel(model) if save_weights else b""
    reserve_output(save_weights, weights_like(caffemodel))
    screen.warn_of_files(model)
    require_file_fills(model)
    is_meant = output or save_weights or options.seed is not None
    if pictures and "weights" in model.seeded and not is_meant:
        hint = f"give {option('--weights')}, or {option('--seed')} to ask for random ones"
        raise InputError("without weights, what the net finds in a picture is noise", hint=hint)
    blobs = {} if inputs is None else golden_blobs(model, given)
    screen.warn(*non_finite_warnings(model, given, blobs))
    if pictures:
        each_input = zip(pictures, input_files.read_each(whole), strict=True)
        found = _per_picture(model, each_input, len(pictures), wanted, settings, screen)
    else:
        shown = {name: blobs[name] for name in wanted or model.net.outputs}
        found = read_out(model.net, shown, settings, None)
    names = {blob: name for name, blob in reversed(named.blobs.items())}
    readouts = [replace(each, blob=names.get(each.blob, each.blob)) for each in found]
    for readout in readouts:
        if drawings and readout.picture and readout.detections is not None:
            boxes = [(f"{caption(d)} {d.score:.2f}", d.box or ()) for d in readout.detections]
            draw_boxes(readout.picture, boxes, drawings[readout.picture])
    kept = {name: blob for name, blob in blobs.items() if not wanted or name in given}
    kept |= {name: blobs[blob] for name, blob in named.blobs.items() if blob in blobs}
    if save_weights:
        write_files({save_weights: caffemodel}, weights_like(caffemodel))
    if output:
        write_archive(output, kept)
    return PredictedBlobs(model, readouts, kept)


def _part(whole: LoadedNet, inputs: Blobs, wanted: Sequence[str]) -> LoadedNet:
    return whole.part(wanted, inputs, {name: blob.shape for name, blob in inputs.items()})


def _prepared(
    whole: LoadedNet, inputs: Blobs, wanted: Sequence[str], seed: int
) -> tuple[LoadedNet, Blobs]:
    model, given = seeded(_part(whole, inputs, wanted) if wanted else whole, inputs, seed)
    return model, {name: blob for name, blob in given.items() if name not in model.unused_inputs}


def _per_picture(
    model: LoadedNet,
    each_input: Iterator[tuple[Path, Blobs]],
    count: int,
    wanted: Sequence[str],
    settings: ReadoutSettings,
    screen: Screen,
) -> Iterator[Readout]:
    names = wanted or inference_outputs(model.net) or model.net.outputs
    with step("running", count, "pictures") as advance:
        for path, inputs in each_input:
            blobs = model.forward(inputs, names)
            screen.warn(*non_finite_warnings(model, inputs, blobs, path))
            size = read_image(path, colour=False).shape[:2]
            yield from read_out(model.net, blobs, settings, (path, size))
            advance(1)


def _drawings(
    draw: Path, pictures: Sequence[Path], model: LoadedNet, wanted: Sequence[str]
) -> dict[Path, Path]:
    """Where each picture's drawing goes."""
    flag, detections = option("--draw"), set(detection_blobs(model.net))
    if wanted and detections.isdisjoint(wanted):
        among = option("--outputs")
        raise InputError(f"{flag} needs the top of a DetectionOutput layer among {among}")
    if not pictures or not detections:
        raise InputError(
            f"{flag} needs a picture as {option('--input')}, and a net with a DetectionOutput layer"
        )
    is_file = draw.suffix.lower() in SUFFIXES
    targets = [draw if is_file else draw / path.name for path in pictures]
    if len(set(targets)) < len(set(pictures)):
        hint = f"give {flag} a folder, and the pictures different names"
        raise InputError("several pictures would be drawn to one file", path=draw, hint=hint)
    for target in dict.fromkeys(targets):
        reserve_output(target, PICTURE)
    return dict(zip(pictures, targets, strict=True))


def _caffemodel(model: LoadedNet) -> bytes:
    data = to_caffemodel(model.weights)
    return drawn_weights_mark(data) + data if "weights" in model.seeded else data


def golden_blobs(model: LoadedNet, inputs: Blobs) -> dict[str, Array]:
    """An input keeps its name. What a layer writes over it goes under the layer's name."""
    final = model.forward(inputs)
    lineage = lineage_of(model.net.layers)
    last_writers = {lineage.blob(w): lineage.layers[w.layer] for w in lineage.declared_writes()}
    golden = {**final, **inputs}
    for name in inputs:
        if (writer := last_writers[name]).bottoms:
            is_free = writer.name and writer.name not in golden
            golden[writer.name if is_free else f"{name}:final"] = final[name]
    return golden
