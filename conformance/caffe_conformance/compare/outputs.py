"""Which values a port owes, and which of its blobs stand for them."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import cast

from caffe_conformance.inference.engine.inputs import is_source
from caffe_conformance.inference.engine.outputs import inference_outputs, is_evaluation
from caffe_conformance.net.dataflow import Lineage, Write
from caffe_conformance.net.model import Net
from caffe_conformance.spec.blob_names import in_place_name
from caffe_conformance.spec.contract import Blobs, Shape


def owed_writes(net: Net, lineage: Lineage, selected: Sequence[str] = ()) -> tuple[Write, ...]:
    """The last values of the selected blobs, or else of the outputs of inference."""
    last = {
        top: Write(i, n) for i, each in enumerate(net.layers) for n, top in enumerate(each.tops)
    }
    names = selected or inference_outputs(net) or net.outputs
    owed = list(dict.fromkeys(_before_splits(lineage, last[name]) for name in names))
    if selected:
        return tuple(owed)
    # A net that computes nothing but a loss owes that loss.
    return tuple(sorted([w for w in owed if not is_source(net.layers[w.layer])] or owed))


def is_scored(lineage: Lineage, write: Write) -> bool:
    """Whether a loss or a metric reads the value."""
    return any(
        is_evaluation(layer.known_kind)
        and write in (_before_splits(lineage, w) for w in lineage.reads[index])
        for index, layer in enumerate(lineage.layers)
    )


def pair_by_name(
    lineage: Lineage,
    starts: Mapping[str, Write],
    port_names: Mapping[str, str],
    blob_name_first: bool,
    owed: Sequence[Write],
    offered: Collection[str],
) -> Iterator[tuple[str, Write]]:
    """A port that names tensors after layers has an in-place output under the last layer's name."""
    for write in owed:
        layer_name = lineage.layers[write.layer].name
        names = [lineage.blob(write)]
        if starts.get(layer_name) == write:
            names.insert(1 if blob_name_first else 0, layer_name)
        if starts.get(joined := in_place_name(lineage.blob(write), layer_name)) == write:
            names.insert(0, joined)
        if found := [port_names[name] for name in names if port_names.get(name) in offered]:
            yield found[0], write


def pair_by_size(
    lineage: Lineage, owed: Sequence[Write], blobs: Blobs
) -> Iterator[tuple[str, Write]]:
    """Pairs an output with a blob if no other output and no other blob has as many values."""
    shapes = {w: cast("Shape", lineage.layers[w.layer].top_shapes[w.top]) for w in owed}
    sizes = [math.prod(shape) for shape in shapes.values()]
    for write, size in zip(shapes, sizes, strict=True):
        names = [name for name, blob in blobs.items() if blob.size == size]
        if len(names) == sizes.count(size) == 1:
            yield names[0], write


def _before_splits(lineage: Lineage, write: Write) -> Write:
    while lineage.layers[write.layer].source is None:
        write = lineage.reads[write.layer][0]
    return write
