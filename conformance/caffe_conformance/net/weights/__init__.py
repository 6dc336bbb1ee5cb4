"""Copying a caffemodel into a net, as `Net::CopyTrainedLayersFrom` does."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import cast

import numpy as np

from caffe_conformance.files.caffemodel import Caffemodel
from caffe_conformance.files.caffemodel.blobs import StoredBlob, as_float32
from caffe_conformance.files.caffemodel.decoding import StoredLayer
from caffe_conformance.net.layers.sizes import is_known
from caffe_conformance.net.model import Net, NetLayer, Slot
from caffe_conformance.net.weights.coverage import coverage_findings, listed_layers
from caffe_conformance.net.weights.mismatch import (
    MismatchCause,
    comparable,
    count_cause,
    fits,
    shape_cause,
)
from caffe_conformance.net.weights.values import value_findings
from caffe_conformance.spec.contract import Array, Shape, Weights
from caffe_conformance.spec.findings.codes import weights as codes
from caffe_conformance.spec.findings.finding import Code, Finding
from caffe_conformance.spec.limits import MOST_AXES
from caffe_conformance.spec.text import counted, shape_text

_RAW_DATA = MismatchCause(
    "NVCaffe and OpenCV's `shrinkCaffeModel` keep values in `raw_data`, which other dialects skip",
    "read it with the extension `+nvcaffe-bn`, or save it again from NVCaffe with "
    "`store_blobs_in_old_format: true` in the solver",
)


@dataclass(frozen=True, eq=False)
class LoadedWeights:
    arrays: Weights  # float32 and read-only, for the layers that the file fills
    findings: tuple[Finding, ...]
    ok: bool | None  # would Caffe load them? None when the files cannot tell


def fit_weights(net: Net, model: Caffemodel) -> LoadedWeights:
    if not (model.readable and model.layers and net.layers):
        findings = tuple(_with_affected_layers(finding, net) for finding in model.source.findings)
        return LoadedWeights({}, findings, model.readable)
    first_named = net.first_named()
    pairs = [(first_named[one.name], one) for one in model.layers if one.name in first_named]
    pairs = [(i, _as_loaded(net.layers[i], one)) for i, one in _with_shared_blobs(net, pairs)]
    errors, refused = _mismatches(net, pairs)
    arrays = _arrays(net, [pair for pair in pairs if pair[0] not in refused])
    matched = {index for index, _ in pairs}
    unfilled = [
        layer
        for index, layer in enumerate(net.layers)
        if layer.param_shapes and not (index in matched or index in arrays or layer.message.blobs)
    ]
    filled = [(net.layers[index], blobs) for index, blobs in arrays.items()]
    findings = (
        *model.source.findings,
        *errors,
        *coverage_findings(net, model, unfilled),
        *value_findings(filled),
    )
    certain = all(_has_known_params(net.layers[index]) for index in matched)
    named = {layer.name: blobs for layer, blobs in reversed(filled)}
    return LoadedWeights(named, findings, False if errors else certain or None)


def _as_loaded(layer: NetLayer, stored: StoredLayer) -> StoredLayer:
    """Where the fork loads loosely: in the layer's shapes, and with zeros for a last blob."""
    if not (layer.kind and layer.kind.loads_loosely and _has_known_params(layer)):
        return stored
    shapes, blobs = cast("tuple[Shape, ...]", layer.param_shapes), list(stored.blobs)
    if blobs and len(blobs) == len(shapes) - 1:
        zeros = np.broadcast_to(np.float32(0), math.prod(shapes[-1]))
        blobs.append(replace(blobs[0], shape=shapes[-1], values=zeros, gradient_count=0))
    for index, (blob, shape) in enumerate(zip(blobs, shapes, strict=False)):
        if math.prod(blob.shape) == math.prod(shape):
            blobs[index] = replace(blob, shape=shape, legacy=False)
    return replace(stored, blobs=tuple(blobs))


def _with_affected_layers(finding: Finding, net: Net) -> Finding:
    """An empty file gets one warning, which speaks for every layer that it leaves unfilled."""
    names = [layer.name for layer in net.layers if layer.param_shapes]
    if finding.code is not codes.NO_WEIGHTS or not names:
        return finding
    return replace(finding, message=f"{finding.message}, in {listed_layers(names)}", layer=names[0])


def _mismatches(
    net: Net, pairs: Sequence[tuple[int, StoredLayer]]
) -> tuple[list[Finding], set[int]]:
    """The errors, less those that only follow from an earlier one, and every layer refused."""
    stored_by_index = defaultdict(list)
    for index, stored in pairs:
        stored_by_index[index].append(stored)
    errors, refused, changed_blobs = [], set(), set[str]()
    for index, layer in enumerate(net.layers):
        downstream = bool(changed_blobs.intersection(layer.bottoms))
        mismatch = next(
            filter(None, (_mismatch(layer, one) for one in stored_by_index[index])), None
        )
        if mismatch:
            code, message, cause = mismatch
            refused.add(index)
            if not (downstream and cause.from_input):
                errors.append(_finding(code, layer, message, cause))
        if (mismatch and mismatch[0] is codes.SHAPE_MISMATCH) or (
            downstream and not layer.param_shapes
        ):
            changed_blobs.update(layer.tops)
    # One cause for the whole file needs saying once.
    raw = [error for error in errors if error.help == _RAW_DATA.fix]
    return [error for error in errors if error.help != _RAW_DATA.fix or error is raw[0]], refused


def _mismatch(layer: NetLayer, stored: StoredLayer) -> tuple[Code, str, MismatchCause] | None:
    shapes = layer.param_shapes
    if shapes is not None and len(shapes) != len(stored.blobs):
        message = (
            f"`{layer.name}` has {counted(len(shapes), 'parameter blob')}, but the caffemodel "
            f"stores {len(stored.blobs)} for it"
        )
        cause = count_cause(layer, len(shapes), len(stored.blobs))
        return codes.BLOB_COUNT_MISMATCH, message, cause
    for index, blob in enumerate(stored.blobs):
        shape = shapes[index] if shapes else None
        subject = f"blob {index} of `{layer.name}`"
        if shape is not None and not fits(blob, shape):
            theirs = shape_text(comparable(blob, len(shape)))
            message = f"{subject} is {shape_text(shape)} in the net, but {theirs} in the caffemodel"
            return codes.SHAPE_MISMATCH, message, shape_cause(layer, index, shape, blob)
        if problem := _value_problem(blob):
            cause = MismatchCause("", "export the weights again, with the Caffe that trained them")
            message = f"the stored {subject} {problem}"
            return codes.VALUE_COUNT_MISMATCH, message, _RAW_DATA if blob.has_raw_data else cause
    return None


def _value_problem(blob: StoredBlob) -> str | None:
    if len(blob.shape) > MOST_AXES or min(blob.shape, default=0) < 0:
        return "has a shape that no blob can have"
    count = math.prod(blob.shape)
    if blob.values.size != count or not count:
        return f"is {shape_text(blob.shape)}, but has {counted(blob.values.size, 'value')}"
    if blob.gradient_count not in (0, count):
        return f"is {shape_text(blob.shape)}, but has {counted(blob.gradient_count, 'gradient')}"
    return None


def _arrays(net: Net, pairs: Sequence[tuple[int, StoredLayer]]) -> Mapping[int, list[Array]]:
    """By layer index. A shared blob has one home, which the last layer to be copied fills."""
    homes = {
        net.owner_of((index, position)): as_float32(blob.values).reshape(blob.shape)
        for index, stored in pairs
        for position, blob in enumerate(stored.blobs)
    }
    stored_counts = {index: len(stored.blobs) for index, stored in pairs}
    arrays = {}
    for index, layer in enumerate(net.layers):
        shapes = layer.param_shapes or (None,) * stored_counts.get(index, 0)
        keys = [net.owner_of((index, position)) for position in range(len(shapes))]
        if keys and all(key in homes for key in keys):
            arrays[index] = [_shaped(homes[key], shapes[at]) for at, key in enumerate(keys)]
    return arrays


def _shaped(blob: Array, shape: Sequence[int | None] | None) -> Array:
    if shape is None:
        return blob
    sizes = [size for size in shape if size is not None]
    if len(sizes) < len(shape):
        sizes = list(blob.shape[-len(shape) :])
    return blob.reshape(sizes) if math.prod(sizes) == blob.size else blob


def _has_known_params(layer: NetLayer) -> bool:
    shapes = layer.param_shapes
    return shapes is not None and all(map(is_known, shapes))


def _finding(code: Code, layer: NetLayer, message: str, cause: MismatchCause) -> Finding:
    span = layer.source.span_of(cause.field) if layer.source else None
    return Finding(code, ": ".join(filter(None, (message, cause.why))), cause.fix, layer.name, span)


def _with_shared_blobs(
    net: Net, pairs: list[tuple[int, StoredLayer]]
) -> list[tuple[int, StoredLayer]]:
    """HDF5 stores a shared blob only under the layer that owns it. This restores the other copies.

    `pairs` has each stored layer, after the index of the net's layer that takes it.
    """
    if all(stored.positions is None for _, stored in pairs):
        return pairs
    # Where several layers store one blob, the last to be loaded wins.
    by_owner = {
        net.owner_of((index, position)): blob
        for index, stored in pairs
        for position, blob in _by_position(stored).items()
    }
    return [(index, _completed(net, index, stored, by_owner)) for index, stored in pairs]


def _by_position(stored: StoredLayer) -> dict[int, StoredBlob]:
    return dict(zip(stored.positions or (), stored.blobs, strict=True))


def _completed(
    net: Net, index: int, stored: StoredLayer, by_owner: dict[Slot, StoredBlob]
) -> StoredLayer:
    layer, blobs = net.layers[index], _by_position(stored)
    for position, shape in enumerate(layer.param_shapes or ()):
        if position not in blobs and (blob := by_owner.get(net.owner_of((index, position)))):
            # Under `share_mode: PERMISSIVE` the layers may give the blob different shapes.
            blobs[position] = replace(blob, shape=cast("Shape", shape)) if is_known(shape) else blob
    # Caffe refuses a gap in the numbers, and a short list is reported as such.
    present = takewhile(blobs.__contains__, range(len(blobs)))
    return replace(stored, blobs=tuple(blobs[position] for position in present))
