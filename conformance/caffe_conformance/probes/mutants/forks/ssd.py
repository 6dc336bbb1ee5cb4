"""Mistakes in the SSD fork's layers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.inference.engine.call import LayerCall, LayerFunction, aligned
from caffe_conformance.inference.engine.sampling import prior_image_size
from caffe_conformance.net.layers.forks.ssd import permutation, priors_per_position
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
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import SSD
from caffe_conformance.spec.findings.codes import shapes as codes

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
