"""Mistakes in the layers that work element by element."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall, LayerFunction
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import (
    computes,
    defaults,
    edited,
    edits,
    gives,
    ignores,
    operation_as,
    reads,
)
from caffe_conformance.probes.mutants.mutant import Mutant, only_in
from caffe_conformance.probes.mutants.rewriting import setting
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import CAFFE_MASTER


def _two_bottoms_only(call: LayerCall, right: LayerFunction) -> Sequence[Array]:
    shorter = edited(call, setting(coeff=lambda param: param.coeff[:2]))
    return right(replace(shorter, bottoms=call.bottoms[:2]))


def _weighted_maximum(call: LayerCall, y: Array) -> Array:
    param = call.message.eltwise_param
    terms = [coeff * x for coeff, x in zip(param.coeff, call.bottoms, strict=False)]
    return np.asarray(np.max(terms, axis=0)) if terms and param.operation == param.MAX else y


def _slope_as_maximum(call: LayerCall, _: Array) -> Array:
    return np.asarray(np.maximum(call.x, call.message.relu_param.negative_slope * call.x))


def _shift_first(name: str) -> Mutant:
    edit = setting(shift=lambda param: param.shift * param.scale)
    return edits(f"LAY-{name.upper()}", "shifts before it scales", name, edit)


MUTANTS = (
    *nets.ignores("NET-ELEMENTWISE", "PReLU", "channel_shared"),
    nets.params(
        "NET-ELEMENTWISE",
        "gives a shared slope one axis",
        "PReLU",
        lambda _, shapes: [shapes[0] or (1,)],
    ),
    *nets.unchecked("NET-ELEMENTWISE", BAD_SETTING="Exp Log", WRONG_RANK="PReLU"),
    *nets.unchecked(
        "NET-CONCAT",
        SHAPE_MISMATCH="Eltwise",
        CONFLICTING_SETTINGS="Eltwise",
        BAD_SETTING="Eltwise",
    ),
    *ignores("LAY-ELTWISE", "Eltwise", "coeff"),
    *defaults("LAY-ELTWISE", "Eltwise", operation="PROD"),
    operation_as("Eltwise", "MAX", "SUM"),
    operation_as("Eltwise", "PROD", "SUM"),
    edits(
        "LAY-ELTWISE",
        "keeps only the sign of coeff",
        "Eltwise",
        setting(coeff=lambda p: np.sign(p.coeff).tolist()),
    ),
    computes("LAY-ELTWISE", "reads two bottoms at most", "Eltwise", _two_bottoms_only),
    gives("LAY-ELTWISE", "applies coeff to MAX", "Eltwise", _weighted_maximum),
    gives(
        "LAY-ELTWISE",
        "starts MAX from 0",
        "Eltwise",
        lambda c, y: (
            np.maximum(y, 0)
            if c.message.eltwise_param.operation == c.message.eltwise_param.MAX
            else y
        ),
    ),
    *ignores("LAY-RELU", "ReLU", "negative_slope"),
    gives("LAY-RELU", "takes the larger of x and slope times x", "ReLU", _slope_as_maximum),
    gives("LAY-RELU", "stops at 6", "ReLU", lambda _, y: np.minimum(y, 6)),
    gives("LAY-RELU", "turns NaN into 0", "ReLU", lambda _, y: np.where(np.isnan(y), 0, y)),
    reads(
        "LAY-PRELU",
        "uses the first slope for all",
        "PReLU",
        "params",
        0,
        lambda _, a: np.full_like(a, a.flat[0]),
    ),
    reads(
        "LAY-PRELU", "keeps slopes within 0 and 1", "PReLU", "params", 0, lambda _, a: a.clip(0, 1)
    ),
    *ignores("LAY-ELU", "ELU", "alpha"),
    gives(
        "LAY-ELU",
        "scales both sides by alpha",
        "ELU",
        lambda c, y: np.where(y > 0, y * c.message.elu_param.alpha, y),
    ),
    gives("LAY-CURVES", "AbsVal computes ReLU", "AbsVal", lambda c, _: np.maximum(c.x, 0)),
    gives("LAY-CURVES", "BNLL overflows", "BNLL", lambda c, _: np.log1p(np.exp(c.x))),
    gives(
        "LAY-CURVES", "Sigmoid overflows", "Sigmoid", lambda c, _: np.exp(c.x) / (1 + np.exp(c.x))
    ),
    gives(
        "LAY-CURVES",
        "TanH overflows",
        "TanH",
        lambda c, _: np.expm1(2 * c.x) / (np.exp(2 * c.x) + 1),
    ),
    reads(
        "LAY-CURVES", "Sigmoid saturates at 8", "Sigmoid", "bottoms", 0, lambda _, x: x.clip(-8, 8)
    ),
    *ignores("LAY-POWER", "Power", "power scale shift"),
    _shift_first("Power"),
    gives("LAY-POWER", "gives 0 for NaN", "Power", lambda _, y: np.where(np.isnan(y), 0, y)),
    *ignores("LAY-EXP", "Exp", "base scale shift"),
    _shift_first("Exp"),
    *ignores("LAY-LOG", "Log", "base scale shift"),
    *defaults("LAY-LOG", "Log", base=10),
    _shift_first("Log"),
    gives("LAY-LOG", "keeps it finite", "Log", lambda _, y: np.maximum(y, -46)),
    *ignores("LAY-THRESHOLD", "Threshold", "threshold"),
    gives(
        "LAY-THRESHOLD",
        "gives 1 at the threshold",
        "Threshold",
        lambda c, _: c.x >= c.message.threshold_param.threshold,
    ),
    gives("LAY-THRESHOLD", "gives x above it", "Threshold", lambda c, y: y * c.x),
    gives(
        "LAY-DROPOUT",
        "scales down in TEST",
        "Dropout",
        lambda c, y: y * (1 - c.message.dropout_param.dropout_ratio),
    ),
    *only_in(
        CAFFE_MASTER.name,
        edits("LAY-CLIP", "clips at 0 below", "Clip", setting(min=0)),
        gives(
            "LAY-CLIP", "lets max win", "Clip", lambda c, y: np.minimum(y, c.message.clip_param.max)
        ),
        *ignores("LAY-SWISH", "Swish", "beta"),
        gives(
            "LAY-SWISH",
            "scales the factor by beta too",
            "Swish",
            lambda c, y: y * c.message.swish_param.beta,
        ),
    ),
)
