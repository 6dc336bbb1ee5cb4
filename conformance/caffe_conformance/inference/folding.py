"""Folding BatchNorm, Scale and their like into the convolution or InnerProduct before them."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from caffe_conformance.files.editing import with_layers
from caffe_conformance.files.source import LayerSource, Message
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Write, readers_by_write
from caffe_conformance.net.layers.affine import Affine, AffineCall
from caffe_conformance.net.layers.geometry import canonical_axis
from caffe_conformance.net.layers.layer_type import WEIGHTS_AND_BIAS
from caffe_conformance.net.model import NetLayer, Slot
from caffe_conformance.spec.contract import Array, Shape

_DENSE = "inner_product_param"
_HOST_BLOCKS = ("convolution_param", _DENSE)


@dataclass(frozen=True, eq=False)
class Folding:
    model: LoadedNet  # it has only the layers of the net's phase
    # By the name of a convolution or InnerProduct: the layers that it took in, in order.
    absorbed: Mapping[str, tuple[str, ...]]
    # By name, the layers of a foldable type that stay. A reason is a clause, as after "since".
    left: Mapping[str, str]


def fold_batch_norm(model: LoadedNet, kept: Collection[str] = ()) -> Folding:
    """The net with the same results and fewer layers. Its shapes and weights must be known.

    The net's outputs, and the blobs named in `kept`, keep their names and last values.
    """
    folder, layers = _Folder(model, kept), model.net.layers
    chains: dict[int, _Chain] = {}  # by the last layer of each
    left = {}
    for index, layer in enumerate(layers):
        if layer.kind and layer.kind.channel_affine and len(layer.bottoms) == 1:
            before = cast("Slot", layer.feeds[0])[0]
            chain = folder.extended(chains.get(before) or _Chain((before,), Affine()), index)
            if isinstance(chain, str):
                left[layer.name] = chain
            else:
                chains.pop(before, None)
                chains[index] = chain
    names = ([layers[index].name for index in chain.layers] for chain in chains.values())
    absorbed = {host: tuple(others) for host, *others in names}
    return Folding(folder.applied(list(chains.values())), absorbed, left)


class _Chain(NamedTuple):
    layers: tuple[int, ...]  # the host, then those that it takes in
    affine: Affine  # what the latter do together


@dataclass(frozen=True, eq=False)
class _Folder:
    model: LoadedNet
    kept: Collection[str]

    def extended(self, chain: _Chain, index: int) -> _Chain | str:
        """The chain with this layer at its end, or the reason why it cannot go there."""
        layer, host = self._layers[index], self._layers[chain.layers[0]]
        before = self._layers[chain.layers[-1]]
        if not _can_absorb(host):
            return f"it follows {before.label} ({before.type}), which cannot take it in"
        blob = before.tops[0]
        readers = self._readers[Write(chain.layers[-1], 0)]
        if others := [self._layers[each] for each in readers if each != index]:
            return f"{others[0].label} also reads `{blob}`"
        if blob in self.kept and layer.tops[0] != blob:
            return f"`{blob}` is an output"
        if any(any(each.source.message.loss_weight) for each in (before, layer) if each.source):
            return "a `loss_weight` counts its bottom or its top"
        involved = (*chain.layers, index)
        for each in (*involved, *self._sharers(involved)):
            if self._name_counts[self._layers[each].name] > 1:
                return f"{self._layers[each].label} has no name to itself for its weights"
        if (affine := self._affine(index)) is None:
            return "it does not apply one stored factor and offset to each channel"
        with np.errstate(all="ignore"):
            longer = _Chain(involved, chain.affine.then(affine))
        if not all(np.isfinite(each).all() for each in self._parameters(longer)):
            return "the folded weights would not be finite"
        return longer

    def applied(self, chains: Sequence[_Chain]) -> LoadedNet:
        layers, weights = self._layers, dict(self.model.weights)
        sources = {index: layer.source for index, layer in enumerate(layers) if layer.source}
        involved = [index for chain in chains for index in chain.layers]
        # A shared blob may lose the layer that brought its values.
        weights |= {layers[i].name: self.model.parameters(i) for i in self._sharers(involved)}
        for chain in chains:
            host, *others = chain.layers
            weights[layers[host].name] = params = self._parameters(chain)
            sources[host] = _as_host(layers[host], layers[others[-1]].tops[0], len(params) > 1)
            for index in others:
                del sources[index]
                weights.pop(layers[index].name, None)
        source = with_layers(self.model.check.source, sources.values())
        return self.model.with_weights(weights).with_source(source)

    @property
    def _layers(self) -> Sequence[NetLayer]:
        return self.model.net.layers

    @cached_property
    def _readers(self) -> Mapping[Write, Sequence[int]]:
        return readers_by_write(layer.feeds if layer.source else () for layer in self._layers)

    @cached_property
    def _name_counts(self) -> Counter[str]:
        return Counter(layer.name for layer in self._layers)

    @cached_property
    def _users(self) -> Mapping[Slot, Sequence[int]]:
        """By the blob that owns a parameter's memory, the layers that use it."""
        users: dict[Slot, list[int]] = {}
        for index in range(len(self._layers)):
            for owner in self._owners(index):
                users.setdefault(owner, []).append(index)
        return users

    def _owners(self, index: int) -> Iterator[Slot]:
        count = len(self._layers[index].param_shapes or ())
        return (self.model.net.owner_of((index, position)) for position in range(count))

    def _sharers(self, indices: Collection[int]) -> list[int]:
        """The other layers that use a parameter of these."""
        users = {user for i in indices for owner in self._owners(i) for user in self._users[owner]}
        return sorted(users.difference(indices))

    def _affine(self, index: int) -> Affine | None:
        layer = self._layers[index]
        rule, shape = layer.known_kind.channel_affine, cast("Shape", layer.bottom_shapes[0])
        if rule is None or layer.top_shapes != (shape,):
            return None
        params = [each.astype(np.float64) for each in self.model.parameters(index)]
        with np.errstate(all="ignore"):
            affine = rule(AffineCall(layer.message, layer.phase, len(shape), params))
        return affine and Affine(*map(np.ravel, affine))

    def _parameters(self, chain: _Chain) -> list[Array]:
        """The host's weights, and its bias unless it has none and needs none."""
        host = self._layers[chain.layers[0]]
        weights, *bias = self.model.parameters(chain.layers[0])
        channels = cast("Shape", host.top_shapes[0])[1]
        with np.errstate(all="ignore"):
            factor, offset = Affine(np.ones(channels), *bias).then(chain.affine)
            params = [_scaled(host, weights, factor.astype(np.float32))]
            return [*params, offset.astype(np.float32)] if bias or offset.any() else params


def _can_absorb(layer: NetLayer) -> bool:
    """Whether each channel of its one top has weights and a bias of its own."""
    kind = layer.kind
    if not (kind and kind.is_linear and kind.param_roles == WEIGHTS_AND_BIAS):
        return False
    if kind.blocks[0] not in _HOST_BLOCKS or len(layer.tops) != 1 or len(layer.bottoms) != 1:
        return False
    axis = canonical_axis(_settings(layer).axis, len(cast("Shape", layer.bottom_shapes[0])))
    return axis == 1 and layer.tops[0] != layer.message.bottom[0]


def _settings(layer: NetLayer) -> Message:
    return getattr(layer.message, layer.known_kind.blocks[0])


def _scaled(host: NetLayer, weights: Array, factors: Array) -> Array:
    """The weights, with those of each output channel multiplied by its factor."""
    kind, settings = host.known_kind, _settings(host)
    if kind.is_transposed:  # by group: input channel, output channel, kernel
        grouped = weights.reshape(settings.group, -1, weights.shape[1], weights[0, 0].size)
        scaled = grouped * factors.reshape(settings.group, 1, -1, 1)
    elif kind.blocks[0] == _DENSE and settings.transpose:
        scaled = weights * factors
    else:
        scaled = weights.reshape(len(factors), -1) * factors[:, None]
    return np.asarray(scaled).reshape(weights.shape)


def _as_host(layer: NetLayer, top: str, has_bias: bool) -> LayerSource:
    """With another top, and with parameters that are its own and come from the weights."""
    source = cast("LayerSource", layer.source)
    message = deepcopy(source.message)
    message.top[:] = [top]
    message.ClearField("blobs")
    for entry in message.param:
        entry.ClearField("name")
    if has_bias and not _settings(layer).bias_term:
        getattr(message, layer.known_kind.blocks[0]).bias_term = True
    return replace(source, message=message)
