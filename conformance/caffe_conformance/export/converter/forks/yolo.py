"""The layers of nets converted from Darknet."""

from collections.abc import Mapping

from caffe_conformance.export.converter.caffe.elementwise import softplus
from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.tensor import Tensor, constant, op
from caffe_conformance.spec.contract import Rejected


def upsample(call: ConverterCall) -> list[Tensor]:
    if call.x.rank != 4:
        raise Rejected("Caffe aborts unless its bottom has four axes", reason="axis-range")
    scale = call.message.upsample_param.scale
    return [repeated(call.x, scale, scale)]


def repeated(x: Tensor, rows: int, columns: int) -> Tensor:
    """Each value of a plane, so many times down and across."""
    return op(
        "Resize",
        x,
        None,
        constant([1, 1, rows, columns]),
        mode="nearest",
        nearest_mode="floor",
        coordinate_transformation_mode="asymmetric",
    )


def mish(call: ConverterCall) -> list[Tensor]:
    return [call.x * op("Tanh", softplus(call.x))]


CONVERTERS: Mapping[str, Converter] = {"Mish": mish, "Upsample": upsample}
