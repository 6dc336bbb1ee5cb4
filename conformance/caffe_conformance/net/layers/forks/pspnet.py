"""PSPNet's BN, which holds the slope, the bias and the statistics in one layer."""

from caffe_conformance.net.layers.affine import Affine, AffineCall, standardising
from caffe_conformance.net.layers.caffe.elementwise import same_shape
from caffe_conformance.net.layers.layer_type import ParamRole, same_shape_type
from caffe_conformance.net.layers.shape_rule import Param, ShapeContext, Shapes
from caffe_conformance.net.layers.sizes import product


def batch_norm(context: ShapeContext) -> Shapes:
    shape = context.as_nchw()
    context.needs_elements(product(shape))
    per_channel = (1, shape[1], 1, 1)
    params = context.parameters(
        Param(per_channel, "bn_param.slope_filler"),
        Param(per_channel, "bn_param.bias_filler"),
        Param(per_channel),
        Param(per_channel, default=float(context.message.bn_param.frozen)),
    )
    return Shapes(same_shape(context).tops, params)


def _affine(call: AffineCall) -> Affine | None:
    settings, (slope, bias, mean, variance) = call.message.bn_param, call.params[:4]
    if call.phase != "TEST" and not settings.frozen:
        return None
    return standardising(mean, variance, settings.eps).then(Affine(slope, bias))


_ROLES = (ParamRole.SCALE, ParamRole.BIAS, ParamRole.MEAN, ParamRole.VARIANCE)
TYPES = (
    same_shape_type(
        "BN",
        batch_norm,
        "bn_param",
        learns=True,
        fusable=True,
        channel_affine=_affine,
        param_roles=_ROLES,
        stock_form=(
            "convert a BN with four blobs to a BatchNorm followed by a Scale with `bias_term: true`"
        ),
    ),
)
