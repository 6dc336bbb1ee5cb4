"""HDF5 stores a shared blob only under the layer that owns it. This restores the other copies."""

from dataclasses import replace
from itertools import takewhile
from typing import cast

from caffe_conformance.files.caffemodel.blobs import StoredBlob
from caffe_conformance.files.caffemodel.decoding import StoredLayer
from caffe_conformance.net.layers.sizes import is_known
from caffe_conformance.net.model import Net, Slot
from caffe_conformance.spec.contract import Shape


def with_shared_blobs(
    net: Net, pairs: list[tuple[int, StoredLayer]]
) -> list[tuple[int, StoredLayer]]:
    """`pairs` has each stored layer, after the index of the net's layer that takes it."""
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
