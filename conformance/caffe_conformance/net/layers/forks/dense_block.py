"""caffe_ocr's DenseBlock, which holds all the convolutions of one block of a DenseNet."""

from dataclasses import replace
from typing import NamedTuple

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.layer_type import InPlace, LayerType, ParamRole
from caffe_conformance.net.layers.shape_rule import (
    Param,
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
)
from caffe_conformance.net.layers.sizes import Dim, count, total
from caffe_conformance.spec.contract import Unsupported
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes.wiring import TOO_MANY_PARAMS

_BLOCK = "denseblock_param"
_MOST_TRANSITIONS = 1000
EPS = 1e-5


class DenseStep(NamedTuple):
    """The positions among the blobs of one BatchNorm, and of the convolution after its ReLU."""

    scale: int
    bias: int
    mean: int
    variance: int
    weights: int


def transitions(settings: Message, phase: str) -> list[list[DenseStep]]:
    """The steps by which each transition makes its new channels."""
    if phase == "TRAIN":
        raise Unsupported("it is computed only in the TEST phase")
    each = settings.numTransition
    # The blobs lie in runs of one for each transition.
    runs = ((1, 2, 3, 4, 5), (6, 7, 8, 9, 0)) if settings.use_BC else ((1, 2, 3, 4, 0),)
    return [
        [DenseStep(*(run * each + index for run in step)) for step in runs] for index in range(each)
    ]


def dense_block(context: ShapeContext) -> Shapes:
    settings = context.message.denseblock_param
    images, channels, *plane = context.with_rank(4, "N, C, H, W")
    context.needs_elements(count(context.bottoms[0]))
    each, growth = settings.numTransition, settings.growthRate
    if not 0 <= each <= _MOST_TRANSITIONS:
        raise bad_setting(f"{_BLOCK}.numTransition", each, f"from 0 to {_MOST_TRANSITIONS}")
    if growth < 1:
        raise bad_setting(f"{_BLOCK}.growthRate", growth, "at least 1")
    if context.message.param:
        says = "has a `param` entry, and DenseBlock makes its own"
        raise Refusal(TOO_MANY_PARAMS, says, "delete `param`", "param[0]")
    widths = [total((channels, index * growth)) for index in range(each)]
    narrowed: list[Dim] = [4 * growth] * each
    filler = f"{_BLOCK}.Filter_Filler"
    inputs = narrowed if settings.use_BC else widths
    params = [*(Param((growth, width, 3, 3), filler) for width in inputs), *_statistics(widths)]
    if settings.use_BC:
        params += [Param((4 * growth, width, 1, 1), filler) for width in widths]
        params += _statistics(narrowed)
    return Shapes(((images, total((channels, each * growth)), *plane),), (*params, Param((1,))))


def _statistics(widths: list[Dim]) -> list[Param]:
    starts = (
        (f"{_BLOCK}.BN_Scaler_Filler", 0),
        (f"{_BLOCK}.BN_Bias_Filler", 0),
        (None, 0),
        (None, 1),
    )
    return [Param((1, width, 1, 1), *start) for start in starts for width in widths]


def _with_roles(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    settings = message.denseblock_param
    runs = (ParamRole.WEIGHTS, ParamRole.SCALE, ParamRole.BIAS, ParamRole.MEAN, ParamRole.VARIANCE)
    each = range(min(settings.numTransition, _MOST_TRANSITIONS))
    roles = tuple(role for role in runs for _ in each) * (1 + settings.use_BC)
    return replace(kind, param_roles=(*roles, ParamRole.FACTOR))


DENSE_BLOCK = LayerType(
    "DenseBlock",
    dense_block,
    (_BLOCK,),
    adjust=_with_roles,
    learns=True,
    keeps_rank=True,
    keeps_positions=True,
    in_place=InPlace.UNDEFINED,
)
