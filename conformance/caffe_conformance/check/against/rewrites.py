"""Rewrites of a layer that compute the same values in Caffe, in forms that more runtimes read."""

import copy
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers import geometry
from caffe_conformance.net.model import NetLayer


@dataclass(frozen=True)
class LayerRewrite:
    advice: str
    layers: tuple[Message, ...]  # these replace the layer
    transposes_weights: bool = False


def rewrite_of(layer: NetLayer) -> LayerRewrite | None:
    rule = RULES.get(layer.type)
    shape = layer.bottom_shapes[0] if layer.bottom_shapes else None
    if rule is None or layer.refused or not shape:
        return None
    return rule(copy.deepcopy(layer.message), layer, len(shape))


def _power(like: Message, suffix: str, bottom: str, top: str, **settings: float) -> Message:
    name = f"{like.name}_{suffix}"
    return type(like)(name=name, type="Power", bottom=[bottom], top=[top], power_param=settings)


def _lrn(message: Message, _: NetLayer, __: int) -> LayerRewrite | None:
    settings, top = message.lrn_param, message.top[0]
    k = settings.k if settings.norm_region == settings.ACROSS_CHANNELS else 1
    if k <= 0:
        return None
    settings.alpha /= k
    settings.beta, settings.local_size = settings.beta, settings.local_size
    settings.ClearField("k")
    advice = (
        f"write `local_size: {settings.local_size} alpha: {settings.alpha:.7g} "
        f"beta: {settings.beta:.7g}` with no `k`"
    )
    if k == 1:
        return LayerRewrite(advice, (message,))
    scale = k**-settings.beta
    advice += f", and follow the layer with a Power layer of `scale: {scale:.7g}`"
    return LayerRewrite(advice, (message, _power(message, "scale", top, top, scale=scale)))


def _log(message: Message, _: NetLayer, __: int) -> LayerRewrite | None:
    settings, top = copy.deepcopy(message.log_param), message.top[0]
    message.ClearField("log_param")
    layers, steps = [message], ["delete `log_param`"]
    if (settings.scale, settings.shift) != (1, 0):
        bottom, message.bottom[0] = message.bottom[0], top
        linear = {"scale": settings.scale, "shift": settings.shift}
        layers.insert(0, _power(message, "input", bottom, top, **linear))
        stated = f"`scale: {settings.scale:.7g} shift: {settings.shift:.7g}`"
        steps.append(f"put a Power layer of {stated} before the layer")
    if settings.base != -1:
        scale = 1 / math.log(settings.base)
        layers.append(_power(message, "base", top, top, scale=scale))
        steps.append(f"put a Power layer of `scale: {scale:.7g}` after the layer")
    return LayerRewrite(", and ".join(steps), tuple(layers)) if layers[1:] else None


def _concat(message: Message, _: NetLayer, rank: int) -> LayerRewrite:
    axis = geometry.concat_axis(message.concat_param, rank)
    message.concat_param.Clear()
    message.concat_param.axis = axis
    return LayerRewrite(f"write `concat_param {{ axis: {axis} }}`", (message,))


def _slice(message: Message, layer: NetLayer, rank: int) -> LayerRewrite | None:
    settings = message.slice_param
    axis = geometry.slice_axis(settings, rank)
    if not (length := (layer.bottom_shapes[0] or ())[axis]):
        return None
    step = length // len(message.top)
    points = list(settings.slice_point) or list(range(step, length, step))
    settings.Clear()
    settings.axis = axis
    settings.slice_point.extend(points)
    stated = "".join(f" slice_point: {point}" for point in points)
    return LayerRewrite(f"write `slice_param {{ axis: {axis}{stated} }}`", (message,))


def _window(message: Message, _: NetLayer, rank: int) -> LayerRewrite | None:
    settings = message.convolution_param
    if rank - geometry.canonical_axis(settings.axis, rank) != 3:
        return None
    window = geometry.convolution_window(settings, 2)
    stated = []
    for stem, name in (("kernel", "kernel_size"), ("stride", "stride"), ("pad", "pad")):
        if len(getattr(settings, name)) > 1 or geometry.has_pair(settings, stem):
            settings.ClearField(name)
            for side, size in zip("hw", getattr(window, stem), strict=True):
                setattr(settings, f"{stem}_{side}", size)
                stated.append(f"{stem}_{side}: {size}")
    advice = f"write those sizes as `{' '.join(stated)}`"
    return LayerRewrite(advice, (message,)) if stated else None


def _positive_axis(block: str) -> "_Rule":
    def rule(message: Message, _: NetLayer, rank: int) -> LayerRewrite | None:
        settings = getattr(message, block)
        if settings.axis >= 0:
            return None
        # Reshape counts a negative axis from one past the last axis.
        settings.axis += rank + (message.type == "Reshape")
        return LayerRewrite(f"write `axis: {settings.axis}`", (message,))

    return rule


def _inner_product(message: Message, layer: NetLayer, rank: int) -> LayerRewrite | None:
    if not message.inner_product_param.transpose:
        return _positive_axis("inner_product_param")(message, layer, rank)
    if message.blobs or any(spec.name for spec in message.param):
        return None
    message.inner_product_param.ClearField("transpose")
    advice = "delete `transpose`, and store the layer's first blob of weights transposed"
    return LayerRewrite(advice, (message,), transposes_weights=True)


def _eltwise(message: Message, _: NetLayer, __: int) -> LayerRewrite | None:
    settings = message.eltwise_param
    coefficients = list(settings.coeff)
    if not coefficients or message.top[0] in message.bottom:
        return None
    settings.ClearField("coeff")
    if settings.operation != settings.SUM:
        return LayerRewrite("delete `coeff`, which only a sum uses", (message,))
    scaling = []
    for index, scale in enumerate(coefficients):
        if scale != 1:
            scaled = f"{message.name}_scaled{index}"
            bottom, message.bottom[index] = message.bottom[index], scaled
            scaling.append(_power(message, f"scaled{index}", bottom, scaled, scale=scale))
    advice = "delete `coeff`, and pass each bottom through a Power layer with that `scale`"
    return LayerRewrite(advice, (*scaling, message))


def _flatten(message: Message, layer: NetLayer, rank: int) -> LayerRewrite | None:
    settings = message.flatten_param
    first, last = (geometry.canonical_axis(a, rank) for a in (settings.axis, settings.end_axis))
    after = (layer.bottom_shapes[0] or ())[last + 1 :]
    if None in after:
        return None
    sizes = [0] * first + [-1, *after]
    message.ClearField("flatten_param")
    message.type = "Reshape"
    message.reshape_param.shape.dim.extend(sizes)
    stated = " ".join(f"dim: {size}" for size in sizes)
    return LayerRewrite(f"replace the layer with a Reshape of `shape {{ {stated} }}`", (message,))


_Rule = Callable[[Message, NetLayer, int], LayerRewrite | None]
RULES: Mapping[str, _Rule] = {
    "Concat": _concat,
    "Convolution": _window,
    "Crop": _positive_axis("crop_param"),
    "Deconvolution": _window,
    "Eltwise": _eltwise,
    "Flatten": _flatten,
    "InnerProduct": _inner_product,
    "Log": _log,
    "LRN": _lrn,
    "Reshape": _positive_axis("reshape_param"),
    "Scale": _positive_axis("scale_param"),
    "Slice": _slice,
    "Softmax": _positive_axis("softmax_param"),
}
