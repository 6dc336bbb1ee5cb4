"""Which values a port owes, and which of its blobs stand for them."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import cast

from caffe_conformance.net.dataflow import Lineage, Write
from caffe_conformance.net.model import Layer, Net
from caffe_conformance.runtime.inputs import is_source
from caffe_conformance.spec.contract import Blobs, Shape

# Like losses, these score a net's result, and runtimes for inference leave them out.
_METRICS = frozenset({"Accuracy", "DetectionEvaluate"})


def owed_writes(net: Net, lineage: Lineage, selected: Sequence[str] = ()) -> tuple[Write, ...]:
    """The net's outputs, with what a loss or a metric reads in place of its own result."""
    last = {
        top: Write(i, n) for i, each in enumerate(net.layers) for n, top in enumerate(each.tops)
    }
    outputs = [_before_splits(lineage, last[name]) for name in selected or net.outputs]
    if selected:
        return tuple(dict.fromkeys(outputs))
    from_inputs = _copies_of_inputs(lineage)
    owed = [write for write in outputs if not _scores(net.layers[write.layer])]
    owed = [write for write in owed if not is_source(net.layers[write.layer])]
    for index, layer in enumerate(net.layers):
        if _scores(layer):
            read = (_before_splits(lineage, write) for write in lineage.reads[index])
            owed += (w for w in read if w not in from_inputs and not _scores(net.layers[w.layer]))
    # A net that computes nothing but a loss owes that loss.
    computed = [write for write in outputs if not is_source(net.layers[write.layer])]
    return tuple(sorted(set(owed or computed or outputs)))


def is_scored(lineage: Lineage, write: Write) -> bool:
    """Whether a loss or a metric reads the value."""
    return any(
        _scores(layer) and write in (_before_splits(lineage, w) for w in lineage.reads[index])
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


def _scores(layer: Layer) -> bool:
    return layer.known_kind.is_loss or layer.type in _METRICS


def _before_splits(lineage: Lineage, write: Write) -> Write:
    while lineage.layers[write.layer].source is None:
        write = lineage.reads[write.layer][0]
    return write


def _copies_of_inputs(lineage: Lineage) -> set[Write]:
    """Such as labels that are only reshaped on their way to a loss."""
    copies: set[Write] = set()
    for index, layer in enumerate(lineage.layers):
        reads = lineage.reads[index]
        if not reads or (layer.known_kind.copies_values and copies.issuperset(reads)):
            copies.update(Write(index, top) for top in range(len(layer.tops)))
    return copies
