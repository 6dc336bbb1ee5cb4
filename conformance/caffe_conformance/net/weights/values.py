"""Weights that load, and whose values cannot be right."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.layer_type import ParamRole
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.findings.codes import weights as codes
from caffe_conformance.spec.findings.finding import Code, Finding
from caffe_conformance.spec.text import counted

_CHUNK = 2**20
# Trained weights stay below a few thousand. The square of this bound is near float32's limit.
_LARGEST_SOUND = 1e15
# Rounding can leave a variance just below 0. Down to this share of `eps`, a channel changes by 5%.
_HARMLESS_SHARE_OF_EPS = 0.1
# Training gives a factor of at least 1. Converters have stored a momentum or an `eps` there.
_SMALLEST_SOUND_FACTOR = 0.25
_FEWEST_TO_MATCH_A_FILLER = 256
_MULTIPLYING = (ParamRole.WEIGHTS, ParamRole.TABLE, ParamRole.SCALE)
_DIVERGED = "training diverged: use an earlier snapshot, or train with a lower `base_lr`"
_UNTRAINED = "use a snapshot from later in training, or check that the converter copied this layer"

_Filled: TypeAlias = tuple[NetLayer, Sequence[Array]]


class _Fault(NamedTuple):
    code: Code
    says: str  # follows the layer's name
    fix: str


def value_findings(filled: Sequence[_Filled]) -> Iterator[Finding]:
    for layer, blobs in filled:
        roles = layer.kind.param_roles if layer.kind else ()
        by_role = {role: blob for role, blob in zip(roles, blobs, strict=False) if blob.size}
        if _is_fused(by_role):
            del by_role[ParamRole.FACTOR]
        fault = (
            _out_of_range(blobs, by_role)
            or _bad_statistics(layer, by_role)
            or _untrained(layer, by_role)
        )
        if fault:
            yield layer.finding(*fault)
    yield from _factor_note(filled)


def _is_fused(by_role: dict[ParamRole, Array]) -> bool:
    """NVCaffe's BatchNorm with `scale_bias` stores a scale factor, and never reads it."""
    return ParamRole.FACTOR in by_role and ParamRole.SCALE in by_role


def _out_of_range(blobs: Sequence[Array], by_role: dict[ParamRole, Array]) -> _Fault | None:
    sizes = [float(np.maximum(-blob.min(initial=0), blob.max(initial=0))) for blob in blobs]
    if not all(map(math.isfinite, sizes)):
        bad, total = sum(map(_count_not_finite, blobs)), sum(blob.size for blob in blobs)
        says = f"has NaN or infinite values in {bad:,} of its {counted(total, 'weight')}"
        return _Fault(codes.NOT_FINITE, says, _DIVERGED)
    if ParamRole.FACTOR not in by_role and max(sizes, default=0) > _LARGEST_SOUND:
        says = f"has weights as large as {max(sizes):.2g}, so its outputs are likely to overflow"
        return _Fault(codes.HUGE_WEIGHTS, says, f"{_DIVERGED}; or the file is damaged")
    return None


def _count_not_finite(blob: Array) -> int:
    flat = blob.reshape(-1)
    chunks = (flat[start : start + _CHUNK] for start in range(0, flat.size, _CHUNK))
    return sum(chunk.size - int(np.count_nonzero(np.isfinite(chunk))) for chunk in chunks)


def _bad_statistics(layer: NetLayer, by_role: dict[ParamRole, Array]) -> _Fault | None:
    if ParamRole.VARIANCE not in by_role or ParamRole.MEAN not in by_role:
        return None
    settings = _settings(layer)
    if hasattr(settings, "use_global_stats"):
        is_set = settings.HasField("use_global_stats")
        if not (settings.use_global_stats if is_set else layer.phase == "TEST"):
            return None  # the layer uses each batch's own statistics
    eps = getattr(settings, "eps", 0.0)
    mean, variance = by_role[ParamRole.MEAN], by_role[ParamRole.VARIANCE].astype(float).ravel()
    factor = float(by_role[ParamRole.FACTOR].flat[0]) if ParamRole.FACTOR in by_role else 1.0
    effect = f"multiplies its input by {eps**-0.5:,.0f}" if eps > 0 else "divides by zero"
    if not variance.any():
        says = f"has no stored variance, so it {effect} instead of normalising it"
        fix = "train with `use_global_stats` unset, so that the statistics are gathered"
        return _Fault(codes.NEVER_TRAINED, says, f"{fix}; or have the converter copy them")
    if factor < _SMALLEST_SOUND_FACTOR:
        if factor == 0:
            outcome = f"discards the stored mean and variance, and the layer {effect}"
        else:
            outcome = f"multiplies the stored mean and variance by {1 / factor:.6g}"
        says = f"stores a scale factor of {factor:g} in its third blob, so Caffe {outcome}"
        fix = "if the first two blobs are the mean and the variance, set the third blob to 1"
        return _Fault(codes.BAD_SCALE_FACTOR, says, fix)
    return _negative_variance(variance / factor, eps, may_be_swapped=bool((mean > 0).all()))


def _negative_variance(variance: Array, eps: float, *, may_be_swapped: bool) -> _Fault | None:
    negative = variance < -_HARMLESS_SHARE_OF_EPS * eps
    if not negative.any():
        return None
    effects = []
    if (magnified := negative & (variance + eps > 0)).any():
        channel = int(np.argmin(np.where(magnified, variance, np.inf)))
        gain = float(f"{(variance[channel] + eps) ** -0.5:.2g}")
        effects.append(f"channel {channel} cancels part of `eps`, and is magnified {gain:,g} times")
    if (undefined := np.flatnonzero(negative & ~magnified)).size:
        others = f", as for {counted(undefined.size - 1, 'more channel')}" * (undefined.size > 1)
        stored = f"{variance[undefined[0]]:.3g}"
        effects.append(f"channel {undefined[0]} ({stored}) is below -`eps`, and gives NaN{others}")
    count = counted(int(negative.sum()), "negative variance")
    fix = "repair the conversion, or clamp the variances to 0"
    if may_be_swapped:
        fix += "; every stored mean is positive, so the first two blobs may be swapped"
    return _Fault(codes.NEGATIVE_VARIANCE, f"stores {count}: {'; '.join(effects)}", fix)


def _untrained(layer: NetLayer, by_role: dict[ParamRole, Array]) -> _Fault | None:
    role = next((role for role in _MULTIPLYING if role in by_role), None)
    # With two bottoms, a Scale's only blob is its bias.
    if role is None or (role is ParamRole.SCALE and len(layer.bottoms) > 1):
        return None
    weights, specs, settings = by_role[role], layer.message.param, _settings(layer)
    is_learned = not specs or specs[0].lr_mult != 0
    if is_learned and not (weights.flat[0] or weights.any()):
        says = "has weights that are all zero, so its output does not depend on its input"
        return _Fault(codes.NEVER_TRAINED, says, _UNTRAINED)
    bias = by_role.get(ParamRole.BIAS)
    if not is_learned or bias is None or not hasattr(settings, "weight_filler"):
        return None
    filler, bias_filler = settings.weight_filler, settings.bias_filler
    is_bias_learned = bias_filler.type == "constant" and (len(specs) < 2 or specs[1].lr_mult != 0)
    if is_bias_learned and (bias == bias_filler.value).all() and _matches(weights, filler):
        says = f"has the weights of a fresh `{filler.type}` filler, and a bias that never changed"
        return _Fault(codes.STILL_AT_FILLER, says, _UNTRAINED)
    return None


def _matches(weights: Array, filler: Message) -> bool:
    """Whether the values are what the filler writes, within the error of a sample this large."""
    if filler.type == "constant":
        return bool((weights == filler.value).all())
    fan_in, fan_out = (weights.size / size for size in (*weights.shape, 1, 1)[:2])
    fan = (fan_in, fan_out, (fan_in + fan_out) / 2)[filler.variance_norm]
    deviation = {
        "gaussian": filler.std,
        "xavier": fan**-0.5,
        "msra": (2 / fan) ** 0.5,
        "uniform": (filler.max - filler.min) / 12**0.5,
    }.get(filler.type, 0)
    sample = weights.reshape(-1)[:_CHUNK].astype(float)
    if sample.size < _FEWEST_TO_MATCH_A_FILLER or not deviation > 0:
        return False
    return bool(abs(sample.std() / deviation - 1) < 3 / math.sqrt(sample.size))


def _settings(layer: NetLayer) -> Message:
    return reduce(getattr, layer.known_kind.blocks[:1], layer.message)


def _factor_note(filled: Sequence[_Filled]) -> Iterator[Finding]:
    scaled = [
        (layer, float(blobs[2].flat[0]))
        for layer, blobs in filled
        if layer.type == "BatchNorm" and len(blobs) == 3 and blobs[2].size and blobs[2].flat[0] != 1
    ]
    if scaled:
        layer, factor = scaled[0]
        message = (
            f"Caffe divides the stored mean and variance of `{layer.name}` by its third blob, "
            f"which is {factor:g}"
        )
        if len(scaled) > 1:
            message += f"; the same goes for {counted(len(scaled) - 1, 'more BatchNorm layer')}"
        fix = "in a port, divide both by that scale factor first, or use zeros if it is 0"
        span = layer.source.span if layer.source else None
        yield Finding(codes.BATCH_NORM_FACTOR, message, fix, layer.name, span)
