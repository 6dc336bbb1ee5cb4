"""DeepLab's Interp."""

from collections.abc import Mapping

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.ops import Size, as_nchw, sizes, vector
from caffe_conformance.export.converter.tensor import Tensor, integers, op
from caffe_conformance.files.source import Message


def interp(call: ConverterCall) -> list[Tensor]:
    settings, x = call.message.interp_param, as_nchw(call.x)
    images, channels, *plane = sizes(x)
    if settings.pad_beg or settings.pad_end:  # both are 0 or less, and crop
        stops = vector(*(side + settings.pad_end for side in plane))
        x = op("Slice", x, integers(-settings.pad_beg, -settings.pad_beg), stops, integers(2, 3))
    target = [
        known or _resized(settings, side + (settings.pad_beg + settings.pad_end))
        for known, side in zip(call.top_shapes[0][2:], plane, strict=True)
    ]
    shape = vector(images, channels, *target)
    return [
        op(
            "Resize",
            x,
            None,
            None,
            shape,
            mode="linear",
            coordinate_transformation_mode="align_corners",
        )
    ]


def _resized(settings: Message, side: Size) -> Size:
    """A factor that is not written is 1."""
    return (side - 1) // int(settings.shrink_factor) * int(settings.zoom_factor) + 1


CONVERTERS: Mapping[str, Converter] = {"Interp": interp}
