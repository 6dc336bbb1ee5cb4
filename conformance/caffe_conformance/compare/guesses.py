"""The mistakes that are tried as the cause of a wrong blob, the plainest first.

The mutants supply the mistakes that are particular to a layer type. The others here apply to any
layer, or take a number from the port's own values.
"""

import copy
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from caffe_conformance.compare.broadcasting import other_axes
from caffe_conformance.compare.cause import Cause, CauseKind
from caffe_conformance.compare.detections import detections_in, is_detection_stage
from caffe_conformance.compare.excerpt import Excerpt
from caffe_conformance.compare.settings import own_block, tunable_fields
from caffe_conformance.files.source import Message
from caffe_conformance.net.model import NetLayer
from caffe_conformance.probes.mutants.catalog import mutants
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, Suite, Unsupported

# A mistake, and the blob that it gives.
Guess: TypeAlias = tuple[Cause, Callable[[], Array]]

_FITTING_STEPS = 12
# With fewer values than this, some number fits whatever the mistake was.
_FEWEST_TO_FIT = 4
# Those of published detectors, and then other round numbers.
_THRESHOLDS = (0.45, 0.5, 0.3, 0.4, 0.6, 0.7, 0.01, 0.25, 0.2, 0.1, 0.05, 0.35, 0.55, 0.8, 0.9, 1)
_COUNTS = (1, 5, 10, 20, 50, 100, 200, 400, 1000)


def guesses(excerpt: Excerpt, right: Array) -> Iterator[Guess]:
    if excerpt.actual.size >= _FEWEST_TO_FIT and excerpt.actual.min() == excerpt.actual.max():
        # Many mistakes give a constant, so none of them can be named.
        constant = float(excerpt.actual.flat[0])
        yield Cause(CauseKind.CONSTANT, value=constant), lambda: np.full_like(right, constant)
        return
    yield from _each_layer(excerpt, (_ignored_settings, _left_out, _swapped_weights))
    yield from _transposed_input(excerpt)
    yield from _mutant_mistakes(excerpt)
    yield from other_axes(excerpt)
    yield from _each_layer(excerpt, (_other_choices, _applied_twice, _other_limits))
    yield from _rearranged(right, excerpt.actual)
    is_finite = np.isfinite(right).all() and np.isfinite(excerpt.actual).all()
    if right.shape == excerpt.actual.shape and right.size >= _FEWEST_TO_FIT and is_finite:
        yield from _changed_result(right, excerpt.actual)
        yield from _each_layer(excerpt, (_fitted_settings,))


def _each_layer(
    excerpt: Excerpt, kinds: Sequence[Callable[[Excerpt, NetLayer], Iterator[Guess]]]
) -> Iterator[Guess]:
    for kind, layer in itertools.product(kinds, reversed(excerpt.layers)):
        for cause, compute in kind(excerpt, layer):
            yield replace(cause, layer=layer, is_among_layers=len(excerpt.layers) > 1), compute


def _with_setting(excerpt: Excerpt, layer: NetLayer, field: str, value: object) -> Array:
    """A value of None clears the field. A field of an inner block is written `block.field`."""
    message = copy.deepcopy(layer.message)
    inner, _, field = field.rpartition(".")
    block = getattr(own_block(layer, message), inner) if inner else own_block(layer, message)
    block.ClearField(field)
    if value is not None:
        setattr(block, field, value)
    return excerpt.run(excerpt.request(layer, [message]))


def _ignored_settings(excerpt: Excerpt, layer: NetLayer) -> Iterator[Guess]:
    block = own_block(layer, layer.message)
    for field, _ in block.ListFields() if block is not None else ():
        if not field.message_type:
            compute = partial(_with_setting, excerpt, layer, field.name, None)
            yield Cause(CauseKind.IGNORED_SETTING, setting=field.name), compute


def _other_choices(excerpt: Excerpt, layer: NetLayer) -> Iterator[Guess]:
    block = own_block(layer, layer.message)
    for field in tunable_fields(block):
        choices: dict[str, object] = {}
        if field.enum_type:
            choices = {value.name: value.number for value in field.enum_type.values}
        elif field.type == field.TYPE_BOOL:
            choices = {"true": True, "false": False}
        elif field.name == "axis":
            choices = {str(axis): axis for axis in range(len(layer.bottom_shapes[0] or ()))}
        for text, value in choices.items():
            if value != getattr(block, field.name) or not block.HasField(field.name):
                compute = partial(_with_setting, excerpt, layer, field.name, value)
                yield Cause(CauseKind.OTHER_SETTING, setting=field.name, value=text), compute


def _other_limits(excerpt: Excerpt, layer: NetLayer) -> Iterator[Guess]:
    """Detections change in steps, so these settings cannot be fitted."""
    if not is_detection_stage(layer) or excerpt.actual.shape[-1:] != (7,):
        return
    changed, rows = partial(_with_setting, excerpt, layer), detections_in(excerpt.actual)
    block = own_block(layer, layer.message)
    if hasattr(block, "nms_param"):
        yield (
            Cause(CauseKind.IGNORED_SETTING, setting="top_k"),
            partial(changed, "nms_param.top_k", None),
        )
    most = int(np.unique(rows[:, 0], return_counts=True)[1].max(initial=0))
    for field, values in (
        ("confidence_threshold", _THRESHOLDS),
        ("nms_threshold", _THRESHOLDS),
        ("nms_param.nms_threshold", _THRESHOLDS),
        ("nms_param.top_k", sorted({most, *_COUNTS})),
        ("keep_top_k", sorted({most, *_COUNTS})),
    ):
        for value in values if hasattr(block, field.partition(".")[0]) else ():
            cause = Cause(CauseKind.OTHER_SETTING, setting=field.rpartition(".")[2], value=value)
            yield cause, partial(changed, field, value)


def _left_out(excerpt: Excerpt, layer: NetLayer) -> Iterator[Guess]:
    message = layer.message
    if len(message.top) == 1:
        # Dropout copies its bottom in TEST.
        stand_in = type(message)(
            type="Dropout", bottom=message.bottom[:1], top=message.top, phase="TEST"
        )
        yield Cause(CauseKind.LEFT_OUT), partial(excerpt.run, excerpt.request(layer, [stand_in]))


def _applied_twice(excerpt: Excerpt, layer: NetLayer) -> Iterator[Guess]:
    if len(layer.bottoms) == len(layer.tops) == 1 and not layer.param_shapes:
        again = copy.deepcopy(layer.message)
        again.bottom[:] = again.top
        request = excerpt.request(layer, [layer.message, again])
        yield Cause(CauseKind.APPLIED_TWICE), partial(excerpt.run, request)


def _swapped_weights(excerpt: Excerpt, layer: NetLayer) -> Iterator[Guess]:
    if not layer.known_kind.is_linear or not layer.param_shapes:
        return
    weights, *others = excerpt.whole.weights[layer.name]
    groups = layer.message.convolution_param.group
    if weights.ndim < 2 or not weights.size or not groups or len(weights) % groups:
        return
    grouped = weights.reshape(groups, -1, *weights.shape[1:])

    def run(rearranged: Callable[[], Array]) -> Array:
        changed = {layer.name: [rearranged().reshape(weights.shape), *others]}
        request = excerpt.request()
        return excerpt.run(replace(request, weights={**request.weights, **changed}))

    kind = CauseKind.SWAPPED_WEIGHTS if weights.ndim == 2 else CauseKind.SWAPPED_WEIGHT_CHANNELS
    cause = Cause(CauseKind.SWAPPED_WEIGHTS_IN_GROUPS if groups > 1 else kind)
    stored = (groups, grouped.shape[2], grouped.shape[1], *grouped.shape[3:])
    yield cause, partial(run, lambda: grouped.swapaxes(1, 2))
    yield cause, partial(run, lambda: grouped.reshape(stored).swapaxes(1, 2))
    if weights.ndim == 4 and weights.shape[1] == 3:
        yield Cause(CauseKind.REVERSED_INPUT_CHANNELS), partial(run, lambda: weights[:, ::-1])


def _transposed_input(excerpt: Excerpt) -> Iterator[Guess]:
    """A net that was trained from MATLAB reads its pictures in that way."""
    given = excerpt.whole.inputs
    swapped = {name: x.swapaxes(2, 3).copy() for name, x in given.items() if x.ndim == 4}
    if swapped:
        request = replace(excerpt.request(), inputs={**given, **swapped})
        yield Cause(CauseKind.TRANSPOSED_INPUT, excerpt.layers[0]), partial(excerpt.run, request)


def _mutant_mistakes(excerpt: Excerpt) -> Iterator[Guess]:
    request = excerpt.request()

    def answer(compute: Callable[[ForwardRequest], Any]) -> Array:
        blobs: Blobs = compute(request)
        return blobs[excerpt.blob]

    for mutant in mutants():
        met = [layer for layer in excerpt.layers if layer.type in mutant.layers]
        if mutant.suite is not Suite.LAYERS or not met:
            continue
        cause = Cause(CauseKind.MUTANT, met[0], mutant.field, mutant=mutant)
        if mutant.default is not None and len(met) == 1:
            cause = replace(cause, kind=CauseKind.OTHER_SETTING, value=mutant.default)
        yield (
            replace(cause, is_among_layers=len(excerpt.layers) > 1),
            partial(answer, mutant.answer),
        )


def _rearranged(right: Array, actual: Array) -> Iterator[Guess]:
    if right.ndim == actual.ndim and right.shape[:2] == actual.shape[:2]:
        lost = np.subtract(right.shape, actual.shape)
        if lost.any() and set(lost) <= {0, 1}:
            yield Cause(CauseKind.SIZE_ROUNDED_DOWN), lambda: right[tuple(map(slice, actual.shape))]
    if right.ndim == 4:
        moved = right.transpose(0, 2, 3, 1)
        yield Cause(CauseKind.CHANNELS_LAST), lambda: moved.reshape(actual.shape)
        yield Cause(CauseKind.TRANSPOSED), lambda: right.swapaxes(2, 3)
    if right.ndim > 1:
        yield Cause(CauseKind.REVERSED_CHANNELS), lambda: right[:, ::-1]
        yield Cause(CauseKind.REVERSED_SAMPLES), lambda: right[::-1]
        yield Cause(CauseKind.FIRST_SAMPLE_REPEATED), lambda: right[:1].repeat(len(right), 0)


def _changed_result(right: Array, actual: Array) -> Iterator[Guess]:
    with np.errstate(all="ignore"):
        want, got = (each.astype(np.float64).ravel() for each in (right, actual))
        factor, shift = float(want @ got / (want @ want)), float((got - want).mean())
    highest, lowest = float(got.max()), float(got.min())
    factor, shift = float(f"{factor:.4g}"), float(f"{shift:.4g}")
    fitted = partial(Cause, is_fitted=True)
    yield Cause(CauseKind.NEGATED), lambda: -right
    yield fitted(CauseKind.CLIPPED_ABOVE, value=highest), lambda: np.minimum(right, highest)
    yield fitted(CauseKind.CLIPPED_BELOW, value=lowest), lambda: np.maximum(right, lowest)
    yield fitted(CauseKind.MULTIPLIED, value=factor), lambda: right * factor
    yield fitted(CauseKind.SHIFTED, value=shift), lambda: right + shift


def _fitted_settings(excerpt: Excerpt, layer: NetLayer) -> Iterator[Guess]:
    block: Message = own_block(layer, layer.message)
    for field in tunable_fields(block):
        if field.type == field.TYPE_FLOAT:
            run = partial(_with_setting, excerpt, layer, field.name)
            value = _fit(run, getattr(block, field.name), excerpt.actual)
            for near in dict.fromkeys(float(f"{value:.{digits}g}") for digits in (1, 2, 4)):
                cause = Cause(CauseKind.OTHER_SETTING, None, field.name, near, is_fitted=True)
                yield cause, partial(run, near)


def _fit(run: Callable[[float], Array], value: float, actual: Array) -> float:
    """The setting that brings the result nearest to the port's, by the Gauss-Newton method."""
    with np.errstate(all="ignore"):
        for _ in range(_FITTING_STEPS):
            step = max(abs(value) / 100, 1e-4 if value else 1e-2)
            try:
                here, there = (run(at).astype(np.float64).ravel() for at in (value, value + step))
                slope = (there - here) / step
                change = float(slope @ (actual.ravel() - here) / (slope @ slope))
            except (ValueError, Unsupported):  # the value is refused, or changes the size
                break
            if not abs(change) > 1e-5 * abs(value):
                break
            value += change
    return value
