"""Whether a port is wrong only because it prepares its input in another way.

If the port shows its input, the preparation is read from that. If not, the reference runs on
inputs that are prepared in the usual ways, and the nearest is refined until it gives the port's
first wrong blob.
"""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, product, takewhile

import numpy as np

from caffe_conformance.compare.cause import Cause, CauseKind
from caffe_conformance.compare.chance import rules_out_chance
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.detections import is_detection_stage
from caffe_conformance.compare.ports.dump import DumpPort
from caffe_conformance.compare.ports.port import Port, PortFailed
from caffe_conformance.compare.preparation import (
    Preparation,
    arrangements,
    least_squares,
    simpler_forms,
)
from caffe_conformance.compare.trials import Trial
from caffe_conformance.compare.verdicts import Row, Verdict
from caffe_conformance.inference.engine.inputs import is_source
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Write, lineage_of
from caffe_conformance.spec.contract import Array, Unsupported

# A fit may leave this relative RMS error, and this share of the error that it explains.
_TOLERANCE = {Precision.FLOAT16: 5e-3, Precision.BFLOAT16: 0.02, Precision.INT8: 0.05}
_FLOAT32_TOLERANCE, _LARGEST_REMAINDER = 3e-5, 0.02
# The search gets the time of this many passes, and about that in which six commands start.
_PASSES, _SECONDS = 6, 2.5
_MOST_STEPS = 30
_QUICK, _SLOW = 0.5, 0.9  # the share of the distance that a step may leave
_SPARE_VALUES = 3
_CLOSER = 30  # than a fit has to be, for its numbers to be taken as final
_MOST_FORMS = 6
_FEW_VALUES, _MOST_FURTHER_INPUTS = 32, 3
_MOST_CHANNELS = 4
_SMALLEST_PROBABILITY = 1e-30
# Means that are subtracted and then scales, in blue, green, red order: a plain range, Caffe's
# ImageNet and face models, MobileNet, and torchvision.
_RECIPES = (
    ((0.0,), (1 / 255,)),
    ((104.0, 117.0, 123.0), (1.0,)),
    ((104.0, 177.0, 123.0), (1.0,)),
    ((127.5,), (1 / 127.5,)),
    ((127.5,), (1.0,)),
    ((103.94, 116.78, 123.68), (0.017,)),
    ((103.53, 116.28, 123.675), (1 / 57.375, 1 / 57.12, 1 / 58.395)),
)


def input_cause(
    trial: Trial, origin: Row, shown: Mapping[Write, Array], port: Port, criteria: Criteria
) -> Cause | None:
    """`shown` has the port's values, by the place that they were matched to."""
    layers = trial.model.net.layers
    if origin.verdict is Verdict.DRIFT or origin.write not in shown:
        return None
    tolerance = _TOLERANCE.get(criteria.precision or Precision.FLOAT32, _FLOAT32_TOLERANCE)
    with np.errstate(all="ignore"):
        if is_source(layers[origin.write.layer]):
            return _read_from_input(trial, origin.write, shown, tolerance)
        name = _picture_read(trial, origin)
        has_any_size = is_detection_stage(layers[origin.write.layer])
        if name is None or port.runs_any_net:
            return None
        if origin.verdict is Verdict.WRONG_SHAPE and not has_any_size:
            return None
        samples = [(trial.inputs[name], shown[origin.write])]
        samples += _further_samples(trial, name, origin, port, shown[origin.write].size)
        return _Search(trial, name, origin, samples, tolerance).cause()


def _read_from_input(
    trial: Trial, write: Write, shown: Mapping[Write, Array], tolerance: float
) -> Cause | None:
    name, actual = trial.model.net.layers[write.layer].tops[write.top], shown[write]
    given = trial.inputs.get(name)
    if given is None or given.ndim != 4:
        return None
    fault = _error(given, actual)
    limit = min(tolerance, _LARGEST_REMAINDER * fault)
    for count, fitted in enumerate(least_squares(given, actual), 1):
        if (error := _error(fitted(given), actual)) < limit:
            forms = _plain_forms(fitted, given, min(limit, max(2 * error, 1e-6)))
            found = next(forms, fitted)
            numbers = found.fitted_numbers
            if not rules_out_chance(given, actual, found(given), guesses=count, fitted=numbers):
                return None
            errors = _errors_of_last(trial, name, actual, shown)
            return Cause(CauseKind.PREPARED_INPUT, blob=name, preparation=found, errors=errors)
    return None


def _errors_of_last(
    trial: Trial, name: str, prepared: Array, shown: Mapping[Write, Array]
) -> tuple[float, float] | None:
    """Those of the last blob that the port shows, with the given input and with the port's."""
    last, layers = max(shown), trial.model.net.layers
    if is_source(layers[last.layer]) or is_detection_stage(layers[last.layer]):
        return None
    before, after = (
        _error(_value(trial.model, {**trial.inputs, name: pictures}, last), shown[last])
        for pictures in (trial.inputs[name], prepared)
    )
    return (before, after) if math.isfinite(before + after) else None


def _picture_read(trial: Trial, origin: Row) -> str | None:
    """The one picture that the layers at fault read, with no blob in between that was right."""
    lineage, at_fault = lineage_of(trial.model.net.layers), {*origin.suspects, origin.write.layer}
    reads = [write for index in at_fault for write in lineage.reads[index]]
    # Caffe puts a Split behind an input that several layers read.
    splits = {write.layer for write in reads if lineage.layers[write.layer].source is None}
    reads += [write for index in splits for write in lineage.reads[index]]
    names = {lineage.blob(write) for write in reads if is_source(lineage.layers[write.layer])}
    shapes = {name: trial.inputs[name].shape for name in names.intersection(trial.inputs)}
    pictures = [name for name, x in shapes.items() if len(x) == 4 and x[1] <= _MOST_CHANNELS]
    return pictures[0] if len(pictures) == 1 else None


def _further_samples(
    trial: Trial, name: str, origin: Row, port: Port, size: int
) -> list[tuple[Array, Array]]:
    """A few scores cannot fix several numbers, so a port that can be run gets more pictures."""
    if isinstance(port, DumpPort) or origin.port_name is None:
        return []
    given, random = trial.inputs[name], np.random.default_rng(0)
    count = min(_MOST_FURTHER_INPUTS, _FEW_VALUES // max(size, 1))
    # Each channel is drawn towards a level of its own, within the given picture's range.
    levels = random.uniform(given.min(), given.max(), (count, given.shape[1], 1, 1))
    pictures = [((given + level) / 2).astype(np.float32) for level in levels]
    runs = [(trial.model, {**trial.inputs, name: each}) for each in pictures]
    with suppress(PortFailed):
        blobs = [each.blobs.get(origin.port_name) for each in port.show(runs)] if runs else []
        pairs = zip(pictures, blobs, strict=True)
        return [(each, blob) for each, blob in pairs if blob is not None and blob.size == size]
    return []


@dataclass(eq=False)
class _Search:
    trial: Trial
    name: str
    origin: Row
    samples: Sequence[tuple[Array, Array]]  # pictures, each with the port's blob
    tolerance: float
    _results: dict[Preparation, Array] = field(default_factory=dict)
    _deadline: float = math.inf

    def __post_init__(self) -> None:
        self._given = self.samples[0][0]
        self._actual = np.concatenate([blob.ravel() for _, blob in self.samples]).astype(float)
        # A probability hides its score, except through its logarithm.
        layer = self.trial.model.net.layers[self.origin.write.layer]
        self._is_probability = bool(0 <= self._actual.min() <= self._actual.max() <= 1)
        self._is_probability &= int(np.count_nonzero(self._actual)) > self._actual.size / 2
        self._is_smooth = not is_detection_stage(layer)

    def cause(self) -> Cause | None:
        # The thread's own time, so that a busy machine gives the same answer.
        start = time.thread_time()
        right = self._result(Preparation())
        one_pass = (time.thread_time() - start) / len(self.samples)
        self._deadline = start + _SECONDS + _PASSES * one_pass
        fault = self._miss(Preparation())
        if not math.isfinite(fault) and self._is_smooth:
            return None
        limit = min(self.tolerance, _LARGEST_REMAINDER * fault)
        with suppress(TimeoutError):
            for fitted in self._attempts(limit):
                if self._fits(fitted, limit):
                    return self._named(self._plainest(fitted, limit), right)
        return None

    def _plainest(self, fitted: Preparation, limit: float) -> Preparation:
        """The plainest form that fits about as well as any: 127.5 must not pass for 128."""
        best = fitted
        with suppress(TimeoutError):
            if self._is_smooth and not self._fits(fitted, limit / _CLOSER):
                best = self._refined(fitted, len(fitted.scales), limit, _QUICK)
        self._deadline = math.inf
        near = max(3 * self._miss(best), limit / _CLOSER)
        forms = _plain_forms(best, self._given, _CLOSER * limit)
        known = [fitted] * (not self._fitted_numbers(fitted))
        candidates = (*known, *islice(forms, _MOST_FORMS))
        return next((form for form in candidates if self._fits(form, min(near, limit))), best)

    def _named(self, found: Preparation, right: Array) -> Cause | None:
        values, fitted = self._result(found), self._fitted_numbers(found)
        if fitted and self._narrowest(found) * len(self.samples) < fitted + _SPARE_VALUES:
            return None
        blobs = map(self._spread, (np.nan_to_num(right), self._actual, values))
        if not rules_out_chance(*blobs, guesses=len(self._results), fitted=fitted):
            return None
        errors = _error(right, self._actual), _error(values, self._actual)
        is_finite = math.isfinite(sum(errors))
        return Cause(
            CauseKind.HIDDEN_PREPARATION,
            blob=self.name,
            preparation=found,
            errors=errors if is_finite else None,
        )

    def _fitted_numbers(self, found: Preparation) -> int:
        is_recipe = Preparation(None, False, found.scales, found.offsets) in _recipes(
            self._given.shape[1]
        )
        return 0 if is_recipe else found.fitted_numbers

    def _narrowest(self, found: Preparation) -> int:
        """Behind a blob with only a few live values, a fit would mimic any earlier fault."""
        written = self.trial.model.written_values(
            {**self.trial.inputs, self.name: found(self._given)}
        )
        before = takewhile(lambda each: each[0] != self.origin.write, written)
        live = (np.count_nonzero(x) for write, x in before if write.layer in self.origin.suspects)
        return int(min(live, default=self._actual.size))

    def _attempts(self, limit: float) -> Iterator[Preparation]:
        channels = self._given.shape[1]
        moves = arrangements(channels, any_order=False)
        yield from moves[1:]
        recipes = [Preparation(), *_recipes(channels)]
        yield from recipes[1:]
        if not self._is_smooth:  # detections come and go, so no attempt leads to a better one
            for move, recipe in product(moves[1:], recipes[1:]):
                yield replace(move, scales=recipe.scales, offsets=recipe.offsets)
            return
        nearest = min(recipes, key=self._distance)
        starts = [replace(each, scales=nearest.scales, offsets=nearest.offsets) for each in moves]
        yield from starts[1:]
        # First each start is followed only while it gets much nearer.
        for scales, progress in ((1, _QUICK), (1, _SLOW), (channels, _SLOW)):
            starts.sort(key=self._distance)
            for at, start in enumerate(starts):
                starts[at] = self._refined(start, scales, limit, progress)
                yield starts[at]

    def _refined(
        self, start: Preparation, scales: int, limit: float, progress: float
    ) -> Preparation:
        """By the Gauss-Newton method, until it fits well or stops getting nearer."""
        channels, spread = self._given.shape[1], float(self._given.std()) or 1.0
        centres = replace(start, scales=(1.0,), offsets=(0.0,))(self._given).mean(axis=(0, 2, 3))

        # The numbers are each scale's logarithm and each channel's level, which hardly interact.
        def prepared(numbers: Array) -> Preparation:
            factors = np.exp(numbers[:scales])
            return start.with_numbers(factors, numbers[scales:] - factors * centres)

        logarithms = np.log(np.broadcast_to(start.scales, channels))
        levels = start(self._given).mean(axis=(0, 2, 3))
        numbers = np.append(logarithms if scales > 1 else logarithms.mean(), levels)
        slopes: Array | None = None
        for _ in range(_MOST_STEPS):
            here, distance = self._residual(prepared(numbers)), self._distance(prepared(numbers))
            if is_measured := slopes is None:
                size = max(
                    np.exp(numbers[:scales]).mean() * spread, abs(numbers[scales:]).max() / 10
                )
                steps = np.append(np.ones(scales), np.full(channels, size)) / 100
                nearby = [self._residual(prepared(numbers + step)) for step in np.diag(steps)]
                slopes = np.column_stack(nearby) - here[:, None]
            if slopes is None or not np.isfinite(slopes).all():
                break
            change = -np.linalg.lstsq(slopes, here, rcond=1e-5)[0]
            change /= max(1, abs((change * steps)[:scales]).max())
            for shorter in (change, change / 3, change / 9) if is_measured else (change,):
                if self._distance(reached := prepared(numbers + shorter * steps)) < distance:
                    # Broyden's update, which saves a pass for each number.
                    surprise = self._residual(reached) - here - slopes @ shorter
                    slopes = slopes + np.outer(surprise, shorter) / (shorter @ shorter)
                    numbers = numbers + shorter * steps
                    break
            is_slow = self._distance(prepared(numbers)) > progress * distance
            if (is_slow and is_measured) or self._fits(prepared(numbers), limit / _CLOSER):
                break
            slopes = None if is_slow else slopes
        return prepared(numbers)

    def _fits(self, preparation: Preparation, limit: float) -> bool:
        return self._miss(preparation) < limit

    def _miss(self, preparation: Preparation) -> float:
        both = self._result(preparation), self._actual
        return max(_error(*both), _error(*map(self._spread, both)))

    def _distance(self, preparation: Preparation) -> float:
        return float(np.nan_to_num(np.linalg.norm(self._residual(preparation)), nan=np.inf))

    def _residual(self, preparation: Preparation) -> Array:
        return np.asarray(self._spread(self._result(preparation)) - self._spread(self._actual))

    def _spread(self, values: Array) -> Array:
        if not self._is_probability:
            return values
        floor = _SMALLEST_PROBABILITY if self.tolerance == _FLOAT32_TOLERANCE else 1e-4
        return np.asarray(np.log(np.maximum(values, floor)))

    def _result(self, preparation: Preparation) -> Array:
        if preparation not in self._results:
            if time.thread_time() > self._deadline:
                raise TimeoutError
            inputs = ({**self.trial.inputs, self.name: preparation(x)} for x, _ in self.samples)
            blobs = [_value(self.trial.model, each, self.origin.write).ravel() for each in inputs]
            values = np.concatenate(blobs)
            if values.size != self._actual.size:
                values = np.broadcast_to(np.nan, self._actual.shape)
            self._results[preparation] = values
        return self._results[preparation]


def _recipes(channels: int) -> Iterator[Preparation]:
    """Each usual step, as one that only the port takes and as one that only the port omits."""
    for means, scales in (map(np.array, each) for each in _RECIPES):
        if means.size in (1, channels):
            yield Preparation().with_numbers(scales, 0.0 - means * scales)
            yield Preparation().with_numbers(1 / scales, means)


def _plain_forms(fitted: Preparation, given: Array, limit: float) -> Iterator[Preparation]:
    """Those that give nearly the same picture."""
    corners = np.stack([given.min(axis=(0, 2, 3)), given.max(axis=(0, 2, 3))])[..., None, None]
    forms = dict.fromkeys(simpler_forms(fitted))
    return (form for form in forms if _error(form(corners), fitted(corners)) < limit)


def _value(model: LoadedNet, inputs: Mapping[str, Array], wanted: Write) -> Array:
    """Empty if the net cannot take these inputs. The layers after the blob's are not run."""
    with suppress(ValueError, Unsupported):
        return next(x for write, x in model.written_values(inputs) if write == wanted).copy()
    return np.zeros(0)


def _error(values: Array, actual: Array) -> float:
    """The relative RMS error."""
    if values.size != actual.size or (values.ndim == actual.ndim and values.shape != actual.shape):
        return math.inf
    want, got = values.astype(float).ravel(), actual.astype(float).ravel()
    error = np.linalg.norm(got - want) / np.linalg.norm(want)
    return float(error) if np.isfinite(error) else math.inf
