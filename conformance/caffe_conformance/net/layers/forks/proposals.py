"""Faster R-CNN's proposal layer, a Python layer that is known by its module and class."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.caffe import sources
from caffe_conformance.net.layers.layer_type import BottomRole, InPlace, LayerType, RegionSettings
from caffe_conformance.net.layers.shape_rule import ShapeContext, Shapes
from caffe_conformance.net.layers.sizes import InferredShape, differ, shapes_differ
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.text import listed, shape_text

_MODULE, _CLASS = ".rpn.proposal_layer", "ProposalLayer"
_BASE_SIDE = 16
_LONGEST_TEXT = 400  # of `param_str`, which keeps YAML's nesting within Python's stack
_ANCHORS = {"scales": (8, 16, 32), "ratios": (0.5, 1, 2)}
# By phase: what py-faster-rcnn's configuration holds, unless an application changes it.
_CONFIGURED: dict[str, dict[str, float]] = {
    "TEST": {"pre_nms_top_n": 6000, "post_nms_top_n": 300, "nms_thresh": 0.7, "min_size": 16},
    "TRAIN": {"pre_nms_top_n": 12000, "post_nms_top_n": 2000, "nms_thresh": 0.7, "min_size": 16},
}
_KEYS = ("feat_stride", *_ANCHORS, *_CONFIGURED["TEST"])


@dataclass(frozen=True)
class Proposing:
    """How scores and offsets become regions."""

    stride: float
    centre: float  # of the anchors at the first position, on both axes
    anchors: tuple[tuple[float, float], ...]  # the width and height of each, at one position
    min_size: float
    pre_nms_top_n: int  # 0 or less is no limit, here and in the next
    post_nms_top_n: int
    nms_thresh: float
    score_threshold: float = -math.inf


class _OtherCode(Exception):
    """The settings show that the module is not py-faster-rcnn's own."""


def proposing(message: Message, phase: str) -> Proposing:
    given: dict[str, Any] = _ANCHORS | _CONFIGURED[phase] | _stated(message.python_param.param_str)
    widths = {ratio: round(_BASE_SIDE / math.sqrt(ratio)) for ratio in given["ratios"]}
    anchors = tuple(
        (widths[ratio] * scale, round(widths[ratio] * ratio) * scale)
        for ratio in given["ratios"]
        for scale in given["scales"]
    )
    limits = {key: given[key] for key in _CONFIGURED[phase]}
    return Proposing(given["feat_stride"], _BASE_SIDE / 2, anchors, **limits)


def assumed_settings(message: Message, phase: str) -> dict[str, float]:
    """Those that live outside the net, and that `param_str` does not give."""
    stated = _stated(message.python_param.param_str)
    return {key: value for key, value in _CONFIGURED[phase].items() if key not in stated}


def why_not_built_in(message: Message) -> str:
    """For a layer that names py-faster-rcnn's class, what is foreign about its settings."""
    try:
        if _names_the_class(message):
            _stated(message.python_param.param_str)
    except _OtherCode as error:
        return str(error)
    return ""


def misfit(rule: Proposing, shapes: tuple[InferredShape, ...]) -> str:
    """What is wrong with these bottoms, if anything. Set-up does not look at them."""
    scores, offsets, info = shapes
    count = len(rule.anchors)
    plane = scores[2:] if scores and len(scores) == 4 else (None, None)
    for noun, shape, each in (("scores", scores, 2), ("offsets", offsets, 4)):
        if shapes_differ(shape, wanted := (1, each * count, *plane)):
            return (
                f"needs {noun} of {shape_text(wanted)}, for one picture and {count} anchors, "
                f"but reads {shape_text(shape)}"
            )
    if info is not None and (len(info) < 2 or not all(differ(info[1], n) for n in range(3))):
        is_open = len(info) >= 2 and info[1] is None
        return "" if is_open else f"needs a height, width and scale, but reads {shape_text(info)}"
    return ""


def _set_limit(message: Message, name: str, value: float) -> None:
    import yaml

    settings = message.python_param
    stated = _stated(settings.param_str) | {name: value}
    settings.param_str = yaml.safe_dump(stated, default_flow_style=True)


def _names_the_class(message: Message) -> bool:
    settings = message.python_param
    return bool(f".{settings.module}".endswith(_MODULE) and settings.layer == _CLASS)


@lru_cache(maxsize=64)
def _stated(text: str) -> dict[str, Any]:
    import yaml  # which takes longer to import than most nets take to check

    if len(text) > _LONGEST_TEXT:
        raise _OtherCode(f"a `param_str` of at most {_LONGEST_TEXT} characters")
    try:
        # The published nets for COCO tag their lists as tuples.
        stated = yaml.safe_load(text.replace("!!python/tuple", ""))
    except (yaml.YAMLError, ValueError, RecursionError):
        stated = None
    if not isinstance(stated, dict) or "feat_stride" not in stated:
        raise _OtherCode("a `param_str` in YAML that gives `feat_stride`")
    for key, value in stated.items():
        if key not in _KEYS:
            raise _OtherCode(f"no `{key}`, only {listed([f'`{each}`' for each in _KEYS])}")
        if wanted := _wanted_instead(key, value):
            raise _OtherCode(f"{wanted} for `{key}`")
    return stated


def _wanted_instead(key: str, value: Any) -> str:
    def is_number(each: Any) -> bool:
        return type(each) in (int, float) and abs(each) <= INT_MAX

    if key in _ANCHORS:
        fits = isinstance(value, list) and value and all(is_number(x) and x > 0 for x in value)
        return "" if fits else "a list of numbers above 0"
    if key.endswith("top_n"):
        return "" if is_number(value) and isinstance(value, int) else "a whole number"
    if key == "nms_thresh":
        return "" if is_number(value) and 0 <= value <= 1 else "a number from 0 to 1"
    return "" if is_number(value) and value >= 0 else "a number that is not negative"


def _proposal(context: ShapeContext) -> Shapes:
    """Placeholders, which the forward pass replaces by a row for each region."""
    return Shapes(((1, 5), (1, 1, 1, 1))[: context.top_count])


def _if_proposal(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    if not _names_the_class(message) or why_not_built_in(message):
        return sources.PYTHON
    return replace(kind, full_settings=proposing)  # not in PYTHON, from which other forks' derive


PYTHON = replace(
    sources.PYTHON,
    rule=_proposal,
    bottoms=(3, 3),
    tops=(1, 2),
    adjust=_if_proposal,
    learns=False,
    needs_user_code=False,
    size_depends_on_data=True,
    resized_axis=0,
    resized_rank=2,
    has_batch_axis=False,
    proposes_regions=RegionSettings(proposing, _set_limit, {x: x for x in _CONFIGURED["TEST"]}),
    has_gradient=False,
    in_place=InPlace.UNDEFINED,
    bottom_roles=(BottomRole.VALUES, BottomRole.VALUES, BottomRole.IMAGE_INFO),
)
