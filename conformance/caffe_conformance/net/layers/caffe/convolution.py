"""Convolution, Deconvolution and Im2col."""

from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.agreement import ranked_bottoms, require_agreement
from caffe_conformance.net.layers.geometry import (
    Window,
    convolution_window,
    convolved_size,
    deconvolved_size,
    has_pair,
)
from caffe_conformance.net.layers.layer_type import SOME, WEIGHTS_AND_BIAS, InPlace, LayerType
from caffe_conformance.net.layers.shape_rule import (
    Param,
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    conflict,
    missing,
    positive,
    wrong_count,
)
from caffe_conformance.net.layers.sizes import Dims, exceeds, product, shapes_differ, wrapped
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.limits import INT_MAX, MOST_AXES
from caffe_conformance.spec.text import counted, shape_text

_BLOCK = "convolution_param"
_LISTS = {"kernel": "kernel_size", "stride": "stride", "pad": "pad"}


def convolution(context: ShapeContext) -> Shapes:
    return _convolve(context, transposed=False)


def deconvolution(context: ShapeContext) -> Shapes:
    return _convolve(context, transposed=True)


def im2col(context: ShapeContext) -> Shapes:
    bottom = context.bottom()
    axis = context.axis(context.message.convolution_param.axis, f"{_BLOCK}.axis")
    if axis == len(bottom) - 1:
        raise context.wrong_rank("at least one spatial axis after `axis`")
    window = _window(context, len(bottom) - axis - 1)
    sizes = _output_sizes(context, window, bottom, transposed=False)
    return Shapes(((*bottom[:axis], wrapped(product((bottom[axis], *window.kernel))), *sizes),))


def _convolve(context: ShapeContext, *, transposed: bool) -> Shapes:
    settings = context.message.convolution_param
    outputs = positive(context.message, f"{_BLOCK}.num_output")
    group = positive(context.message, f"{_BLOCK}.group")
    bias = [Param((outputs,), f"{_BLOCK}.bias_filler")] * settings.bias_term
    bottom = context.bottoms[0]
    if bottom is None:
        bottom = _implied_bottom(settings)
        if bottom is None:
            _check_groups(context, None, outputs, group)
            params = context.parameters(Param(None, f"{_BLOCK}.weight_filler"), *bias)
            return Shapes((None,) * context.top_count, params)
        axis = settings.axis
    else:
        axis = context.axis(settings.axis, f"{_BLOCK}.axis")
        for other in ranked_bottoms(context)[1:]:
            require_agreement(context, 0, other, "bottoms of one shape")
    window = _window(context, len(bottom) - axis - 1)
    channels = bottom[axis]
    _check_groups(context, channels, outputs, group)
    rows, columns = (channels, outputs) if transposed else (outputs, channels)
    weights = (rows, None if columns is None else columns // group, *window.kernel)
    params = (Param(weights, f"{_BLOCK}.weight_filler"), *bias)
    _check_stored(context, params)
    sizes = _output_sizes(context, window, bottom, transposed=transposed)
    if bias and 0 in sizes:
        raise no_output(context, window, bottom, sizes, _BLOCK)
    top = (*bottom[:axis], outputs, *sizes)
    if not exceeds(product(top), INT_MAX):
        _check_buffer((columns, *window.kernel), bottom[axis + 1 :] if transposed else sizes)
    return Shapes((top,) * context.top_count, context.parameters(*params))


def _implied_bottom(settings: Message) -> Dims | None:
    """A bottom of unknown sizes, where the settings allow only one number of axes."""
    spatial = max(len(getattr(settings, name)) for name in (*_LISTS.values(), "dilation"))
    if any(has_pair(settings, stem) for stem in _LISTS):
        spatial = 2
    if spatial < 2 or not 0 <= settings.axis < MOST_AXES - spatial:
        return None
    rank: int = settings.axis + 1 + spatial
    return (None,) * rank


def _window(context: ShapeContext, spatial: int) -> Window:
    settings = context.message.convolution_param
    for stem, name in _LISTS.items():
        if has_pair(settings, stem):
            _check_pair(context, stem, spatial)
        elif name == "kernel_size" and spatial and not settings.kernel_size:
            raise missing(f"{_BLOCK}.kernel_size")
    for name in (*_LISTS.values(), "dilation"):
        given = len(getattr(settings, name))
        if given not in (0, 1, spatial):
            axes = counted(spatial, "spatial axis", "spatial axes")
            allowed = f"once, or once for each axis: {context.describe()} has {axes}"
            raise wrong_count(f"{_BLOCK}.{name}", given, allowed)
    window = convolution_window(settings, spatial)
    _require_positive(settings, "kernel", window.kernel)
    # Caffe checks only the list form of a stride, and Deconvolution never divides by it.
    if context.message.type != "Deconvolution" or not has_pair(settings, "stride"):
        _require_positive(settings, "stride", window.stride)
    return window


def _require_positive(settings: Message, stem: str, sizes: tuple[int, ...]) -> None:
    paired = has_pair(settings, stem)
    for axis, size in enumerate(sizes):
        if size <= 0:
            name = f"{stem}_{'hw'[axis]}" if paired else _LISTS[stem]
            if paired and not settings.HasField(name):
                raise missing(f"{_BLOCK}.{name}")
            raise bad_setting(f"{_BLOCK}.{name}", size % 2**32, "from 1 to 2^31 - 1")


def _check_pair(context: ShapeContext, stem: str, spatial: int) -> None:
    settings = context.message.convolution_param
    half = f"{stem}_h" if settings.HasField(f"{stem}_h") else f"{stem}_w"
    if spatial != 2:
        raise Refusal(
            codes.WRONG_RANK,
            f"sets `{half}`, which needs 2 spatial axes, but {context.describe()} has {spatial}",
            f"use `{_LISTS[stem]}`, or give the layer an N, C, H, W bottom",
            f"{_BLOCK}.{half}",
        )
    if getattr(settings, _LISTS[stem]):
        raise conflict(_BLOCK, _LISTS[stem], half)


def _check_groups(context: ShapeContext, channels: int | None, outputs: int, group: int) -> None:
    if channels is not None and channels % group:
        raise Refusal(
            codes.GROUP_NOT_DIVIDING,
            f"has `group: {group}`, which does not divide the {counted(channels, 'input channel')} "
            f"of {context.describe()}",
            f"choose a divisor of {channels}; for a depthwise layer set both `group` and "
            f"`num_output` to {channels}",
            f"{_BLOCK}.group",
        )
    if outputs % group:
        raise Refusal(
            codes.GROUP_NOT_DIVIDING,
            f"has `group: {group}`, which does not divide `num_output: {outputs}`",
            f"make `num_output` a multiple of {group}",
            f"{_BLOCK}.group",
        )


def _check_stored(context: ShapeContext, params: tuple[Param, ...]) -> None:
    wanted = [param.shape for param in params]
    if context.stored and (
        len(context.stored) != len(wanted) or any(map(shapes_differ, context.stored, wanted))
    ):
        raise Refusal(
            codes.BAD_INLINE_BLOB,
            f"needs blobs of {' and '.join(map(shape_text, wanted))}, "
            f"but those written in it are {' and '.join(map(shape_text, context.stored))}",
            "give each blob a `shape` that matches the layer's settings",
            "blobs",
        )


def _output_sizes(context: ShapeContext, window: Window, bottom: Dims, *, transposed: bool) -> Dims:
    resize = deconvolved_size if transposed else convolved_size
    inputs = bottom[len(bottom) - len(window.kernel) :]
    sizes = tuple(
        None if size is None else resize(window, axis, size) for axis, size in enumerate(inputs)
    )
    if any(exceeds(0, size) for size in sizes):
        raise no_output(context, window, bottom, sizes, _BLOCK)
    return tuple(map(wrapped, sizes))


def no_output(
    context: ShapeContext, window: Window, bottom: Dims, sizes: Dims, block: str
) -> Refusal:
    """For a window that leaves a negative size, or a size of 0 that the layer cannot bear."""
    first = len(bottom) - len(sizes)
    axis = first + next(axis for axis, size in enumerate(sizes) if exceeds(1, size))
    if 0 in bottom[first:]:
        return context.empty_bottom(0)
    extent = shape_text([window.extent(each) for each in range(len(sizes))])
    says = f"has a {extent} window, which is larger than its {shape_text(bottom[first:])} input"
    fix, field = "enlarge the net's input, add `pad` or shrink the kernel", "kernel_size"
    if context.message.type == "Deconvolution":
        says = f"has `pad` {shape_text(window.pad)}, which trims away its whole output"
        fix, field = "reduce `pad`: Deconvolution removes it from each side of the output", "pad"
    elif context.message.type == "Pooling":
        fix = "enlarge the net's input, or use `global_pooling: true` in place of the kernel"
    negative = any(exceeds(0, size) for size in sizes)
    return Refusal(
        codes.WINDOW_TOO_LARGE if negative else codes.EMPTY_BLOB,
        f"{says}, so the output would be {shape_text(sizes)}",
        fix,
        f"{block}.{field}",
        trace=((0, axis),),
    )


def _check_buffer(rows: Dims, positions: Dims) -> None:
    elements = product((*rows, *positions))
    if exceeds(elements, INT_MAX):
        raise Refusal(
            codes.SCRATCH_TOO_LARGE,
            f"needs a hidden im2col buffer of {shape_text(rows)} by {shape_text(positions)}: "
            f"{elements:,} elements, over Caffe's limit of 2^31 - 1",
            "tile the image, or shrink the image or the kernel; a smaller batch will not help",
            f"{_BLOCK}.kernel_size",
        )


def _one_top_per_bottom(kind: LayerType, message: Message, dialect: Dialect) -> LayerType:
    engine = _BLOCK if dialect.deconvolution_reads_engine else kind.engine
    return replace(kind, tops=(max(1, len(message.bottom)),) * 2, engine=engine)


CONVOLUTION = LayerType(
    "Convolution",
    convolution,
    (_BLOCK,),
    SOME,
    SOME,
    adjust=_one_top_per_bottom,
    engine=_BLOCK,
    learns=True,
    in_place=InPlace.UNSAFE,
    is_linear=True,
    param_roles=WEIGHTS_AND_BIAS,
    tops_fix="give one top for each bottom, or Concat the bottoms first",
    convolves=True,
)
TYPES = (
    CONVOLUTION,
    replace(CONVOLUTION, name="Deconvolution", rule=deconvolution, engine=None, is_transposed=True),
    LayerType("Im2col", im2col, (_BLOCK,), in_place=InPlace.UNSAFE),
)
