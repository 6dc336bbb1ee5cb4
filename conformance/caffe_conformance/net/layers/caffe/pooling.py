"""Pooling and spatial pyramid pooling."""

from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.caffe.convolution import no_output
from caffe_conformance.net.layers.geometry import (
    Window,
    has_pair,
    pooled_size,
    pooling_window,
    pyramid_window,
    rounds_down,
)
from caffe_conformance.net.layers.layer_type import InPlace, LayerType
from caffe_conformance.net.layers.shape_rule import (
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    conflict,
    missing,
    positive,
)
from caffe_conformance.net.layers.sizes import exceeds, product
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.text import shape_text

_BLOCK = "pooling_param"


def pooling(context: ShapeContext, *, adds_windows: bool = False) -> Shapes:
    settings = context.message.pooling_param
    _check_fields(settings)
    window = pooling_window(settings, 1, 1, adds_windows=adds_windows)
    _check_window(settings, window)
    bottom = context.with_rank(4, "N, C, H, W")
    if settings.global_pooling:
        context.needs_elements(product(bottom[2:]))
        return Shapes(((*bottom[:2], 1, 1),) * context.top_count)
    floor = rounds_down(settings)
    sizes = tuple(
        None if size is None else pooled_size(window, axis, size, floor=floor)
        for axis, size in enumerate(bottom[2:])
    )
    if any(exceeds(0, size) for size in sizes):
        raise no_output(context, window, bottom, sizes, _BLOCK)
    return Shapes(((*bottom[:2], *sizes),) * context.top_count)


def _check_fields(settings: Message) -> None:
    kernels = [name for name in ("kernel_size", "kernel_h", "kernel_w") if settings.HasField(name)]
    if settings.global_pooling:
        if kernels:
            raise conflict(_BLOCK, "global_pooling", kernels[0])
    elif len(kernels) == 3:
        raise conflict(_BLOCK, "kernel_size", "kernel_h")
    elif not kernels:
        raise missing(f"{_BLOCK}.kernel_size")
    elif "kernel_size" not in kernels:
        _require_both_halves(settings, "kernel")
    for stem in ("pad", "stride"):
        if has_pair(settings, stem):
            _require_both_halves(settings, stem)
            if settings.HasField(stem):
                raise conflict(_BLOCK, stem, f"{stem}_h")


def _require_both_halves(settings: Message, stem: str) -> None:
    for half in (f"{stem}_h", f"{stem}_w"):
        if not settings.HasField(half):
            raise missing(f"{_BLOCK}.{half}")


def _field(settings: Message, stem: str, axis: int) -> str:
    """The path of the field that sets `stem` on one axis."""
    both = "kernel_size" if stem == "kernel" else stem
    return f"{_BLOCK}.{both if settings.HasField(both) else stem + ('_h', '_w')[axis]}"


def _check_window(settings: Message, window: Window) -> None:
    for axis in (0, 1):
        kernel, stride, pad = window.kernel[axis], window.stride[axis], window.pad[axis]
        for stem, size in (("kernel", kernel), ("stride", stride)):
            if size <= 0:
                raise bad_setting(_field(settings, stem, axis), size % 2**32, "from 1 to 2^31 - 1")
        if settings.global_pooling and stride != 1:
            raise bad_setting(_field(settings, "stride", axis), stride, "1 with `global_pooling`")
        if settings.global_pooling and pad:
            raise bad_setting(_field(settings, "pad", axis), pad, "0 with `global_pooling`")
        if pad and settings.pool == settings.STOCHASTIC:
            raise bad_setting(_field(settings, "pad", axis), pad, "0 with `pool: STOCHASTIC`")
        if pad >= kernel:
            raise Refusal(
                codes.PAD_TOO_LARGE,
                f"pads by {pad}, which is not less than its kernel of {kernel}",
                f"pad by at most {kernel - 1}",
                _field(settings, "pad", axis),
            )


def pyramid_pooling(context: ShapeContext) -> Shapes:
    levels = positive(context.message, "spp_param.pyramid_height")
    samples, channels, height, width = context.with_rank(4, "N, C, H, W")
    context.needs_elements(product((height, width)))
    if levels == 1:
        return Shapes(((samples, channels, 1, 1),))
    context.not_in_place()
    if height is None or width is None:
        return Shapes(((samples, None),))
    bins = sum(_pyramid_bins(context, level, height, width) for level in range(levels))
    return Shapes(((samples, product((channels, bins))),))


def _pyramid_bins(context: ShapeContext, level: int, height: int, width: int) -> int:
    settings = context.message.spp_param
    window = pyramid_window(level, height, width)
    if any(window.pad) and settings.pool == settings.STOCHASTIC:
        raise Refusal(
            codes.BAD_SETTING,
            f"has to pad {context.describe()} at level {level}, which `pool: STOCHASTIC` forbids",
            f"use MAX or AVE, or a height and width that {2**level} divides",
            "spp_param.pool",
        )
    for axis in (0, 1):
        if window.pad[axis] >= window.kernel[axis]:
            raise Refusal(
                codes.PAD_TOO_LARGE,
                f"cannot cut {context.describe()} into {2**level}x{2**level} bins: its "
                f"{shape_text(window.kernel)} window would be padded by {shape_text(window.pad)}",
                f"lower `pyramid_height` to {level}, or enlarge the net's input",
                "spp_param.pyramid_height",
                trace=((0, axis + 2),),
            )
    return pooled_size(window, 0, height) * pooled_size(window, 1, width)


def _mask_needs_max(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    settings = message.pooling_param
    return kind if settings.pool == settings.MAX else replace(kind, tops=(1, 1))


TYPES = (
    LayerType(
        "Pooling",
        pooling,
        (_BLOCK,),
        tops=(1, 2),
        adjust=_mask_needs_max,
        engine=_BLOCK,
        in_place=InPlace.UNSAFE,
        tops_fix="give one top; only MAX pooling may add a second, for its mask",
    ),
    LayerType("SPP", pyramid_pooling, ("spp_param",), in_place=InPlace.UNDEFINED),
)
