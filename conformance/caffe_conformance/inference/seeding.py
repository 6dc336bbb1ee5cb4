"""Seeded inputs and weights, so that a prototxt alone can be run."""

import math
import zlib
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias, cast

import numpy as np
from numpy.random import Generator

from caffe_conformance.inference.model import CannotRun, Model
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.net.model import Layer
from caffe_conformance.runtime.inputs import as_blobs
from caffe_conformance.runtime.memory import require_memory
from caffe_conformance.spec.contract import Array, Blobs, Shape, Weights

_Draw: TypeAlias = Callable[[Generator, Shape], Array]

# Layers that hand their bottom's values on unchanged.
_CARRIERS = frozenset({"Concat", "Flatten", "Reshape", "Slice", "Split", "Tile"})
# Layers whose top is linear in their parameters, so that scaling one scales the other.
_LINEAR = frozenset({"Convolution", "Deconvolution", "InnerProduct"})
# Stored statistics are divided by this. It is not 1, so that a port must read it.
_BATCH_NORM_FACTOR = 2.0


def _normal(deviation: float) -> _Draw:
    return lambda random, shape: deviation * random.standard_normal(shape, dtype=np.float32)


def _uniform(low: float, high: float) -> _Draw:
    return lambda random, shape: random.uniform(low, high, shape)


def _below(limit: int) -> _Draw:
    return lambda random, shape: random.integers(max(limit, 1), size=shape)


def _bottom(layer: Layer, index: int = 0) -> Shape:
    return cast(Shape, layer.bottom_shapes[index])


def _labels(layer: Layer) -> _Draw:
    return _below(math.prod(_bottom(layer)) // max(math.prod(_bottom(layer, 1)), 1))


# What an input must hold to be a valid bottom, by its reader's type and the bottom's position.
_INPUT_DRAWS: Mapping[tuple[str, int], Callable[[Layer], _Draw]] = {
    ("Accuracy", 1): _labels,
    ("BatchReindex", 1): lambda layer: _below(_bottom(layer)[0]),
    ("ContrastiveLoss", 2): lambda _: _below(2),
    ("Embed", 0): lambda layer: _below(layer.message.embed_param.input_dim),
    ("Filter", 1): lambda _: _below(2),
    ("HingeLoss", 1): _labels,
    ("InfogainLoss", 1): _labels,
    ("Log", 0): lambda _: _uniform(0.5, 2),
    ("LSTM", 1): lambda _: _below(2),
    ("MultinomialLogisticLoss", 0): lambda _: _uniform(0.05, 1),
    ("MultinomialLogisticLoss", 1): _labels,
    ("Power", 0): lambda layer: (
        _normal(1) if layer.message.power_param.power.is_integer() else _uniform(0.5, 2)
    ),
    ("RNN", 1): lambda _: _below(2),
    ("SigmoidCrossEntropyLoss", 1): lambda _: _below(2),
    ("SoftmaxWithLoss", 1): _labels,
}
_PARAMETER_DRAWS: Mapping[str, tuple[_Draw, ...]] = {
    "BatchNorm": (
        _normal(0.1 * _BATCH_NORM_FACTOR),
        _uniform(0.5 * _BATCH_NORM_FACTOR, 1.5 * _BATCH_NORM_FACTOR),
        _uniform(_BATCH_NORM_FACTOR, _BATCH_NORM_FACTOR),
    ),
    "Embed": (_normal(1), _normal(0.1)),
    "PReLU": (_uniform(0.05, 0.45),),
    "Scale": (_uniform(0.5, 1.5), _normal(0.1)),
}


def seeded(model: Model, inputs: Blobs, seed: int) -> tuple[Model, Blobs]:
    """The model reshaped to its inputs. Inputs are drawn if none is given, and so are weights."""
    inputs, drawn = as_blobs(inputs), []
    if not inputs and model.inputs:
        if not model.net.ok:
            raise CannotRun(model.check)
        require_memory(model.net)
        inputs = seeded_inputs(lineage_of(model.net.layers), model.inputs, seed)
        drawn.append("inputs")
    model = model.for_inputs(inputs)
    if model.check.weights is None and (weights := seeded_weights(model, inputs, seed)):
        model = model.with_weights(weights)
        drawn.append("weights")
    return replace(model, seed=seed if drawn else None, seeded=tuple(drawn)), inputs


def seeded_inputs(lineage: Lineage, names: Container[str], seed: int) -> dict[str, Array]:
    """Standard normal values, unless a reader needs labels, indices or positive numbers."""
    inputs = {}
    for write in lineage.declared_writes():
        if (name := lineage.blob(write)) in names and name not in inputs:
            shape = cast(Shape, lineage.layers[write.layer].top_shapes[write.top])
            draw = next(_required_draws(lineage, write), _normal(1))
            inputs[name] = np.asarray(draw(_generator(seed, "input", name), shape), np.float32)
    return inputs


def seeded_weights(model: Model, inputs: Blobs, seed: int) -> Weights:
    """Weights under which each linear layer's top has a root mean square near 1.

    Drawing by fan-in is not enough: residual sums double the variance in every block.
    """
    drawn: dict[int, list[Array]] = {}
    net, shared = model.net, set()
    for index, layer in enumerate(net.layers):
        if layer.param_shapes and not layer.message.blobs:
            drawn[index] = _parameters(layer, _generator(seed, "weights", layer.name))
            for position, owner in enumerate(layer.shared_params):
                if owner and owner[0] in drawn:
                    shape = drawn[index][position].shape
                    drawn[index][position] = drawn[owner[0]][owner[1]].reshape(shape)
                    shared |= {index, owner[0]}
    # As in a caffemodel, weights go to the first layer of their name.
    weights = {net.layers[index].name: drawn[index] for index in reversed(drawn)}
    adjustable = {
        index
        for index in drawn.keys() - shared
        if net.layers[index].type in _LINEAR and len(net.layers[index].tops) == 1
    }
    if adjustable:
        for write, values in model.with_weights(weights).written_values(inputs):
            if write.layer in adjustable:
                factor = _levelling_factor(values)
                for array in (values, *drawn[write.layer]):
                    np.multiply(array, factor, out=array)
    return dict(reversed(weights.items()))


def _required_draws(lineage: Lineage, start: Write) -> Iterator[_Draw]:
    waiting, visited = [start], set()
    while waiting:
        write = waiting.pop()
        for index in lineage.readers.get(write, ()):
            layer = lineage.layers[index]
            if rule := _INPUT_DRAWS.get((layer.type, lineage.reads[index].index(write))):
                yield rule(layer)
            elif layer.type in _CARRIERS and index not in visited:
                visited.add(index)
                waiting.extend(Write(index, top) for top in range(len(layer.tops)))


def _parameters(layer: Layer, random: Generator) -> list[Array]:
    shapes = cast(tuple[Shape, ...], layer.param_shapes)
    draws = _PARAMETER_DRAWS.get(layer.type) or tuple(map(_by_fan_in, shapes))
    return [
        np.array(draw(random, shape), np.float32)
        for draw, shape in zip(draws, shapes, strict=False)
    ]


def _by_fan_in(shape: Shape) -> _Draw:
    return _normal(max(math.prod(shape[1:]), 1) ** -0.5 if len(shape) > 1 else 0.1)


def _levelling_factor(values: Array) -> float:
    """A power of two, which scales exactly and does not depend on this machine's rounding."""
    mean_square = float(np.square(values, dtype=np.float64).sum()) / max(values.size, 1)
    return 2.0 ** -round(math.log2(mean_square) / 2) if 1e-30 < mean_square < 1e30 else 1.0


def _generator(seed: int, purpose: str, name: str) -> Generator:
    """A stream of its own, so that editing one layer leaves the others' draws as they were."""
    return np.random.default_rng([seed, zlib.crc32(ascii((purpose, name)).encode())])
