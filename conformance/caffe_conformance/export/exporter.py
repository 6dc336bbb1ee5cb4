"""Exporting a net to ONNX. The file gets its name only after it has been checked against Caffe."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.export.converter.conversion import Conversion, convert, require_forms
from caffe_conformance.export.converter.graph import OPSET
from caffe_conformance.export.draft import ModelDraft, draft_file
from caffe_conformance.export.names import chosen_outputs, notes_on_names, with_layer_names
from caffe_conformance.export.pixels import at_the_means_size, notes_on_pixels, pixels_to_export
from caffe_conformance.export.reduced.samples import Samples
from caffe_conformance.export.result import Export
from caffe_conformance.export.runtime_opsets import require_opset
from caffe_conformance.export.selection import notes_on, refusals_explained
from caffe_conformance.export.stage_file import STAGE_FILE, stage_path, stage_text
from caffe_conformance.export.static import (
    OmittedStage,
    before_the_stage,
    static_form,
    with_folded_values,
)
from caffe_conformance.export.verification import started
from caffe_conformance.export.weights import with_all_weights
from caffe_conformance.files.access import file_sha256, write_text
from caffe_conformance.files.output_kinds import EXPORTED_MODEL
from caffe_conformance.files.overwriting import is_stream, require_replaceable
from caffe_conformance.harness.onnx_runtimes import DEFAULT_RUNTIME, RUNTIMES, check_runtime
from caffe_conformance.harness.onnx_runtimes.session import RuntimeSession
from caffe_conformance.inference.folding import fold_batch_norm
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.inference.pictures import Preprocessing
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extras import import_extra
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.text import counted, listed
from caffe_conformance.spec.version import VERSION


@dataclass(frozen=True, eq=False, kw_only=True)
class ExportOptions:
    outputs: Sequence[str] = ()  # none: the results of inference
    runtimes: Sequence[str] = ()  # to check on, besides ONNX Runtime
    inputs: Blobs = field(default_factory=dict)  # to check on, besides seeded inputs
    dynamic_size: bool = False
    static: bool = False
    opset: int = OPSET
    precision: str = Precision.FLOAT32
    pixels: bool = False
    seeded_weights: bool = False
    seed: int = 0


class Pictures(NamedTuple):
    steps: Preprocessing  # for `pixels`
    samples: Samples | None  # for int8


def export(
    whole: LoadedNet,
    path: Path,
    options: ExportOptions,
    pictures: Pictures,
    on_check: Callable[[Export], object],
) -> Export:
    """`whole` is from `with_data_shapes`. Raises ExportRefused for what it cannot write exactly.

    `on_check` gets the export as it stands after each check.
    """
    if is_stream(path):
        raise InputError("is not a regular file, so a model cannot be checked there", path=path)
    require_replaceable(path, EXPORTED_MODEL)
    with started(_runtimes(options.runtimes)) as sessions:
        require_extras(options.runtimes)  # importing `onnx` takes as long as starting a runtime
        require_opset(sessions, options.opset)
        return _export(whole, path, options, sessions, pictures, on_check)


def _export(
    whole: LoadedNet,
    path: Path,
    options: ExportOptions,
    sessions: Sequence[RuntimeSession],
    pictures: Pictures,
    on_check: Callable[[Export], object],
) -> Export:
    for_opencv = any(each.runtime is RUNTIMES["opencv5"] for each in sessions)
    chosen, original = chosen_outputs(whole, options.outputs, for_opencv=for_opencv), whole.net
    chosen, stage = before_the_stage(chosen) if options.static else (chosen, OmittedStage())
    if stage.layers:
        require_replaceable(stage_path(path), STAGE_FILE)
    whole, outputs = chosen.model, list(chosen.blobs.values())
    if not outputs:
        raise InputError("the net computes nothing to export", path=whole.check.path)
    with refusals_explained(whole.net, outputs, dynamic_size=options.dynamic_size):
        require_forms(whole.net, outputs, static=options.static)
    model = _part(whole, outputs, options.inputs)
    inputs = {name: values for name, values in options.inputs.items() if name in model.inputs}
    steps, samples, pixels = *pictures, {}
    if options.pixels:
        pixels = pixels_to_export(whole, model, steps, inputs, dynamic_size=options.dynamic_size)
    seed = options.seed if options.seeded_weights else None
    model, drawn = with_all_weights(model, inputs, seed)
    if options.static:
        given = {*original.options.input_shapes, *original.options.data_shapes, *inputs}
        conversion, constants, form_notes = static_form(model, outputs, stage, options.opset, given)
    else:
        conversion, constants, form_notes = _free_form(model, outputs, options), (), ()
    named = {name: blob for name, blob in chosen.blobs.items() if blob not in constants}
    graph = with_layer_names(conversion.graph, original, named)
    conversion, metadata = (
        at_the_means_size(replace(conversion, graph=graph), model, pixels),
        _metadata(whole, seed if drawn else None),
    )
    notes = (
        *notes_on(whole.net, outputs, list(graph.inputs), pixels),
        *notes_on_pixels(pixels),
        *_notes(conversion, drawn, seed),
        *form_notes,
        *notes_on_names(graph, model.net, original),
    )
    result = Export((), graph, metadata, notes, drawn, (), Precision(options.precision))
    with draft_file(path) as file:
        draft = ModelDraft(
            file, path, model, conversion, sessions, inputs, pixels, options.seed, on_check
        )
        # A narrower type is judged loosely, so the graph is first held to float32's standard.
        result = draft.in_float32(result)
        if result.precision is not Precision.FLOAT32 and not result.has_failed:
            result = draft.in_int8(result, samples) if samples else draft.in_float16(result)
        if result.has_failed:
            return result
        beside = [stage_path(path)] if stage.layers else []
        for each in beside:
            write_text(each, stage_text(stage, model, constants, graph, metadata), STAGE_FILE)
        return replace(result, files=(*draft.publish(), *beside))


def require_extras(runtimes: Sequence[str]) -> None:
    """Fails before the work starts if a name is unknown or an extra is missing."""
    is_default_added = _runtimes(runtimes) != list(dict.fromkeys(runtimes))
    import_extra("onnx", "writing an ONNX file")
    if is_default_added:
        import_extra("onnxruntime", "checking an ONNX file")


def _runtimes(named: Sequence[str]) -> list[str]:
    if DEFAULT_RUNTIME not in [check_runtime(spec).name for spec in named]:
        named = [DEFAULT_RUNTIME, *named]
    return list(dict.fromkeys(named))


@step("converting")
def _free_form(model: LoadedNet, outputs: Sequence[str], options: ExportOptions) -> Conversion:
    absorbed: Mapping[str, Sequence[str]] = {}
    if options.precision != Precision.FLOAT32:  # BatchNorm would magnify a rounded value's error
        folding = fold_batch_norm(model, outputs)
        model, absorbed = folding.model, folding.absorbed
    net, free = model.net, options.dynamic_size
    with refusals_explained(net, outputs, dynamic_size=free):
        conversion = convert(net, model.weights, outputs, dynamic_size=free, opset=options.opset)
    return replace(conversion, graph=with_folded_values(conversion.graph, absorbed))


def _part(whole: LoadedNet, outputs: Sequence[str], inputs: Blobs) -> LoadedNet:
    """What the outputs need, with every shape known. Given inputs set their blobs' shapes."""
    model = whole.part(outputs, shapes={name: x.shape for name, x in inputs.items()})
    if inputs:
        model = model.for_inputs(inputs)
    if not model.net.ok:
        raise CannotRun(model.check)
    return model


def _metadata(model: LoadedNet, seed: int | None) -> dict[str, str]:
    """Nothing here depends on the time or on where the files are, so the bytes repeat."""
    options, stored = model.net.options, model.caffemodel
    own = [each.path for each in options.dialect.extensions if each.path]
    bundled = (each.name for each in options.dialect.extensions if not each.path)
    hashes = {
        "prototxt": None if model.check.path == model.check.weights else _sha256(model.check.path),
        "weights": stored and stored.sha256,
        "params": stored and stored.params_sha256,
    }
    hashes |= {f"layers_{index}": _sha256(Path(file)) for index, file in enumerate(own)}
    return {
        **{f"caffe.{role}_sha256": each for role, each in hashes.items() if each},
        "caffe.dialect": "+".join((options.dialect.base_name, *bundled)),
        "caffe.phase": options.phase,
        **({} if seed is None else {"caffe.weights_seed": str(seed)}),
        "caffe_conformance.version": VERSION,
    }


def _sha256(path: Path) -> str | None:
    return file_sha256(path) if path.is_file() else None  # a pipe cannot be read again


def _notes(conversion: Conversion, drawn: Sequence[str], seed: int | None) -> Iterator[str]:
    if drawn:
        yield f"the weights of {counted(len(drawn), 'layer')} are random, from seed {seed}"
    fixed = conversion.fixed_by
    if "batch" in fixed:
        yield f"the batch is fixed by {fixed['batch']}"
    if sides := [side for side in fixed if side != "batch"]:
        subject = f"the {listed(sides)} {'is' if len(sides) == 1 else 'are'}"
        yield f"any other size is an error, since {subject} fixed by {fixed[sides[0]]}"
