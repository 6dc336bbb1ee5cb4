"""Weights that an application assigns in code, laid over those of the caffemodel."""

import hashlib
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np

from caffe_conformance.files.access import file_sha256
from caffe_conformance.files.caffemodel import Caffemodel
from caffe_conformance.files.caffemodel.blobs import StoredBlob, as_float32
from caffe_conformance.files.caffemodel.decoding import StoredLayer
from caffe_conformance.files.data.arrays import read_archive
from caffe_conformance.files.source import NetSource
from caffe_conformance.inference.engine.parameters import initial_values, stated_filler
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.layers.layer_type import ParamRole
from caffe_conformance.net.layers.sizes import InferredShape, is_known, replaced
from caffe_conformance.net.model import Net, NetLayer, Slot
from caffe_conformance.spec.contract import Array, Shape, Unsupported
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import keyword_of
from caffe_conformance.spec.text import counted, shape_text, suggest

Params: TypeAlias = str | PathLike[str] | Mapping[str, Any]

_NUMBERED = re.compile(r"(.*):(\d{1,9})", re.ASCII | re.DOTALL)


def with_params(model: LoadedNet, params: Params) -> LoadedNet:
    """The key `LAYER` is that layer's first blob, and `LAYER:1` its second."""
    if isinstance(params, str | PathLike):
        path = Path(params)
        arrays, digest = read_archive(path), file_sha256(path)
    else:
        path, arrays = Path(keyword_of("--params")), _arrays(params)
        digest = _digest(arrays)
    if not arrays:
        hint = "save them by layer, as in numpy.savez('params.npz', conv1=...)"
        raise InputError("holds no arrays", path=path, hint=hint)
    given: dict[int, dict[int, Array]] = {}
    for key, array in arrays.items():
        index, position = _slot(model.net, key, path)
        layer, blobs = model.net.layers[index], given.setdefault(index, {})
        if position in blobs:
            raise InputError(f"gives blob {position} of {layer.label} twice", path=path)
        blobs[position] = _fitted(key, array, layer, position, path)
    empty = NetSource(type(model.check.source.message)(), ())
    stored = model.caffemodel or Caffemodel(path, empty, readable=True)
    is_numbered = any(layer.positions is not None for layer in stored.layers)
    assigned = [_layer(model, index, blobs, path, is_numbered) for index, blobs in given.items()]
    names = {layer.name for layer in assigned}
    # They come last, since of layers that share a blob, the last to be loaded sets it.
    layers = (*(layer for layer in stored.layers if layer.name not in names), *assigned)
    return replace(
        model,
        caffemodel=replace(stored, layers=layers, params_sha256=digest),
        check=replace(model.check, weights=model.check.weights or path),
    ).with_options(model.net.options)


def _arrays(params: Any) -> dict[str, Array]:
    subject = f"`{keyword_of('--params')}`"
    if not isinstance(params, Mapping):
        raise InputError(f"{subject} must be the path of an .npz, or a mapping of arrays by layer")
    try:
        return {str(key): np.asarray(each).astype(np.float32) for key, each in params.items()}
    except (TypeError, ValueError) as error:
        hint = "give each blob its own key: `LAYER` is the first, and `LAYER:1` the second"
        raise InputError(f"{subject} holds something other than arrays", hint=hint) from error


def _digest(arrays: Mapping[str, Array]) -> str:
    digest = hashlib.sha256()
    for key in sorted(arrays):
        digest.update(ascii((key, arrays[key].shape)).encode() + arrays[key].tobytes())
    return digest.hexdigest()


def _slot(net: Net, key: str, path: Path) -> Slot:
    named = net.first_named()
    numbered = None if key in named else _NUMBERED.fullmatch(key)
    name, position = (numbered[1], int(numbered[2])) if numbered else (key, 0)
    if name not in named:
        learners = [layer for layer in net.layers if layer.param_shapes]
        writer = next((layer for layer in learners if name in layer.tops), None)
        hint = f"`{name}` is a blob; did you mean its layer, {writer.label}?" if writer else None
        hint = hint or suggest(name, (layer.name for layer in learners))
        rule = "the key `LAYER` is that layer's first blob, and `LAYER:1` its second"
        message = f"the key `{key}` names no layer of the net"
        raise InputError(message, path=path, hint=f"{hint}; {rule}" if hint else rule)
    layer = net.layers[named[name]]
    if layer.param_shapes is not None and position >= len(layer.param_shapes):
        has = counted(len(layer.param_shapes), "parameter blob")
        message = f"the key `{key}` names no blob: {layer.label} ({layer.type}) has {has}"
        raise InputError(message, path=path)
    return named[name], position


def _fitted(key: str, array: Array, layer: NetLayer, position: int, path: Path) -> Array:
    """Axes of size 1 do not matter, and one number fills a blob, as an assignment in NumPy does."""
    shape: InferredShape = layer.param_shapes[position] if layer.param_shapes else None
    values = as_float32(array)
    if shape and shape.count(None) == 1 and values.ndim:
        others = math.prod(size for size in shape if size is not None)
        shape = replaced(shape, shape.index(None), max(values.size // max(others, 1), 1))
    if not is_known(shape):  # the inputs will tell, and the fit is then checked as a caffemodel's
        if not values.ndim:
            message = f"`{key}` is one number, and the net leaves the size of its blob open"
            raise InputError(message, path=path, hint="give an array of the blob's shape")
        return values
    needed = cast("Shape", shape)
    if not values.ndim:
        return np.full(needed, values)
    has, needs = ([size for size in each if size != 1] for each in (values.shape, needed))
    if has == needs:
        return values.reshape(needed)
    hint = None
    if sorted(has) == sorted(needs):
        hint = "its axes are in another order: transpose it, as the application does"
    elif values.size == math.prod(needed):
        hint = "it has the right number of values: reshape it, as the application does"
    message = (
        f"`{key}` is {shape_text(values.shape)}, but blob {position} of {layer.label} "
        f"is {shape_text(needed)}"
    )
    raise InputError(message, path=path, hint=hint)


def _layer(
    model: LoadedNet, index: int, given: Mapping[int, Array], path: Path, is_numbered: bool
) -> StoredLayer:
    layer = model.net.layers[index]
    count = max(given) + 1 if layer.param_shapes is None else len(layer.param_shapes)
    blobs = []
    for position in range(count):
        values = given[position] if position in given else _kept(model, (index, position))
        if values is None:
            key = f"{layer.name}:{position}" if position else layer.name
            message = f"has no `{key}`, and nothing else gives that blob of {layer.label} values"
            raise InputError(message, path=path, hint="add that key")
        blobs.append(StoredBlob(values.shape, False, values.reshape(-1), 0, has_raw_data=False))
    positions = tuple(range(count)) if is_numbered else None
    return StoredLayer(layer.name, (), (), tuple(blobs), positions)


def _kept(model: LoadedNet, slot: Slot) -> Array | None:
    """A blob that is not assigned stays as it was loaded, or as it starts if that can be meant."""
    net, layer, position = model.net, model.net.layers[slot[0]], slot[1]
    if position < len(loaded := model.weights.get(layer.name, ())):
        return loaded[position]
    stored = model.caffemodel.layers if model.caffemodel else ()
    if any(each.name == layer.name and each.blobs for each in stored):
        return None  # trained values that do not fit, for which start values are no substitute
    if not layer.param_shapes or not is_known(layer.param_shapes[position]):
        return None
    is_bias = layer.known_kind.param_roles[position : position + 1] == (ParamRole.BIAS,)
    if not (is_bias or layer.message.blobs or stated_filler(net, slot) is not None):
        return None
    try:
        return initial_values(net, slot)
    except Unsupported:
        return None
