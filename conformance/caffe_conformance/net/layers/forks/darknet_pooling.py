"""darknet2caffe's Pooling, which has one more window where kernel minus stride is odd."""

from dataclasses import replace

from caffe_conformance.net.layers.caffe import pooling as stock
from caffe_conformance.net.layers.geometry import pooling_window
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext, Shapes
from caffe_conformance.spec.findings.codes import shapes as codes


def pooling(context: ShapeContext) -> Shapes:
    shapes, settings = stock.pooling(context, adds_windows=True), context.message.pooling_param
    bottom = context.with_rank(4, "N, C, H, W")
    if settings.global_pooling:
        side = None if bottom[2] is None else 2 - bottom[2] % 2
        return Shapes(((*bottom[:2], side, side),) * context.top_count)
    window = pooling_window(settings, 1, 1)
    sides = zip(bottom[2:], (shapes.tops[0] or ())[2:], window.stride, window.pad, strict=True)
    for size, windows, stride, pad in sides:
        if any(window.pad) and size and windows and (windows - 1) * stride >= size + pad:
            says = f"has a last window that starts past the end of {context.describe()}"
            raise Refusal(codes.PAD_TOO_LARGE, says, "pad by less", "pooling_param")
    return shapes


TYPES = tuple(
    replace(kind, rule=pooling, adds_windows=True) for kind in stock.TYPES if kind.name == "Pooling"
)
