"""Measuring how far rounding can move each value of a net.

Beside the reference run go perturbed runs, in which every layer's tops get an error of the kind
that rounding makes. Their distance from the reference shows, value by value, what cancellation,
depth and near ties do to such errors. The runs come in pairs with opposite errors, so one run of
each pair falls on the other side of a near tie.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.seeding import holds_indices
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Blobs, Rejected, Unsupported

# The largest error that a perturbed run gives to a value, as a share of the value. For float32
# it is 256 roundings, which covers long sums in any order.
_RELATIVE_ERROR = {
    Precision.FLOAT32: 2.0**-16,
    Precision.FLOAT16: 2.0**-10,
    Precision.BFLOAT16: 2.0**-7,
    Precision.INT8: 0.0,
}
_APPROXIMATION_SHARE = 2.0**-4  # of the relative error: an approximation errs as if near 1
_SMALLEST_FLOAT16, _SMALLEST_NORMAL_FLOAT16 = 2.0**-24, 2.0**-14
_INT8_STEPS = 255
_SIGNS = (np.add, np.subtract)  # of the errors in the two runs of a pair
# Caffe marks an empty pooling window with -FLT_MAX, which says nothing of a blob's usual size.
MARKER_SIZE = 1e30
_LARGEST_EXACT_INTEGER = 2**23
_BLOCK = 2**15  # values that stay in the cache from one step to the next


@dataclass(frozen=True, eq=False)
class Expected:
    """One top in the reference run, and in each perturbed run that has come this far."""

    values: Array
    perturbed: Sequence[Array] = ()
    layer: NetLayer | None = None
    terms: Array | None = None  # for each value, the size of what was added up to make it

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """The lowest and the highest value, or NaN if there is one."""
        return (float(self.values.min()), float(self.values.max())) if self.values.size else (0, 0)

    def is_within(self, limit: float) -> bool:
        return -limit < self.extremes[0] and self.extremes[1] < limit

    @cached_property
    def usual_size(self) -> float:
        """The mean magnitude of the finite values."""
        flat = self.values.reshape(-1)
        if not self.is_within(MARKER_SIZE):
            flat = flat[np.abs(flat) < MARKER_SIZE]
        blocks = (flat[start : start + _BLOCK] for start in range(0, flat.size, _BLOCK))
        return sum(float(np.abs(block).sum()) for block in blocks) / max(flat.size, 1)


@dataclass(eq=False)
class ReferenceRuns:
    """The reference run and `pairs` pairs of perturbed runs, advancing together."""

    model: LoadedNet
    inputs: Blobs
    precision: Precision
    pairs: int
    _lineage: Lineage = field(init=False)
    _current: dict[int, Array] = field(init=False)  # by run; runs 2n and 2n + 1 are a pair

    def __iter__(self) -> Iterator[tuple[Write, Expected]]:
        self._lineage = lineage_of(self.model.net.layers)
        models = (self.model, _with_small_weights_rounded(self.model, self.precision))
        runs = {run: models[run % 2].written_values(self.inputs) for run in range(2 * self.pairs)}
        for write, values in self.model.written_values(self.inputs):
            self._current = {}
            for run, steps in list(runs.items()):
                try:
                    self._current[run] = next(steps)[1]
                except (Rejected, Unsupported):  # the errors have put an index out of range
                    del runs[run]
            layer = self.model.net.layers[write.layer]
            if runs and not layer.known_kind.copies_values:
                self._perturb(write, values)
            yield write, Expected(values, list(self._current.values()), layer)

    def substitute(self, write: Write, values: Array, replacement: Array) -> None:
        """Makes the later layers of every run read `replacement` in place of the latest top."""
        with np.errstate(over="ignore"):
            values[...] = replacement.reshape(values.shape)
        for perturbed in self._current.values():
            if perturbed.shape == values.shape:
                perturbed[...] = values
        self._perturb(write, values)

    def _perturb(self, write: Write, values: Array) -> None:
        layer = self.model.net.layers[write.layer]
        # Narrow numbers cannot hold every whole number, but every port gives positions exactly.
        kind = layer.known_kind
        keeps_whole = self.precision is Precision.FLOAT32 or kind.gives_positions or write.top
        is_exact = kind.size_depends_on_data or (keeps_whole and layer.bottoms and is_whole(values))
        if is_exact or not values.size or holds_indices(self._lineage, write):
            return
        with np.errstate(all="ignore"):
            absolute = _absolute_error(layer, values, self.precision)
            relative = _RELATIVE_ERROR[self.precision]
            for pair in range(self.pairs):
                random = np.random.default_rng([pair, *write])
                runs = ((self._current.get(2 * pair + odd), _SIGNS[odd]) for odd in (0, 1))
                usable = [(x, add) for x, add in runs if x is not None and x.shape == values.shape]
                for part, error in _errors(values, relative, absolute, random):
                    for perturbed, add in usable:
                        moved = perturbed.reshape(-1)[part]
                        add(moved, error, out=moved)


def plane_sizes(values: Array) -> Array:
    """The mean magnitude in each channel of each sample, or 0 where that is not finite."""
    with np.errstate(all="ignore"):
        totals = np.abs(values).sum(tuple(range(2, values.ndim)), keepdims=True)
    sizes = totals / np.float32(math.prod(values.shape[2:]) or 1)
    return np.where(totals < MARKER_SIZE, sizes, np.float32(0))


def is_whole(values: Array) -> bool:
    """Whether the values are all integers that float32 holds exactly, as indices are."""
    flat = values.reshape(-1)
    return all(
        np.array_equal(part, np.rint(part))
        and float(np.abs(part).max(initial=0)) < _LARGEST_EXACT_INTEGER
        for part in (flat[:: math.isqrt(flat.size) + 1], flat)  # a sample nearly always decides
    )


def _with_small_weights_rounded(model: LoadedNet, precision: Precision) -> LoadedNet:
    """Below its normal range float16 has a fixed step, so a weight's error can exceed the weight.

    Two steps away from zero cover the converters that raise tiny weights to keep them nonzero.
    """
    if precision is not Precision.FLOAT16:
        return model

    def moved(blob: Array) -> Array:
        is_small = np.abs(blob) < _SMALLEST_NORMAL_FLOAT16
        return np.where(is_small, blob + np.sign(blob) * np.float32(2 * _SMALLEST_FLOAT16), blob)

    return model.with_weights({name: list(map(moved, x)) for name, x in model.weights.items()})


def _errors(
    values: Array, relative: float, absolute: Array | None, random: np.random.Generator
) -> Iterator[tuple[slice, Array]]:
    """For some planes at a time, their place among the flattened values and their errors."""
    multiplier = np.uint32(random.integers(2**28, 2**31) * 2 + 1)
    planes = values.reshape(math.prod(values.shape[:2]), -1)
    if absolute is not None:
        absolute = np.broadcast_to(absolute.reshape(-1, 1), (len(planes), 1))
    step = _BLOCK // planes.shape[1] + 1
    for start in range(0, len(planes), step):
        block = planes[start : start + step]
        error = _relative_error(block, relative, multiplier) if relative else np.zeros_like(block)
        if absolute is not None:
            uniform = random.random(block.shape, np.float32)
            uniform -= 0.5
            uniform *= 2 * absolute[start : start + step]
            error += uniform
        if not -MARKER_SIZE < block.min() <= block.max() < MARKER_SIZE:
            error[~(np.abs(block) < MARKER_SIZE)] = 0
        yield slice(start * planes.shape[1], (start + step) * planes.shape[1]), error.reshape(-1)


def _relative_error(values: Array, relative: float, multiplier: np.uint32) -> Array:
    # A hash of the value's bits, so that an exact tie stays a tie, as it does in a right port.
    bits = values.view(np.uint32)
    error: Array = ((bits ^ (bits >> np.uint32(15))) * multiplier).view(np.int32).astype(np.float32)
    error *= np.float32(relative * 2.0**-31)
    error *= values
    return error


def _absolute_error(layer: NetLayer, values: Array, precision: Precision) -> Array | None:
    """The part of the error that does not shrink with the value."""
    relative = _RELATIVE_ERROR[precision]
    if precision is Precision.INT8:
        has_markers = not Expected(values).is_within(MARKER_SIZE)
        ordinary = values[np.abs(values) < MARKER_SIZE] if has_markers else values
        # Quantisers give a probability the range from 0 to 1, whatever values it takes.
        highest = ordinary.max(initial=layer.known_kind.gives_probabilities)
        return np.asarray((highest - ordinary.min(initial=0)) / _INT8_STEPS / 2, np.float32)
    if layer.known_kind.is_approximated or layer.known_kind.is_loss:
        return np.asarray(relative * _APPROXIMATION_SHARE, np.float32)
    if layer.known_kind.is_linear and values.ndim > 2 and layer.type != "InnerProduct":
        # Winograd's method and the FFT spread a value's error over its neighbours.
        return np.asarray(2 * relative * plane_sizes(values))
    return np.asarray(_SMALLEST_FLOAT16, np.float32) if precision is Precision.FLOAT16 else None
