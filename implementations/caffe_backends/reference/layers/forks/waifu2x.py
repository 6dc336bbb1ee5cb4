"""waifu2x-caffe's CropCenter."""

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.spec.contract import Array


def crop_center(call: LayerCall) -> list[Array]:
    margins = call.message.crop_center_param.crop_size
    return [call.x[*(slice(margin, -margin or None) for margin in margins)].copy()]


FUNCTIONS: dict[str, LayerFunction] = {"CropCenter": crop_center}
