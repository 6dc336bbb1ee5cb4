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

from caffe_conformance.compare.excerpt import Excerpt
from caffe_conformance.compare.settings import own_block, tunable_fields
from caffe_conformance.formats.source import Message
from caffe_conformance.mutants.catalog import mutants
from caffe_conformance.net.model import Layer
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, Suite, Unsupported

# The words that follow "the port's values match if", and the blob that the mistake gives.
Guess: TypeAlias = tuple[str, Callable[[], Array]]

_FITTING_STEPS = 12
# With fewer values than this, some number fits whatever the mistake was.
_FEWEST_TO_FIT = 4
# Those of published detectors, and then other round numbers.
_THRESHOLDS = (0.45, 0.5, 0.3, 0.4, 0.6, 0.7, 0.01, 0.25, 0.2, 0.1, 0.05, 0.35, 0.55, 0.8, 0.9, 1)


def guesses(excerpt: Excerpt, right: Array) -> Iterator[Guess]:
    if excerpt.actual.size >= _FEWEST_TO_FIT and excerpt.actual.min() == excerpt.actual.max():
        # Many mistakes give a constant, so none of them can be named.
        constant = excerpt.actual.flat[0]
        yield f"the result is {constant:g} everywhere", lambda: np.full_like(right, constant)
        return
    yield from _each_layer(excerpt, (_ignored_settings, _left_out, _swapped_weights))
    yield from _mutant_mistakes(excerpt)
    yield from _each_layer(excerpt, (_other_choices, _applied_twice, _other_thresholds))
    yield from _rearranged(right, excerpt.actual)
    is_finite = np.isfinite(right).all() and np.isfinite(excerpt.actual).all()
    if right.shape == excerpt.actual.shape and right.size >= _FEWEST_TO_FIT and is_finite:
        yield from _changed_result(right, excerpt.actual)
        yield from _each_layer(excerpt, (_fitted_settings,))


def _each_layer(
    excerpt: Excerpt, kinds: Sequence[Callable[[Excerpt, Layer], Iterator[Guess]]]
) -> Iterator[Guess]:
    for kind, layer in itertools.product(kinds, reversed(excerpt.layers)):
        for words, compute in kind(excerpt, layer):
            is_named = layer.label in words or len(excerpt.layers) == 1
            yield words if is_named else f"{words} in {layer.label}", compute


def _with_setting(excerpt: Excerpt, layer: Layer, field: str, value: object) -> Array:
    """A value of None clears the field. A field of an inner block is written `block.field`."""
    message = copy.deepcopy(layer.message)
    inner, _, field = field.rpartition(".")
    block = getattr(own_block(layer, message), inner) if inner else own_block(layer, message)
    block.ClearField(field)
    if value is not None:
        setattr(block, field, value)
    return excerpt.run(excerpt.request(layer, [message]))


def _ignored_settings(excerpt: Excerpt, layer: Layer) -> Iterator[Guess]:
    block = own_block(layer, layer.message)
    for field, _ in block.ListFields() if block is not None else ():
        if not field.message_type:
            compute = partial(_with_setting, excerpt, layer, field.name, None)
            yield f"`{field.name}` is ignored", compute


def _other_choices(excerpt: Excerpt, layer: Layer) -> Iterator[Guess]:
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
                yield f"{field.name} is {text}", compute


def _other_thresholds(excerpt: Excerpt, layer: Layer) -> Iterator[Guess]:
    """Detections change in steps, so these settings cannot be fitted."""
    if layer.type == "DetectionOutput":
        changed = partial(_with_setting, excerpt, layer)
        yield "`top_k` is ignored", partial(changed, "nms_param.top_k", None)
        for field in ("confidence_threshold", "nms_param.nms_threshold"):
            for value in _THRESHOLDS:
                yield f"{field.rpartition('.')[2]} is {value:g}", partial(changed, field, value)


def _left_out(excerpt: Excerpt, layer: Layer) -> Iterator[Guess]:
    message = layer.message
    if len(message.top) == 1:
        # Dropout copies its bottom in TEST.
        stand_in = type(message)(
            type="Dropout", bottom=message.bottom[:1], top=message.top, phase="TEST"
        )
        yield f"{layer.label} is left out", partial(excerpt.run, excerpt.request(layer, [stand_in]))


def _applied_twice(excerpt: Excerpt, layer: Layer) -> Iterator[Guess]:
    if len(layer.bottoms) == len(layer.tops) == 1 and not layer.param_shapes:
        again = copy.deepcopy(layer.message)
        again.bottom[:] = again.top
        request = excerpt.request(layer, [layer.message, again])
        yield f"{layer.label} is applied twice", partial(excerpt.run, request)


def _swapped_weights(excerpt: Excerpt, layer: Layer) -> Iterator[Guess]:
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

    axes = "axes" if weights.ndim == 2 else "two channel axes"
    words = f"the weights' {axes} are swapped" + " inside each group" * (groups > 1)
    stored = (groups, grouped.shape[2], grouped.shape[1], *grouped.shape[3:])
    yield words, partial(run, lambda: grouped.swapaxes(1, 2))
    yield words, partial(run, lambda: grouped.reshape(stored).swapaxes(1, 2))
    if weights.ndim == 4 and weights.shape[1] == 3:
        words = "the input's channels are reversed, as between BGR and RGB"
        yield words, partial(run, lambda: weights[:, ::-1])


def _mutant_mistakes(excerpt: Excerpt) -> Iterator[Guess]:
    request, types = excerpt.request(), {layer.type for layer in excerpt.layers}

    def answer(compute: Callable[[ForwardRequest], Any]) -> Array:
        blobs: Blobs = compute(request)
        return blobs[excerpt.blob]

    for mutant in mutants():
        if mutant.suite is Suite.LAYERS and (met := sorted(types.intersection(mutant.layers))):
            layer_type, _, rest = mutant.mistake.partition(" ")
            if mutant.field and rest.endswith(" by default"):
                value = rest.removeprefix(f"has {mutant.field} ").removesuffix(" by default")
                words = f"{mutant.field} is {value}" + f" in {layer_type}" * (len(types) > 1)
            elif layer_type in types:
                words = f"its {mutant.mistake}"
            else:
                words = f"its {met[0]} {mutant.mistake}"
            yield words, partial(answer, mutant.answer)


def _rearranged(right: Array, actual: Array) -> Iterator[Guess]:
    if right.ndim == actual.ndim and right.shape[:2] == actual.shape[:2]:
        lost = np.subtract(right.shape, actual.shape)
        if lost.any() and set(lost) <= {0, 1}:
            words = "the output's size is rounded down, where Caffe rounds up"
            yield words, lambda: right[tuple(map(slice, actual.shape))]
    if right.ndim == 4:
        words = "the result has its channels last"
        yield words, lambda: right.transpose(0, 2, 3, 1).reshape(actual.shape)
        yield "the result's height and width are swapped", lambda: right.swapaxes(2, 3)
    if right.ndim > 1:
        yield "the result's channels are reversed", lambda: right[:, ::-1]
        yield "the samples are in reverse order", lambda: right[::-1]
        yield "every sample gets the first sample's result", lambda: right[:1].repeat(len(right), 0)


def _changed_result(right: Array, actual: Array) -> Iterator[Guess]:
    with np.errstate(all="ignore"):
        want, got = (each.astype(np.float64).ravel() for each in (right, actual))
        factor, shift = float(want @ got / (want @ want)), float((got - want).mean())
    highest, lowest = float(got.max()), float(got.min())
    yield "the result is negated", lambda: -right
    yield f"the result is clipped at {highest:g}", lambda: np.minimum(right, highest)
    yield f"the result is clipped below at {lowest:g}", lambda: np.maximum(right, lowest)
    yield f"the result is multiplied by {factor:.4g}", lambda: right * float(f"{factor:.4g}")
    yield f"{shift:.4g} is added to the result", lambda: right + float(f"{shift:.4g}")


def _fitted_settings(excerpt: Excerpt, layer: Layer) -> Iterator[Guess]:
    block: Message = own_block(layer, layer.message)
    for field in tunable_fields(block):
        if field.type == field.TYPE_FLOAT:
            run = partial(_with_setting, excerpt, layer, field.name)
            value = _fit(run, getattr(block, field.name), excerpt.actual)
            for text in dict.fromkeys(f"{value:.{digits}g}" for digits in (1, 2, 4)):
                yield f"{field.name} is {float(text):g}", partial(run, float(text))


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
