"""Layers that keep their bottom's shape and look across it: statistics, scales and biases."""

from caffe_conformance.findings.codes import shapes as codes
from caffe_conformance.layers.caffe.elementwise import same_shape
from caffe_conformance.layers.shape_rule import Param, Refusal, Setup, Shapes, bad_setting
from caffe_conformance.layers.sizes import InferredShape, count, int32, product, shapes_differ, show


def batch_norm(layer: Setup) -> Shapes:
    for index, entry in enumerate(layer.message.param[: len(layer.stored) or 3]):
        if entry.lr_mult != 0:
            raise Refusal(
                codes.LEARNABLE_STATISTICS,
                f"leaves `lr_mult` at {entry.lr_mult:g} for statistics that cannot be learned",
                "delete its `param` entries; a Scale layer after it learns the scale and shift",
                f"param[{index}].lr_mult",
            )
    channels = None
    if layer.bottoms[0] is not None:
        channels = layer.bottom()[layer.axis(1)]
        layer.needs_elements(count(layer.bottom()))
    params = layer.parameters(Param((channels,)), Param((channels,)), Param((1,)))
    return Shapes(same_shape(layer).tops, params)


def local_response(layer: Setup) -> Shapes:
    size = layer.message.lrn_param.local_size
    if size % 2 == 0 or int32(size) < 0:
        raise bad_setting("lrn_param.local_size", size, "odd")
    return Shapes((layer.with_rank(4, "N, C, H, W"),))


def mean_variance(layer: Setup) -> Shapes:
    shape = layer.as_nchw()
    layer.needs_elements(product(shape[1 if layer.message.mvn_param.across_channels else 2 :]))
    return Shapes((shape,))


def softmax(layer: Setup) -> Shapes:
    axis = layer.axis(layer.message.softmax_param.axis, "softmax_param.axis")
    layer.needs_elements(layer.bottom()[axis])
    return same_shape(layer)


def bias(layer: Setup) -> Shapes:
    learned = [] if len(layer.bottoms) > 1 else [_learned(layer, "bias_param", "filler")]
    params = layer.parameters(*learned)
    operand = layer.bottoms[1] if len(layer.bottoms) > 1 else params[0].shape
    _check_broadcast(layer, "bias_param", operand, adds=True)
    return Shapes(same_shape(layer).tops, params)


def scale(layer: Setup) -> Shapes:
    learned = [] if len(layer.bottoms) > 1 else [_learned(layer, "scale_param", "filler")]
    params = layer.parameters(*learned)
    operand = layer.bottoms[1] if len(layer.bottoms) > 1 else params[0].shape
    _check_broadcast(layer, "scale_param", operand, adds=False)
    if layer.message.scale_param.bias_term:
        if not layer.stored:
            if layer.bottoms[0] is not None:
                layer.axis(layer.message.scale_param.axis, "scale_param.axis")
            params += (Param(operand, "scale_param.bias_filler"),)
        elif len(params) + len(layer.bottoms) < 3:
            # The inner Bias layer is made from the same message, so it takes the scale's blob.
            params *= 2
        for param in (params[0], params[-1]):
            _check_broadcast(layer, "scale_param", param.shape, adds=True)
    return Shapes(same_shape(layer).tops, params)


def _learned(layer: Setup, block: str, filler: str) -> Param:
    """The blob that spans `num_axes` axes of the bottom from `axis`."""
    if layer.stored:
        return Param(layer.stored[0])
    settings = getattr(layer.message, block)
    if settings.num_axes < -1:
        raise bad_setting(f"{block}.num_axes", settings.num_axes, "0 or more, or -1 for the rest")
    bottom = layer.bottoms[0]
    if bottom is None:
        return Param((None,) if settings.num_axes == 1 else None, f"{block}.{filler}")
    first = layer.axis(settings.axis, f"{block}.axis")
    end = len(bottom) if settings.num_axes == -1 else first + settings.num_axes
    if end > len(bottom):
        allowed = f"at most {len(bottom) - first} from axis {first} of {layer.describe()}"
        raise bad_setting(f"{block}.num_axes", settings.num_axes, allowed)
    return Param(bottom[first:end], f"{block}.{filler}")


def _check_broadcast(layer: Setup, block: str, operand: InferredShape, *, adds: bool) -> None:
    """The operand must equal a run of the bottom's axes that starts at `axis`."""
    bottom = layer.bottoms[0]
    if bottom is None or operand is None:
        return
    first = layer.axis(getattr(layer.message, block).axis, f"{block}.axis") if operand else 0
    end = first + len(operand)
    if shapes_differ(bottom[first:end], operand):
        raise _misfit(layer, operand, first)
    if adds or product(bottom[:first]) == 0:
        layer.needs_elements(product(bottom[end:]))


def _misfit(layer: Setup, operand: tuple[int | None, ...], axis: int) -> Refusal:
    bottom = layer.bottom()
    place = f"the axes of {layer.describe()} from axis {axis} on"
    if len(layer.bottoms) == 1 or operand != layer.bottoms[1]:
        says = f"has a {show(operand)} blob written in it, which does not match {place}"
        return Refusal(codes.BAD_INLINE_BLOB, says, "correct the blob's `shape`", "blobs")
    fix = "give the second bottom those sizes, with no axes of size 1 to spare"
    for start in range(len(bottom) - len(operand) + 1):
        if bottom[start : start + len(operand)] == operand:
            fix = f"set `axis: {start}`"
    if len(operand) == 4 and operand[2:] == (1, 1) and operand[:2] == bottom[:2]:
        fix = f"Flatten the second bottom to {show(operand[:2])}, and set `axis: 0`"
    says = f"needs {layer.describe(1)} to match {place}"
    return Refusal(codes.SHAPE_MISMATCH, says, fix, "bottom[1]")
