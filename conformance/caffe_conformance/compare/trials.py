"""The inputs on which a port is tried when the user gives none."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.ports.port import InputRange
from caffe_conformance.inference.model import Model
from caffe_conformance.inference.seeding import Draw, normal, seeded_inputs, seeded_weights
from caffe_conformance.layers.layer_type import ParamRole
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.spec.contract import Array, Blobs, Shape, Unsupported

_LARGEST_FLOAT16 = float(np.finfo(np.float16).max)
_SMALL_VARIANCE = 2.0**-8
_PATCHES = (4, 16)  # along each side


@dataclass(frozen=True, eq=False)
class Trial:
    description: str
    model: Model  # reshaped to the inputs, and with the weights to use
    inputs: Blobs


def _pixels(random: Generator, shape: Shape) -> Array:
    """Noise over flat patches. A photo's flat areas drive filters that average noise away."""
    total = random.standard_normal(shape, dtype=np.float32)
    for patches in _PATCHES if len(shape) == 4 else ():
        coarse = random.standard_normal((*shape[:2], patches, patches), dtype=np.float32)
        rows, columns = (np.arange(size) * patches // size for size in shape[2:])
        total += coarse[:, :, rows][:, :, :, columns]
    return np.asarray(np.rint(128 + 48 * total).clip(0, 255))


_Kinds: TypeAlias = Mapping[str, Draw]
_USUAL: _Kinds = {"standard normal noise": normal(1), "pixels from 0 to 255": _pixels}
# For a net that the usual inputs leave dead or saturated.
_FURTHER: _Kinds = {
    "pixels from -128 to 127": lambda random, shape: _pixels(random, shape) - 128,
    "pixels from 0 to 1": lambda random, shape: _pixels(random, shape) / 255,
    "noise of size 16": normal(16),
    "noise of size 0.004": normal(2.0**-8),
}


@dataclass(frozen=True, eq=False)
class Trials:
    model: Model  # reshaped to inputs of the shapes that are drawn here
    seed: int
    precision: Precision
    ranges: Mapping[str, InputRange]  # by input, where the port takes only some values

    def usual(self) -> list[Trial]:
        if self.precision is Precision.INT8 and not any(r.is_whole for r in self.ranges.values()):
            # Inputs of another size than those of its calibration say nothing of such a port.
            words = "noise in the port's calibrated range" if self.ranges else next(iter(_USUAL))
            return [self._trial(words, normal(1), 0)]
        first, *rest = (self._trial(*kind, number) for number, kind in enumerate(_USUAL.items()))
        if self.precision is Precision.INT8:
            return rest
        return [first, *filter(self._stays_finite, rest)]

    def further(self) -> Iterator[Trial]:
        kinds = () if self.precision is Precision.INT8 else enumerate(_FURTHER.items(), len(_USUAL))
        return filter(self._stays_finite, (self._trial(*kind, number) for number, kind in kinds))

    def _trial(self, description: str, draw: Draw, number: int) -> Trial:
        def fitted(name: str) -> Draw:
            return _within(self.ranges[name], draw) if name in self.ranges else draw

        lineage, draws = (
            lineage_of(self.model.net.layers),
            {n: fitted(n) for n in self.model.inputs},
        )
        if any(each.is_whole for each in self.ranges.values()) and draw is not _pixels:
            description = f"rounded {description}"
        return Trial(description, self.model, seeded_inputs(lineage, draws, self.seed + number))

    def _stays_finite(self, trial: Trial) -> bool:
        """Right ports differ in what they make of an overflow, so such inputs prove nothing."""
        limit = _LARGEST_FLOAT16 / 2 if self.precision is Precision.FLOAT16 else np.inf
        try:
            return all(
                np.abs(values).max(initial=0) < limit
                for _, values in trial.model.written_values(trial.inputs)
            )
        except (ValueError, Unsupported):  # such as a computed index that is out of range
            return False


def with_small_variances(trial: Trial, seed: int) -> list[Trial]:
    """Seeded variances near 1 hide a wrong eps, so a net that has variances gets small ones too."""
    model = trial.model
    if not any(ParamRole.VARIANCE in layer.known_kind.param_roles for layer in model.net.layers):
        return []
    weights = seeded_weights(model, trial.inputs, seed, _SMALL_VARIANCE)
    words = f"{trial.description} with small variances in the weights"
    return [replace(trial, description=words, model=model.with_weights(weights))]


def _within(limits: InputRange, draw: Draw) -> Callable[[Generator, Shape], Array]:
    def fitted(random: Generator, shape: Shape) -> Array:
        if limits.is_whole:
            return np.asarray(np.rint(draw(random, shape)).clip(limits.low, limits.high))
        middle, deviation = (limits.low + limits.high) / 2, (limits.high - limits.low) / 8
        return np.asarray((middle + normal(deviation)(random, shape)).clip(limits.low, limits.high))

    return fitted
