"""Recipes and mutants for the SSD fork's layers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction, aligned
from caffe_conformance.inference.engine.sampling import prior_image_size
from caffe_conformance.net.layers.forks.ssd import permutation, priors_per_position
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.recipe import DrawnBlob, Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import (
    computes,
    defaults,
    edited,
    edits,
    gives,
    ignores,
    reads,
)
from caffe_conformance.probes.mutants.mutant import Mutant, only_in
from caffe_conformance.probes.mutants.rewriting import Edit, setting
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.dialects import SSD
from caffe_conformance.spec.findings.codes import shapes as codes

_NEAR, _FAR = values.among(0, 0.125, 0.25), values.among(0.5, 0.75, 1)
_BOX = (_NEAR, _NEAR, _FAR, _FAR)


def _permute(draw: RecipeContext) -> Plan:
    bottom = draw.read()
    order = dict.fromkeys(draw.number(0, bottom.rank - 1) for _ in range(bottom.rank))
    return Plan([bottom], {"order": list(order)}, exact=True)


def _normalize(draw: RecipeContext) -> Plan:
    settings = {"across_spatial": draw.flag(), "channel_shared": draw.flag(), "eps": draw.maybe(1)}
    return Plan([draw.read(4, 2, 3, exact=True)], settings)


def _prior_box(draw: RecipeContext) -> Plan:
    sizes: tuple[float, ...] = draw.pick((2,), (2, 3), (2.5,))
    settings = {
        "min_size": list(sizes),
        "max_size": draw.maybe([2 * size for size in sizes]),
        "aspect_ratio": draw.maybe([2], [2, 0.5], [1, 3]),
        "flip": draw.flag(),
        "clip": draw.flag(),
        "variance": draw.maybe([0.2], [0.1, 0.1, 0.2, 0.2]),
        "offset": draw.maybe(0, 0.25),
        **draw.pick({}, {}, {"img_size": 12}, {"img_h": 9, "img_w": 14}),
        **draw.pick({}, {}, {"step": 2.5}, {"step_h": 2, "step_w": 3}),
    }
    return Plan([draw.read(4), draw.read(4)], settings, final=True)


def _priors(generator: np.random.Generator, shape: Shape) -> Array:
    variances = values.among(0.125, 0.25)(generator, shape[2:])
    return np.stack([values.rows(*_BOX)(generator, shape[2:]), variances])[None]


def _predictions(draw: RecipeContext) -> tuple[list[DrawnBlob], Fields]:
    """Locations, confidences and priors that fit each other.

    At most 16 candidates can reach `keep_top_k`; beyond that the C++ library decides ties.
    """
    batch, priors, classes = draw.number(1, 2), draw.number(1, 5), draw.number(2, 3)
    shared = draw.flag()
    bottoms = [
        draw.input((batch, 4 * priors * (classes if shared is False else 1))),
        draw.input((batch, priors * classes), values.among(*np.arange(9) / 8)),
        draw.input((1, 2, 4 * priors), _priors),
    ]
    return bottoms, {"num_classes": classes, "share_location": shared}


def _detection_output(draw: RecipeContext) -> Plan:
    bottoms, settings = _predictions(draw)
    # No overlap of boxes on this grid comes within rounding of these thresholds.
    nms = {
        "nms_threshold": draw.pick(0.3137, 0.1137, 0.7137),
        "top_k": draw.maybe(2, 1, 0, -1),
        "eta": draw.seldom(0.5),
    }
    settings |= {
        "background_label_id": draw.maybe(1, 7),
        "nms_param": nms,
        "code_type": draw.maybe("CENTER_SIZE", "CORNER_SIZE", "CORNER"),
        "variance_encoded_in_target": draw.seldom(True),
        "keep_top_k": draw.maybe(2, 1, 4, 0),
        "confidence_threshold": draw.maybe(0.25, 0.5, 1),
    }
    return Plan(bottoms, settings, final=True)


def _multibox_loss(draw: RecipeContext) -> Plan:
    bottoms, settings = _predictions(draw)
    settings["mining_type"] = draw.maybe("NONE")
    return Plan([*bottoms, draw.input((1, 1, 2, 8))], settings, final=True)


def _detection_evaluate(draw: RecipeContext) -> Plan:
    classes = draw.number(2, 4)
    identity = (values.indices(2), values.among(*range(1, classes)))
    detections = values.rows(*identity, values.distinct, *_BOX)
    objects = values.rows(*identity, values.among(0), *_BOX, values.among(0, 0, 1))
    bottoms = [
        draw.input((1, 1, draw.number(1, 5), 7), detections),
        draw.input((1, 1, draw.number(1, 4), 8), objects),
    ]
    settings = {
        "num_classes": classes,
        "overlap_threshold": draw.maybe(0.25, 0.75),
        "evaluate_difficult_gt": draw.flag(),
    }
    return Plan(bottoms, settings, final=True)


def _smooth_l1_loss(draw: RecipeContext) -> Plan:
    first = draw.read(2, 4, 3, 1)
    return Plan([first, draw.like(first.shape)], final=True)


RECIPES: Mapping[str, Recipe] = {
    "Permute": _permute,
    "Normalize": _normalize,
    "PriorBox": _prior_box,
    "DetectionOutput": _detection_output,
    "MultiBoxLoss": _multibox_loss,
    "DetectionEvaluate": _detection_evaluate,
    "SmoothL1Loss": _smooth_l1_loss,
}


_OUTPUT, _NMS, _ROWS = "DetectionOutput", "LAY-SSD-SUPPRESSION", "LAY-SSD-ROWS"


def _inverse_order(call: LayerCall, y: Array) -> Array:
    return call.x.transpose(np.argsort(permutation(call.message.permute_param, y.ndim))).reshape(
        y.shape
    )


def _eps_outside_root(call: LayerCall, _: Array) -> Array:
    param = call.message.norm_param
    axes = tuple(range(1, call.x.ndim)) if param.across_spatial else 1
    norm = np.sqrt(np.square(call.x).sum(axes, keepdims=True)) + param.eps
    return np.asarray(call.x / norm * aligned(call.params[0].reshape(-1), call.x, 1))


def _large_square_last(call: LayerCall, y: Array) -> Array:
    param = call.message.prior_box_param
    if not param.max_size:
        return y
    count = priors_per_position(param) // len(param.min_size)
    return y.reshape(-1, count, 4)[:, [0, *range(2, count), 1]].reshape(y.shape)


def _whole_steps(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    param = call.message.prior_box_param
    if param.HasField("step") or param.HasField("step_h"):
        return right(call)
    image = prior_image_size(param, call.bottoms[-1].shape)
    width, height = np.ceil(np.divide(image, (*call.x.shape, 1, 1)[3:1:-1]))
    return right(edited(call, setting(step_h=height, step_w=width)))


def _nms(change: Callable[[Message], object]) -> Edit:
    return lambda layer: change(layer.detection_output_param.nms_param)


def _ignores_nms(field: str) -> Mutant:
    edit = _nms(lambda nms: nms.ClearField(field))
    return replace(edits(_NMS, f"{_OUTPUT} ignores {field}", _OUTPUT, edit), field=field)


def _next_to(value: float, direction: int) -> float:
    return float(np.nextafter(np.float32(value), np.float32(direction * np.inf)))


def _passes_equal_scores(layer: Message) -> None:
    param = layer.detection_output_param
    if param.HasField("confidence_threshold"):
        param.confidence_threshold = _next_to(param.confidence_threshold, -1)


def _clipped(_: LayerCall, y: Array) -> Array:
    return np.where((np.arange(7) >= 3) & (y[..., 1:2] != -1), y.clip(0, 1), y)


def _later_prior_wins(_: LayerCall, scores: Array) -> Array:
    return np.asarray(scores * (1 + 2e-7 * np.arange(scores.shape[1], dtype=np.float32)))


MUTANTS = tuple(
    only_in(
        SSD.name,
        *nets.ignores("NET-SSD-FEATURES", "Permute", "order"),
        *nets.ignores("NET-SSD-FEATURES", "PriorBox", "flip max_size aspect_ratio"),
        *nets.defaults("NET-SSD-FEATURES", "Normalize", channel_shared=False),
        nets.tops(
            "NET-SSD-FEATURES",
            "gives priors for each image",
            "PriorBox",
            lambda x, top: (x.bottoms[0][0], *top[1:]),
        ),
        *nets.ignores("NET-SSD-DETECTION", _OUTPUT, "share_location"),
        *nets.ignores("NET-SSD-DETECTION", "DetectionEvaluate", "background_label_id"),
        nets.accepts("NET-SSD-DETECTION", "a wrong number of priors", codes.PRIOR_COUNT),
        nets.tops(
            "NET-SSD-DETECTION",
            "gives a loss one axis",
            "MultiBoxLoss SmoothL1Loss",
            lambda _x, _top: (1,),
        ),
        *nets.ignores("NET-SSD-DETECTION", "AnnotatedData", "batch_size"),
        *nets.ignores("NET-SSD-DETECTION", "VideoData", "batch_size"),
        gives("LAY-SSD-PERMUTE", "only reshapes", "Permute", lambda c, y: c.x.reshape(y.shape)),
        gives("LAY-SSD-PERMUTE", "applies the inverse order", "Permute", _inverse_order),
        *ignores("LAY-SSD-NORMALIZE", "Normalize", "across_spatial eps"),
        *defaults("LAY-SSD-NORMALIZE", "Normalize", across_spatial=False),
        gives("LAY-SSD-NORMALIZE", "adds eps outside the root", "Normalize", _eps_outside_root),
        reads(
            "LAY-SSD-NORMALIZE",
            "drops the scale",
            "Normalize",
            "params",
            0,
            lambda _, scale: np.ones_like(scale),
        ),
        *ignores("LAY-SSD-PRIORS", "PriorBox", "clip variance step offset img_size"),
        *defaults("LAY-SSD-PRIORS", "PriorBox", clip=True),
        gives("LAY-SSD-PRIORS", "puts the max_size box last", "PriorBox", _large_square_last),
        computes("LAY-SSD-PRIORS", "rounds the default step up", "PriorBox", _whole_steps),
        edits(
            "LAY-SSD-PRIORS",
            "rounds min_size to the nearest pixel",
            "PriorBox",
            setting(min_size=lambda p: [round(size) for size in p.min_size]),
        ),
        *ignores("LAY-SSD-DECODING", _OUTPUT, "code_type variance_encoded_in_target"),
        *defaults("LAY-SSD-DECODING", _OUTPUT, code_type="CENTER_SIZE"),
        gives("LAY-SSD-DECODING", "clips boxes to the image", _OUTPUT, _clipped),
        *ignores(_NMS, _OUTPUT, "confidence_threshold background_label_id"),
        *map(_ignores_nms, ("nms_threshold", "top_k", "eta")),
        edits(_NMS, "passes a score equal to confidence_threshold", _OUTPUT, _passes_equal_scores),
        edits(
            _NMS,
            "suppresses an overlap equal to nms_threshold",
            _OUTPUT,
            _nms(lambda nms: setattr(nms, "nms_threshold", _next_to(nms.nms_threshold, -1))),
        ),
        reads(_NMS, "prefers the later prior on a tie", _OUTPUT, "bottoms", 1, _later_prior_wins),
        *ignores(_ROWS, _OUTPUT, "keep_top_k"),
        gives(
            _ROWS,
            "sorts rows by score alone",
            _OUTPUT,
            lambda _, y: y[:, :, np.argsort(-y[0, 0, :, 2], kind="stable")],
        ),
        gives(
            _ROWS,
            "gives zeros when nothing is found",
            _OUTPUT,
            lambda _, y: np.where(y[..., 1:2] == -1, 0, y),
        ),
        *ignores(
            "LAY-SSD-EVALUATE", "DetectionEvaluate", "overlap_threshold evaluate_difficult_gt"
        ),
        edits(
            "LAY-SSD-EVALUATE",
            "needs an overlap above the threshold",
            "DetectionEvaluate",
            setting(overlap_threshold=lambda p: _next_to(p.overlap_threshold, 1)),
        ),
        gives(
            "LAY-SSD-SMOOTH-L1",
            "divides by every element",
            "SmoothL1Loss",
            lambda c, y: y * len(c.x) / c.x.size,
        ),
    )
)
