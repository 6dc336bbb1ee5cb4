"""DetectionEvaluate, in a first pass. `test` carries its place in `name_size_file` onwards."""

from itertools import cycle

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.net.box_matching import image_sizes, marked_detections
from caffe_conformance.spec.contract import Array


def detection_evaluate(call: LayerCall) -> list[Array]:
    param = call.message.detection_evaluate_param
    return [marked_detections(param, call.x, call.bottoms[1], cycle(image_sizes(param) or [None]))]
