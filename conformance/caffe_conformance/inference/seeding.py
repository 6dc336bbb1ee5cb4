"""Seeded inputs and weights, so that a prototxt alone can be run."""

import math
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import TypeAlias, cast

import numpy as np
from numpy.random import Generator

from caffe_conformance.inference.engine.inputs import as_blobs
from caffe_conformance.inference.engine.memory import require_memory
from caffe_conformance.inference.image_info import described_inputs, image_info
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.net.layers.layer_type import BottomRole, ParamRole
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Blobs, Shape, Weights

Draw: TypeAlias = Callable[[Generator, Shape], Array]

# Stored statistics are divided by this. It is not 1, so that a port must read it.
_BATCH_NORM_FACTOR = 2.0
_CONTINUOUS_ROLES = (BottomRole.POSITIVE, BottomRole.PROBABILITIES, BottomRole.PRIORS)


def normal(deviation: float) -> Draw:
    return lambda random, shape: deviation * random.standard_normal(shape, dtype=np.float32)


def _uniform(low: float, high: float) -> Draw:
    return lambda random, shape: random.uniform(low, high, shape)


def _below(limit: int) -> Draw:
    return lambda random, shape: random.integers(max(limit, 1), size=shape)


def _bottom(layer: NetLayer, index: int = 0) -> Shape:
    return cast(Shape, layer.bottom_shapes[index])


def _labels(layer: NetLayer) -> Draw:
    return _below(math.prod(_bottom(layer)) // max(math.prod(_bottom(layer, 1)), 1))


def _regions(layer: NetLayer) -> Draw:
    """Rows of an image number and two corners, inside the image that the feature map covers."""
    scale = getattr(getattr(layer.message, layer.known_kind.blocks[0]), "spatial_scale", 1) or 1
    images, _, height, width = (*_bottom(layer), 1, 1, 1)[:4]

    def draw(random: Generator, shape: Shape) -> Array:
        count = math.prod(shape) // 5 + 1
        corners = np.sort(random.uniform(0, (width, height), (count, 2, 2)), axis=1) / scale
        rows = np.column_stack([random.integers(images, size=count), corners.reshape(count, 4)])
        columns = math.prod(shape[1:])
        return np.resize(rows[:, np.arange(columns) % 5], shape)

    return draw


def _priors(random: Generator, shape: Shape) -> Array:
    """Caffe aborts on a box with no width or height. The same values serve as small variances."""
    count = math.prod(shape) // 4 + 1
    near = random.uniform(0.05, 0.2, (count, 2))
    return np.resize(np.hstack([near, near + random.uniform(0.02, 0.2, (count, 2))]), shape)


def _image_info(height: int, width: int) -> Draw:
    """The scale is not 1, so that a port must read it."""
    return lambda random, shape: image_info(shape, height, width, random.uniform(1.25, 1.75))


def _covered_image(layer: NetLayer) -> Draw:
    """Where the picture is no input: the size that the scores cover, at the usual stride."""
    rows, columns = (*_bottom(layer), 1, 1, 1, 1)[2:4]
    return _image_info(16 * rows, 16 * columns)


_INPUT_DRAWS: Mapping[BottomRole, Callable[[NetLayer], Draw]] = {
    BottomRole.LABELS: _labels,
    BottomRole.FLAGS: lambda _: _below(2),
    BottomRole.POSITIVE: lambda _: _uniform(0.5, 2),
    BottomRole.PROBABILITIES: lambda _: _uniform(0.05, 1),
    BottomRole.SAMPLE_INDICES: lambda layer: _below(_bottom(layer)[0]),
    BottomRole.TABLE_INDICES: lambda layer: _below(layer.message.embed_param.input_dim),
    BottomRole.REGIONS: _regions,
    BottomRole.IMAGE_INFO: _covered_image,
    BottomRole.PRIORS: lambda _: _priors,
    BottomRole.POOLING_MASK: lambda layer: _below(math.prod(cast(Shape, layer.top_shapes[0])[2:])),
}
_PARAMETER_DRAWS: Mapping[ParamRole, Draw] = {
    ParamRole.TABLE: normal(1),
    ParamRole.SCALE: _uniform(0.5, 1.5),
    ParamRole.SLOPE: _uniform(0.05, 0.45),
    ParamRole.MEAN: normal(0.1 * _BATCH_NORM_FACTOR),
    ParamRole.VARIANCE: _uniform(0.5 * _BATCH_NORM_FACTOR, 1.5 * _BATCH_NORM_FACTOR),
    ParamRole.FACTOR: _uniform(_BATCH_NORM_FACTOR, _BATCH_NORM_FACTOR),
}


def seeded(model: LoadedNet, inputs: Blobs, seed: int) -> tuple[LoadedNet, Blobs]:
    """The model reshaped to its inputs. Inputs are drawn if none is given, and so are weights."""
    inputs, drawn = as_blobs(inputs), []
    if not inputs and model.inputs:
        if not model.net.ok:
            raise CannotRun(model.check)
        require_memory(model.net)
        draws = dict.fromkeys(model.inputs, normal(1))
        inputs = seeded_inputs(lineage_of(model.net.layers), draws, seed)
        drawn.append("inputs")
    model = model.for_inputs(inputs)
    has_weights = model.check.weights is not None or model.weights
    if not has_weights and (weights := seeded_weights(model, inputs, seed)):
        model = model.with_weights(weights)
        drawn.append("weights")
    return replace(model, seed=seed if drawn else None, seeded=tuple(drawn)), inputs


def seeded_inputs(lineage: Lineage, draws: Mapping[str, Draw], seed: int) -> dict[str, Array]:
    """Each input from its own draw, unless a reader needs labels, indices or positive numbers."""
    inputs, described = {}, described_inputs(lineage.layers)
    for write in lineage.declared_writes():
        if (name := lineage.blob(write)) in draws and name not in inputs:
            shape = cast(Shape, lineage.layers[write.layer].top_shapes[write.top])
            required = (
                _INPUT_DRAWS[role](layer) for layer, role in _special_readers(lineage, write)
            )
            draw = next(required, draws[name])
            if slot := described.get(name):
                picture = cast(Shape, lineage.layers[slot[0]].top_shapes[slot[1]])
                if len(picture) == 4 and picture[1] in (1, 3):
                    draw = _image_info(*picture[2:])
            inputs[name] = np.asarray(draw(_generator(seed, "input", name), shape), np.float32)
    return inputs


def seeded_weights(model: LoadedNet, inputs: Blobs, seed: int, variance: float = 1) -> Weights:
    """Weights under which each linear layer's top has a root mean square near 1.

    Drawing by fan-in is not enough: residual sums double the variance in every block.
    """
    drawn: dict[int, list[Array]] = {}
    net, shared = model.net, set()
    for index, layer in enumerate(net.layers):
        if layer.param_shapes and not layer.message.blobs:
            drawn[index] = _parameters(layer, _generator(seed, "weights", layer.name), variance)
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
        if net.layers[index].known_kind.is_linear and len(net.layers[index].tops) == 1
    }
    if adjustable:
        for write, values in model.with_weights(weights).written_values(inputs):
            if write.layer in adjustable:
                factor = _levelling_factor(values)
                for array in (values, *drawn[write.layer]):
                    np.multiply(array, factor, out=array)
    return dict(reversed(weights.items()))


def holds_indices(lineage: Lineage, write: Write) -> bool:
    """Whether some layer reads the value as labels, flags or positions."""
    return any(role not in _CONTINUOUS_ROLES for _, role in _special_readers(lineage, write))


def _special_readers(lineage: Lineage, start: Write) -> Iterator[tuple[NetLayer, BottomRole]]:
    """The layers that read the value, or a copy of it, as more than plain numbers."""
    waiting, visited = [start], set()
    while waiting:
        write = waiting.pop()
        for index in lineage.readers.get(write, ()):
            layer = lineage.layers[index]
            role = layer.known_kind.bottom_role(lineage.reads[index].index(write))
            if role is not BottomRole.VALUES:
                yield layer, role
            elif layer.known_kind.copies_values and index not in visited:
                visited.add(index)
                waiting.extend(Write(index, top) for top in range(len(layer.tops)))


def _parameters(layer: NetLayer, random: Generator, variance: float) -> list[Array]:
    shapes, arrays = cast(tuple[Shape, ...], layer.param_shapes), []
    for shape, role in zip_longest(shapes, layer.known_kind.param_roles[: len(shapes)]):
        # Scale's bias is as small as a convolution's, however many axes it has.
        is_shift = role is ParamRole.BIAS and ParamRole.SCALE in layer.known_kind.param_roles
        draw = normal(0.1) if is_shift else _PARAMETER_DRAWS.get(role) or _by_fan_in(shape)
        arrays.append(np.asarray(draw(random, shape), np.float32))
        if role is ParamRole.VARIANCE:
            arrays[-1] *= variance
    return arrays


def _by_fan_in(shape: Shape) -> Draw:
    return normal(max(math.prod(shape[1:]), 1) ** -0.5 if len(shape) > 1 else 0.1)


def _levelling_factor(values: Array) -> float:
    """A power of two, which scales exactly and does not depend on this machine's rounding."""
    mean_square = float(np.square(values, dtype=np.float64).sum()) / max(values.size, 1)
    return 2.0 ** -round(math.log2(mean_square) / 2) if 1e-30 < mean_square < 1e30 else 1.0


def _generator(seed: int, purpose: str, name: str) -> Generator:
    """A stream of its own, so that editing one layer leaves the others' draws as they were."""
    return np.random.default_rng([seed, zlib.crc32(ascii((purpose, name)).encode())])
