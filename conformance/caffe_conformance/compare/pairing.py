"""Which of the net's values each of a port's blobs may stand for.

A name does not settle it. After `conv1` and an in-place `relu1`, Caffe's `conv1` holds the
rectified values, a converter's may hold those before, and a runtime that fuses layers may keep
under one name what a later layer made.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from caffe_conformance.net.dataflow import Lineage, Write
from caffe_conformance.spec.contract import Array, Blobs

# What runtimes fold into the layer before.
_FUSED_TYPES = frozenset(
    {
        *("BatchNorm", "Bias", "Dropout", "Eltwise", "Power", "Scale"),
        *("AbsVal", "BNLL", "Clip", "ELU", "PReLU", "ReLU", "Sigmoid", "Swish", "TanH"),
    }
)


@dataclass(frozen=True, eq=False)
class Pair:
    port_name: str
    values: Array
    candidates: tuple[Write, ...]  # in the net's order
    home: Write  # the candidate that the name most likely means


def first_writes(lineage: Lineage) -> dict[str, Write]:
    """Where each name that a port may use begins: a blob's, or failing that a layer's."""
    writes = list(lineage.declared_writes())[::-1]
    by_layer = {lineage.layers[write.layer].name: write for write in writes}
    return by_layer | {lineage.blob(write): write for write in writes}


def pair_up(lineage: Lineage, blobs: Blobs, port_names: Mapping[str, str]) -> tuple[Pair, ...]:
    """`port_names` gives the port's name for those of the net's names that differ."""
    starts = first_writes(lineage)
    taken = set(port_names.values())
    names = {name: name for name in starts if name not in taken} | dict(port_names)
    present = {name: port_name for name, port_name in names.items() if port_name in blobs}
    shown = {starts[name]: blobs[port_name] for name, port_name in present.items()}
    return tuple(
        _pair(lineage, name, starts[name], port_name, blobs[port_name], shown)
        for name, port_name in present.items()
    )


def _pair(
    lineage: Lineage,
    name: str,
    start: Write,
    port_name: str,
    values: Array,
    shown: Mapping[Write, Array],
) -> Pair:
    candidates, home, current, names_layers = [start], start, start, False
    while later := _absorbed_next(lineage, current):
        current, same_blob = later, lineage.blob(later) == name
        # A port that shows a later step under its own name means the first step by this one.
        names_layers |= later in shown
        if later not in shown or np.array_equal(shown[later], values):
            candidates.append(later)
        elif not same_blob:
            break
        if same_blob and not names_layers:
            home = later
    # Nothing reads a net's output, so nothing else would show a step missing at its end.
    is_output = home not in lineage.readers
    return Pair(port_name, values, (home,) if is_output else tuple(candidates), home)


def _absorbed_next(lineage: Lineage, write: Write) -> Write | None:
    """The next value, if its layer works in place or is of a kind that gets fused."""
    for index in lineage.readers.get(write, ()):
        layer = lineage.layers[index]
        if lineage.blob(write) in layer.tops:
            return Write(index, layer.tops.index(lineage.blob(write)))
        if layer.type in _FUSED_TYPES:
            return Write(index, 0)
    return None
