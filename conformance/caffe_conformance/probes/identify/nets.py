"""The questions for a backend that has `shapes` or `forward`: what it loads, and at what size."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.net.requests import layer_table
from caffe_conformance.probes.identify.question import (
    REFUSED,
    Explanation,
    Probe,
    Question,
    Reading,
)
from caffe_conformance.spec.contract import Answer, ForwardRequest, Rejected, ShapesRequest, Suite
from caffe_conformance.spec.dialects import Dialect

_INPUT_SHAPE = (1, 2, 5, 5)
_NET = """\
layer {{ name: "x" type: "Input" top: "x"
        input_param {{ shape {{ dim: 1 dim: 2 dim: 5 dim: 5 }} }} }}
layer {{ name: "y" bottom: "x" top: "y" {layer} }}
"""
_POOLING = 'type: "Pooling" pooling_param {{ kernel_size: 2 stride: 2 {extra}}}'


def top_shape(answer: Answer) -> Reading:
    if isinstance(answer, Mapping):
        shapes = [answer["y"].shape] if "y" in answer else []
    else:
        assert isinstance(answer, tuple)
        shapes = [shape for row in answer if row.name == "y" for shape in row.top_shapes]
    return " x ".join(map(str, shapes[0])) if shapes else "no top"


def _question(
    suite: Suite, name: str, subject: str, layer: str, rules: Sequence[Explanation]
) -> Question:
    asked = net = ShapesRequest(prototxt=_NET.format(layer=layer))
    if suite is Suite.LAYERS:
        inputs = {"x": np.ones(_INPUT_SHAPE, np.float32)}
        asked = ForwardRequest(prototxt=net.prototxt, inputs=inputs, outputs=("y",))
    choices = (*rules, Explanation("refused", "is refused", (REFUSED,)))

    def rule_of(dialect: Dialect) -> str:
        try:
            reading = top_shape(layer_table(replace(net, dialect=dialect.name)))
        except Rejected:
            reading = REFUSED
        return next(rule.id for rule in choices if rule.readings == (reading,))

    return Question(name, subject, (Probe(layer, asked, top_shape),), choices, rule_of)


def net_questions(suite: Suite) -> tuple[Question, ...]:
    """The questions, as requests for the method of `suite`."""
    rounding = (
        Explanation("up", "rounds the size up", ("1 x 2 x 3 x 3",)),
        Explanation("down", "rounds the size down", ("1 x 2 x 2 x 2",)),
    )
    return (
        _question(suite, "pooling", "Pooling", _POOLING.format(extra=""), rounding),
        _question(
            suite,
            "round-mode",
            "Pooling with round_mode: FLOOR",
            _POOLING.format(extra="round_mode: FLOOR "),
            rounding,
        ),
        _question(
            suite,
            "swish",
            "A Swish layer",
            'type: "Swish"',
            [Explanation("loads", "loads", ("1 x 2 x 5 x 5",))],
        ),
        _question(
            suite,
            "permute",
            "A Permute layer",
            'type: "Permute" permute_param { order: [0, 2, 3, 1] }',
            [Explanation("loads", "loads", ("1 x 5 x 5 x 2",))],
        ),
    )
