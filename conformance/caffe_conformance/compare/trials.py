"""The inputs on which a port is tried when the user gives none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.ports.port import InputRange
from caffe_conformance.compare.recording import KeptRun, record
from caffe_conformance.compare.rounding import Expected
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.seeding import Draw, normal, seeded_inputs, seeded_weights
from caffe_conformance.net.dataflow import Write, lineage_of
from caffe_conformance.net.layers.layer_type import ParamRole
from caffe_conformance.spec.contract import Array, Blobs, Rejected, Shape, Unsupported
from caffe_conformance.spec.errors import InputError

_LARGEST_FLOAT16 = float(np.finfo(np.float16).max)
_SMALL_VARIANCE = 2.0**-8
_PATCHES = (4, 16)  # along each side


@dataclass(frozen=True, eq=False)
class Trial:
    description: str
    model: LoadedNet  # reshaped to the inputs, and with the weights to use
    inputs: Blobs
    shown_first: Sequence[Write] = ()  # the outputs, if they alone may settle the trial
    fallback: "Trial | None" = None  # for a port that cannot run this trial's larger batch

    @cached_property
    def recording(self) -> KeptRun:
        return record(self.model, self.inputs, self.shown_first)


def _pixels(random: Generator, shape: Shape) -> Array:
    """Noise over flat patches. A photo's flat areas drive filters that average noise away."""
    total = random.standard_normal(shape, dtype=np.float32)
    for patches in _PATCHES if len(shape) == 4 else ():
        coarse = random.standard_normal((*shape[:2], patches, patches), dtype=np.float32)
        rows, columns = (np.arange(size) * patches // size for size in shape[2:])
        total += coarse[:, :, rows][:, :, :, columns]
    return np.asarray(np.rint(128 + 48 * total).clip(0, 255))


_Kinds: TypeAlias = Mapping[str, Draw]
_NOISE, _PIXELS, _CENTRED = (
    "standard normal noise",
    "pixels from 0 to 255",
    "pixels from -128 to 127",
)
_USUAL: _Kinds = {
    _NOISE: normal(1),
    _PIXELS: _pixels,
    _CENTRED: lambda random, shape: _pixels(random, shape) - 128,
}
# For a net that the usual inputs leave dead or saturated.
_FURTHER: _Kinds = {
    "pixels from 0 to 1": lambda random, shape: _pixels(random, shape) / 255,
    "noise of size 16": normal(16),
    "noise of size 0.004": normal(2.0**-8),
}
_KINDS = {**_USUAL, **_FURTHER}


@dataclass(frozen=True, eq=False)
class Trials:
    model: LoadedNet  # reshaped to inputs of the shapes that are drawn here
    seed: int
    precision: Precision
    ranges: Mapping[str, InputRange]  # by input, where the port takes only some values
    # Inputs of another size than those of its calibration say nothing of an int8 port.
    is_calibrated: bool = False
    has_free_batch: bool = False
    tries_each_kind: bool = True
    shown_first: Sequence[Write] = ()
    # By kind. None for one that overflows.
    _finite: dict[str, Trial | None] = field(default_factory=dict, init=False)

    def usual(self) -> list[Trial]:
        if self.is_calibrated and self._takes_whole_numbers:
            return [self._trial(_PIXELS)]
        if self.is_calibrated:
            words = "noise in the port's calibrated range" if self.ranges else _NOISE
            return [replace(self._trial(_NOISE), description=words)]
        if not self.tries_each_kind:
            return [self._if_finite(_PIXELS) or self._trial(_NOISE)]
        drawn = {k: self._trial(k) if k == _NOISE else self._if_finite(k) for k in _USUAL}
        *trials, last = filter(None, drawn.values())
        kind = next(kind for kind, trial in drawn.items() if trial is last)
        if self.has_free_batch and (pair := self._in_a_batch_of_two(last, kind)):
            return [*trials, pair] if trials else [last, pair]
        return [*trials, last]

    def further(self) -> Iterator[Trial]:
        kinds = list(_FURTHER)
        if not self.tries_each_kind:
            kinds[:0] = (_NOISE, _CENTRED) if self._if_finite(_PIXELS) else (_CENTRED,)
        return filter(None, map(self._if_finite, () if self.is_calibrated else kinds))

    @property
    def _takes_whole_numbers(self) -> bool:
        return any(each.is_whole for each in self.ranges.values())

    def _trial(self, kind: str) -> Trial:
        draws = {
            name: _within(self.ranges[name], _KINDS[kind]) if name in self.ranges else _KINDS[kind]
            for name in self.model.inputs
        }
        seed = self.seed + list(_KINDS).index(kind)
        inputs = seeded_inputs(lineage_of(self.model.net.layers), draws, seed)
        is_rounded = self._takes_whole_numbers and kind != _PIXELS
        return Trial("rounded " * is_rounded + kind, self.model, inputs, self.shown_first)

    def _in_a_batch_of_two(self, trial: Trial, kind: str) -> Trial | None:
        """A net that declares one sample would hide a port that mixes samples up."""
        if any(values.shape[:1] != (1,) for values in trial.inputs.values()):
            return None
        second = replace(self, seed=self.seed + len(_KINDS))._trial(kind)
        inputs = {n: np.concatenate([x, second.inputs[n]]) for n, x in trial.inputs.items()}
        try:
            model = self.model.for_inputs(inputs)
        except (Rejected, Unsupported, InputError):
            return None
        if not _has_two_samples_throughout(model):
            return None
        return Trial(
            f"{trial.description} in a batch of two", model, inputs, self.shown_first, trial
        )

    def _if_finite(self, kind: str) -> Trial | None:
        if kind not in self._finite:
            trial = self._trial(kind)
            self._finite[kind] = trial if self._stays_finite(trial) else None
        return self._finite[kind]

    def _stays_finite(self, trial: Trial) -> bool:
        """Right ports differ in what they make of an overflow, so such inputs prove nothing."""
        limit = _LARGEST_FLOAT16 / 2 if self.precision is Precision.FLOAT16 else np.inf
        try:
            if trial.shown_first:
                return trial.recording.stays_finite
            written = trial.model.written_values(trial.inputs)
            return all(Expected(values).is_within(limit) for _, values in written)
        except (ValueError, Unsupported):  # such as a computed index that is out of range
            return False


def _has_two_samples_throughout(model: LoadedNet) -> bool:
    """A net that reshapes its batch away is meant for one sample, even if Caffe would run it."""
    unbatched: set[str] = set()
    for layer in model.net.layers:
        if (layer.kind and not layer.kind.has_batch_axis) or unbatched & set(layer.bottoms):
            unbatched.update(layer.tops)
        elif any(not shape or shape[0] != 2 for shape in layer.top_shapes):
            return False
    return True


def with_small_variances(trial: Trial, seed: int) -> list[Trial]:
    """Seeded variances near 1 hide a wrong eps, so a net that has variances gets small ones too."""
    model = trial.model
    if not any(ParamRole.VARIANCE in layer.known_kind.param_roles for layer in model.net.layers):
        return []
    weights = seeded_weights(model, trial.inputs, seed, _SMALL_VARIANCE)
    words = f"{trial.description} with small variances in the weights"
    return [replace(trial, description=words, model=model.with_weights(weights))]


def _within(limits: InputRange, draw: Draw) -> Draw:
    def fitted(random: Generator, shape: Shape) -> Array:
        if limits.is_whole:
            whole = np.asarray(np.rint(draw(random, shape)).clip(limits.low, limits.high))
            return limits.pixels.to_blob(whole) if limits.pixels else whole
        middle, deviation = (limits.low + limits.high) / 2, (limits.high - limits.low) / 8
        return np.asarray((middle + normal(deviation)(random, shape)).clip(limits.low, limits.high))

    return fitted
