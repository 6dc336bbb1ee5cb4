"""A net's inputs, and the shapes that they give the net."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.files.source import Message, NetSource
from caffe_conformance.inference.engine.memory import require_memory
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.registry import load_dialect
from caffe_conformance.net.layers.sizes import InferredShape, shapes_differ
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.requests import require_loadable
from caffe_conformance.net.reshape import reshape_net
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, Rejected
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import shape_text, suggest, unknown_name


def request_net(request: ForwardRequest) -> Net:
    """The net that a request runs. Its inputs give the data layers' shapes, not `data_shapes`."""
    dialect = load_dialect(request.dialect)
    options = NetOptions(dialect, request.phase, tuple(request.stages), request.level)
    source = parse_net(request.prototxt, dialect)
    return feed(source, build_net(source, options), request.inputs)


def feed(source: NetSource, declared: Net, inputs: Blobs) -> Net:
    """The declared net, reshaped to its inputs and certain to run on them.

    Raises InputError for the inputs or the memory, and Rejected or Unsupported for the net.
    """
    net, before = declared, _source_shapes(declared)
    given = {name: _numbers(name, inputs[name]).shape for name in before if name in inputs}
    # A shape with no axes may be a scalar's, or that of an Input layer that states none.
    if any(shape != before[name] or not shape for name, shape in given.items()):
        net = reshape_net(source, declared, given)
    if net.ok is not False or declared.ok is not False:
        _check_names(net, inputs)
    if net is not declared and declared.ok is not False:
        _check_reshaping(declared, net)
    require_memory(require_loadable(net))
    return net


def as_blobs(inputs: Mapping[str, Any]) -> dict[str, Array]:
    """The inputs as float32 arrays. One that is float32 already is not copied."""
    with np.errstate(over="ignore"):
        return {name: np.asarray(_numbers(name, each), np.float32) for name, each in inputs.items()}


def is_source(layer: NetLayer) -> bool:
    """Whether the caller may supply the layer's tops."""
    return layer.type in ("Input", "DummyData") or bool(layer.kind and layer.kind.is_data)


def dummy_filler(layer: NetLayer, top: int) -> Message | None:
    """The filler of one top of a DummyData layer. None stands for zeros."""
    fillers = layer.message.dummy_data_param.data_filler
    return fillers[top % len(fillers)] if fillers else None


def net_inputs(net: Net) -> dict[str, InferredShape]:
    """The blobs whose values the files do not fix, in order, with what is known of their shapes."""
    return {
        top: shape
        for layer in filter(is_source, net.layers)
        for index, (top, shape) in enumerate(zip(layer.tops, layer.top_shapes, strict=True))
        if layer.type != "DummyData" or _is_random(dummy_filler(layer, index))
    }


def _is_random(filler: Message | None) -> bool:
    return filler is not None and filler.type not in ("constant", "bilinear")


def blob_names(net: Net) -> tuple[str, ...]:
    """The blobs that the file names, in order, then any output that Caffe names itself.

    A top with a `loss_weight` and a reader is split, and the weighted branch is such an output.
    """
    declared = (top for layer in net.layers if layer.source for top in layer.message.top)
    return tuple(dict.fromkeys((*declared, *net.outputs)))


def require_blobs(net: Net, names: Iterable[str]) -> None:
    known = dict.fromkeys(blob_names(net))
    for name in names:
        if name not in known:
            raise unknown_name("blob", name, known)


def _check_names(net: Net, inputs: Blobs) -> None:
    """Raise InputError for an array that is no input, or an input that has no array."""
    sources = {top: layer for layer in filter(is_source, net.layers) for top in layer.tops}
    for name in inputs:
        if name not in sources:
            hint = suggest(str(name), sources)
            raise InputError(f"the net has no input `{name}` in {net.options.phase}", hint=hint)
    for name, shape in net_inputs(net).items():
        if name not in inputs and sources[name].type != "DummyData":
            raise InputError(
                f"input `{name}` is missing",
                hint=f"supply this top of {sources[name].label}; its shape is {shape_text(shape)}",
            )


def _source_shapes(net: Net) -> dict[str, InferredShape]:
    sources = filter(is_source, net.layers)
    return {
        top: shape
        for each in sources
        for top, shape in zip(each.tops, each.top_shapes, strict=True)
    }


def _numbers(name: str, values: Any) -> Array:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"input `{name}` is not an array: its rows differ in length") from error
    if array.dtype.kind not in "biuf":
        raise InputError(f"input `{name}` holds {array.dtype.name} values, not real numbers")
    return array


def _check_reshaping(declared: Net, fed: Net) -> None:
    """Caffe sizes parameters at set-up, so a later reshape has to leave them as they are."""
    shapes = _source_shapes(fed)
    changes = " and ".join(
        f"input `{name}` is {shape_text(shapes[name])}, where the net declares {shape_text(shape)}"
        for name, shape in _source_shapes(declared).items()
        if shapes_differ(shape, shapes[name])
    )
    if not changes:
        return
    for before, after in zip(declared.layers, fed.layers, strict=True):
        for old, new in zip(before.param_shapes or (), after.param_shapes or (), strict=False):
            if shapes_differ(old, new):
                cause = (
                    f"{after.label} has a parameter of {shape_text(old)}, "
                    f"and would need {shape_text(new)}"
                )
                raise Rejected(f"{changes}: {cause}", reason="input-shape")
    if fed.ok is False:
        try:
            require_loadable(fed)
        except Rejected as refusal:
            raise Rejected(f"{changes}: {refusal}", reason=refusal.reason) from None
