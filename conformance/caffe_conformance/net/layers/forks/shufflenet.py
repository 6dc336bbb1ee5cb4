"""The layers of ShuffleNet's models: ShuffleChannel and ConvolutionDepthwise."""

from collections.abc import Sequence

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.caffe.convolution import no_output
from caffe_conformance.net.layers.geometry import Window
from caffe_conformance.net.layers.layer_type import SOME, WEIGHTS_AND_BIAS, InPlace, LayerType
from caffe_conformance.net.layers.shape_rule import (
    Param,
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    positive,
)
from caffe_conformance.net.layers.sizes import NEVER_SHAPED, Dim, exceeds, int32, product
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.limits import INT_MAX

_BLOCK = "convolution_param"
_LISTS = {"kernel": "kernel_size", "stride": "stride", "pad": "pad"}


def shuffle_channel(context: ShapeContext) -> Shapes:
    positive(context.message, "shuffle_channel_param.group")
    # The layer counts neither its bottoms nor its tops, and uses only the first of each.
    return Shapes((context.as_nchw(), *[NEVER_SHAPED] * (context.top_count - 1)))


def channel_sources(channels: int, group: int, *, in_place: bool = False) -> list[int]:
    """The bottom's channel that each of the top's channels ends up holding."""
    top = list(range(channels))
    bottom = top if in_place else top.copy()
    for channel in range(channels):
        row, column = divmod(channel, channels // group)
        top[column * group + row] = bottom[channel]
    return top


def convolution_depthwise(context: ShapeContext) -> Shapes:
    settings = context.message.convolution_param
    for stem, name in _LISTS.items():
        if not _sides(settings, stem):
            says = f"has no `{name}`, for which this layer has no default"
            fix = f"write all of `kernel_size`, `stride` and `pad` in `{_BLOCK}`"
            raise Refusal(codes.MISSING_SETTING, says, fix, f"{_BLOCK}.{name}")
        if stem != "pad" and 0 in _sides(settings, stem):
            raise bad_setting(f"{_BLOCK}.{name}", 0, "at least 1")
    window, bottom = depthwise_window(settings), context.as_nchw()
    context.needs_elements(product(bottom[:2]))
    sizes = tuple(_output_size(window, axis, size) for axis, size in enumerate(bottom[2:]))
    if any(exceeds(1, size) for size in sizes):
        context.with_rank(4, "N, C, H, W")  # a missing side is the likelier cause
        raise no_output(context, window, bottom, sizes, _BLOCK)
    top = (*bottom[:2], *sizes)
    if exceeds(product((*top, *window.kernel)), INT_MAX):
        says = "needs a hidden buffer of more than 2^31 - 1 elements, Caffe's limit"
        fix = "shrink the batch or the image, and check that the kernel fits the padded input"
        raise Refusal(codes.SCRATCH_TOO_LARGE, says, fix, f"{_BLOCK}.kernel_size")
    weights = Param((bottom[1], 1, *window.kernel), f"{_BLOCK}.weight_filler")
    bias = [Param((bottom[1],), f"{_BLOCK}.bias_filler")] * settings.bias_term
    return Shapes((top,), context.parameters(weights, *bias))


def depthwise_window(settings: Message) -> Window:
    kernel, stride, pad = (_sides(settings, stem) for stem in _LISTS)
    return Window(kernel, stride, pad, _first_two(settings.dilation or [1]))


def as_convolution(message: Message, channels: int) -> Message:
    """A Convolution layer that computes what this ConvolutionDepthwise does."""
    window = depthwise_window(message.convolution_param)
    settings = {
        "num_output": channels,
        "group": channels,
        "bias_term": message.convolution_param.bias_term,
        "kernel_size": window.kernel,
        "stride": window.stride,
        "pad": window.pad,
        "dilation": window.dilation,
    }
    return type(message)(name=message.name, type="Convolution", convolution_param=settings)


def _sides(settings: Message, stem: str) -> tuple[int, ...]:
    """A whole `_h` and `_w` pair wins over the list, and half a pair is ignored."""
    if settings.HasField(f"{stem}_h") and settings.HasField(f"{stem}_w"):
        return getattr(settings, f"{stem}_h"), getattr(settings, f"{stem}_w")
    return _first_two(getattr(settings, _LISTS[stem]))


def _first_two(values: Sequence[int]) -> tuple[int, ...]:
    return (*values, *values)[:2]


def _output_size(window: Window, axis: int, size: Dim) -> Dim:
    # The arithmetic is unsigned, so a window that does not fit wraps around.
    return (
        None if size is None else int32(window.slack(axis, size) % 2**32 // window.stride[axis] + 1)
    )


TYPES = (
    LayerType(
        "ShuffleChannel",
        shuffle_channel,
        ("shuffle_channel_param",),
        SOME,
        SOME,
        in_place=InPlace.UNSAFE,
        copies_values=True,
        keeps_rank=True,
    ),
    LayerType(
        "ConvolutionDepthwise",
        convolution_depthwise,
        (_BLOCK,),
        learns=True,
        in_place=InPlace.UNDEFINED,
        is_linear=True,
        param_roles=WEIGHTS_AND_BIAS,
        keeps_rank=True,
        stock_form=(
            "use a Convolution with both `group` and `num_output` equal to its input channels"
        ),
    ),
)
