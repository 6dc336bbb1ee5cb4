"""DeepLab's Interp, a bilinear resize, as PSPNet has it."""

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.shape_rule import (
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    positive,
)
from caffe_conformance.net.layers.sizes import Dim, exceeds, wrapped
from caffe_conformance.spec.findings.codes import shapes as codes

_BLOCK = "interp_param"
_FACTORS = ("shrink_factor", "zoom_factor")


def interp(context: ShapeContext) -> Shapes:
    settings = context.message.interp_param
    for name in ("pad_beg", "pad_end"):
        if getattr(settings, name) > 0:
            raise bad_setting(f"{_BLOCK}.{name}", getattr(settings, name), "0 or less, to crop")
    samples, channels, *sides = context.as_nchw()
    if not (fields := size_fields(settings)):
        fix = "set `zoom_factor`, `shrink_factor`, or both `height` and `width`"
        raise Refusal(codes.MISSING_SETTING, "does not say what size to give", fix, _BLOCK)
    for name in fields:
        positive(context.message, f"{_BLOCK}.{name}")
    cropped = [
        None if side is None else side + settings.pad_beg + settings.pad_end for side in sides
    ]
    if any(exceeds(1, side) for side in cropped):
        says = f"has nothing left of {context.describe()} after `pad_beg` and `pad_end`"
        raise Refusal(codes.CROP_TOO_LARGE, says, "crop less, or enlarge the net's input", _BLOCK)
    if "height" in fields:
        return Shapes(((samples, channels, settings.height, settings.width),))
    return Shapes(((samples, channels, *(_resized(settings, side) for side in cropped)),))


def size_fields(settings: Message) -> tuple[str, ...]:
    """The fields that decide the size. What counts is whether a field is written, not its value."""
    factors = tuple(filter(settings.HasField, _FACTORS))
    has_size = settings.HasField("height") and settings.HasField("width")
    return ("height", "width") if has_size and len(factors) != 1 else factors


def _resized(settings: Message, side: Dim) -> Dim:
    if side is None:
        return None
    return wrapped((side - 1) // settings.shrink_factor * settings.zoom_factor + 1)


_SIZE_FROM_BOTTOM = (
    "some forks resize to the size of a second bottom: replace that bottom by its size, in "
    "`interp_param { height: H width: W }`"
)
TYPES = (LayerType("Interp", interp, (_BLOCK,), bottoms_fix=_SIZE_FROM_BOTTOM, keeps_rank=True),)
