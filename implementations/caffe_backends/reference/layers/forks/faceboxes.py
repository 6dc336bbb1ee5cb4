"""The PriorBox of FaceBoxes."""

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.inference.engine.sampling import dense_priors, prior_boxes
from caffe_conformance.spec.contract import Array


def prior_box(call: LayerCall) -> list[Array]:
    settings = call.message.prior_box_param
    image_shape = call.bottoms[1].shape if len(call.bottoms) > 1 else None
    return [prior_boxes(settings, call.x.shape, image_shape, dense_priors(settings))]


FUNCTIONS: dict[str, LayerFunction] = {"PriorBox": prior_box}
