"""NVCaffe's BatchNorm with `scale_bias`, which holds the Scale layer's two blobs as well."""

from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.affine import Affine, AffineCall, standardising
from caffe_conformance.net.layers.caffe import normalisation
from caffe_conformance.net.layers.caffe.elementwise import same_shape
from caffe_conformance.net.layers.layer_type import ParamRole
from caffe_conformance.net.layers.shape_rule import Param, ShapeContext, Shapes
from caffe_conformance.net.layers.sizes import count

_STOCK = next(kind for kind in normalisation.TYPES if kind.name == "BatchNorm")
LEAST_EPS = 1e-5


def has_scale_bias(settings: Message) -> bool:
    """Either filler turns `scale_bias` on."""
    return bool(settings.scale_bias or any(map(settings.HasField, ("scale_filler", "bias_filler"))))


def batch_norm(context: ShapeContext) -> Shapes:
    if not has_scale_bias(context.message.batch_norm_param):
        return _STOCK.rule(context)
    if context.bottoms[0] is not None and len(context.bottom()) in (0, 1, 3):
        raise context.wrong_rank("2 axes, or at least 4")
    context.needs_elements(count(context.bottoms[0]))
    channels = (None if context.bottoms[0] is None else context.bottom()[1],)
    params = context.parameters(
        Param(channels),
        Param(channels),
        Param((1,), default=1),
        Param(channels, "batch_norm_param.scale_filler", default=1),
        Param(channels, "batch_norm_param.bias_filler"),
    )
    return Shapes(same_shape(context).tops, params)


def _affine(call: AffineCall) -> Affine | None:
    settings = call.message.batch_norm_param
    if not has_scale_bias(settings):
        return normalisation.batch_norm_affine(call)
    if call.phase != "TEST":
        return None
    mean, variance, _, scale, bias = call.params
    return standardising(mean, variance, max(settings.eps, LEAST_EPS)).then(Affine(scale, bias))


TYPES = (
    replace(
        _STOCK,
        rule=batch_norm,
        param_roles=(*_STOCK.param_roles, ParamRole.SCALE, ParamRole.BIAS),
        channel_affine=_affine,
    ),
)
