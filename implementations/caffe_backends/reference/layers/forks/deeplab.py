"""DeepLab's Interp."""

from caffe_backends.reference.layers.forks.common import as_nchw
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction, aligned
from caffe_conformance.inference.engine.sampling import bilinear_grid
from caffe_conformance.spec.contract import Array


def interp(call: LayerCall) -> list[Array]:
    param, x = call.message.interp_param, as_nchw(call.x)
    kept = slice(-param.pad_beg, param.pad_end or None)
    x = x[:, :, kept, kept]
    if x.shape == call.top_shapes[0]:
        return [x]
    for axis in (3, 2):
        before, after, weight = bilinear_grid(x.shape[axis], call.top_shapes[0][axis])
        weight = aligned(weight, x, axis)
        x = (1 - weight) * x.take(before, axis) + weight * x.take(after, axis)
    return [x]


FUNCTIONS: dict[str, LayerFunction] = {"Interp": interp}
