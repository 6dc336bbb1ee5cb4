"""Taking Dropout out of a net. In the TEST phase it copies its bottom, or in one fork scales it."""

from collections import Counter
from collections.abc import Collection, Iterator
from copy import deepcopy
from dataclasses import replace
from typing import cast

import numpy as np

from caffe_conformance.export.rewriting.changes import Change, ChangeKind
from caffe_conformance.files.editing import new_layer, with_layers
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.inference.engine.inputs import is_source
from caffe_conformance.inference.engine.plan import memory_owners
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Write, readers_by_write
from caffe_conformance.net.model import Net, Slot
from caffe_conformance.net.weights.coverage import listed_layers
from caffe_conformance.spec.contract import Shape


def without_dropout(model: LoadedNet, outputs: Collection[str]) -> tuple[NetSource, list[Change]]:
    """The inputs and the `outputs` keep their names, and every blob that remains its last value."""
    net, source = model.net, model.check.source
    merger = _Merger(net, outputs)
    layers, removed, changes = [], [], []
    for index, layer in enumerate(net.layers):
        if layer.source is None:
            continue
        if "dropout_param" not in layer.known_kind.blocks:
            layers.append(layer.source)
            continue
        factor = _factor(model, index)
        if factor == 1 and merger.merges(index):
            removed.append(layer.name)
            continue
        wiring = {"name": layer.name, "bottom": layer.message.bottom, "top": layer.tops}
        layers.append(new_layer(source, type="Power", power_param={"scale": factor}, **wiring))
        why = "its top needs a blob of its own" if factor == 1 else f"it multiplies by {factor:g}"
        message = f"{layer.label} ({layer.type}) by a Power layer, since {why}"
        changes.append(Change(ChangeKind.REPLACED, message, [layer.name]))
    if removed:
        message = f"the Dropout {listed_layers(removed)}"
        changes.insert(0, Change(ChangeKind.REMOVED, message, removed))
    return with_layers(source, map(merger.rewired, layers)), [*changes, *merger.changes()]


def _factor(model: LoadedNet, index: int) -> float:
    ones = np.ones(cast("Shape", model.net.layers[index].bottom_shapes[0]), np.float32)
    return float(np.max(model.run_layer(index, [ones])[0], initial=0))


class _Merger:
    """Gives a copy's bottom and top one name, wherever no reader could tell."""

    def __init__(self, net: Net, outputs: Collection[str]) -> None:
        self._net, self._owners = net, memory_owners(net)
        inputs = (top for layer in net.layers if is_source(layer) for top in layer.tops)
        self._fixed = {*outputs, *inputs}
        self._names: dict[str, str] = {}
        self._readers = readers_by_write(x.feeds if x.source else () for x in net.layers)
        self._sharers = Counter(self._owners.values())
        self._last_change = {
            self._owners[top]: index
            for index, layer in enumerate(net.layers)
            if not layer.known_kind.shares_memory
            for top in layer.tops
        }
        self._last_write = {top: i for i, layer in enumerate(net.layers) for top in layer.tops}
        self._shared: set[str] = set()  # names that stand for several of the net's blobs

    def merges(self, index: int) -> bool:
        layer = self._net.layers[index]
        own, top = layer.message.bottom[0], layer.tops[0]
        if own == top:
            return True
        bottom = self._name(own)
        if self._is_settled(own, index) and self._is_settled(top, index):
            old, new = (bottom, top) if top in self._fixed else (top, bottom)
        elif self._is_only_reader(index) and bottom not in self._shared:
            old, new = bottom, top  # later layers change the value, so it is no longer the bottom's
        else:
            return False
        if old in self._fixed:
            return False
        self._names[old] = new
        self._shared.add(new)
        return True

    def rewired(self, layer: LayerSource) -> LayerSource:
        message = deepcopy(layer.message)
        for names in (message.bottom, message.top):
            names[:] = list(map(self._name, names))
        return replace(layer, message=message)

    def changes(self) -> Iterator[Change]:
        for old in self._names:
            yield Change(ChangeKind.RENAMED, f"the blob `{old}` is now `{self._name(old)}`")

    def _name(self, blob: str) -> str:
        while blob in self._names:
            blob = self._names[blob]
        return blob

    def _is_settled(self, blob: str, index: int) -> bool:
        return max(self._last_change.get(self._owners[blob], 0), self._last_write[blob]) <= index

    def _is_only_reader(self, index: int) -> bool:
        layer = self._net.layers[index]
        readers = self._readers[Write(*cast("Slot", layer.feeds[0]))]
        return len(readers) == 1 and self._sharers[self._owners[layer.bottoms[0]]] == 1
