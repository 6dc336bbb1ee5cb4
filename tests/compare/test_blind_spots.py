"""Faults that one sample, positive pixels or a reduced precision would hide."""

from dataclasses import replace

import numpy as np
import pytest

from caffe_conformance.compare import rounding
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.exercise import Unexercised, Weakness
from caffe_conformance.compare.ports import Naming
from caffe_conformance.compare.ports.onnx_file import OnnxPort
from caffe_conformance.compare.ports.onnx_graph import read_graph
from tests.compare.ports import (
    against,
    backend_port,
    cause_of,
    conv,
    edited_blobs,
    layer,
    loaded,
    seeded,
    source,
    verdicts,
)
from tests.onnx_runtimes import shared_runtime

ONE_SAMPLE = source(dims="1, 3, 8, 8") + conv("conv", "data") + layer("out", "AbsVal", "conv")


def with_input(change):
    def forward(request):
        return edited_blobs(replace(request, inputs={"data": change(request.inputs["data"])}))

    return backend_port(lambda request: {"out": forward(request)["out"]})


def test_a_port_is_tried_on_a_second_sample(tmp_path):
    comparison = compare(loaded(tmp_path, ONE_SAMPLE), with_input(lambda x: x[[0] * len(x)]))
    assert (comparison.ok, comparison.tried[-1][-17:]) == (False, "in a batch of two")


def test_a_port_may_refuse_a_batch_that_the_net_does_not_declare(tmp_path):
    comparison = compare(loaded(tmp_path, ONE_SAMPLE), with_input(lambda x: x.reshape(1, 3, 8, 8)))
    assert (comparison.ok, comparison.tried[-1]) == (True, "pixels from -128 to 127")


def test_a_net_that_reshapes_its_batch_away_keeps_one_sample(tmp_path):
    flat = layer("flat", "Reshape", "out", None, "reshape_param { shape { dim: 1 dim: -1 } }")
    comparison = compare(loaded(tmp_path, ONE_SAMPLE + flat), backend_port(edited_blobs))
    assert (comparison.ok, comparison.tried[-1]) == (True, "pixels from -128 to 127")


def test_a_port_is_tried_on_pixels_less_their_mean(tmp_path):
    assert compare(loaded(tmp_path, ONE_SAMPLE), with_input(lambda x: x.clip(-20))).ok is False


def test_a_port_that_is_plainly_equal_needs_no_perturbed_run(tmp_path, monkeypatch):
    monkeypatch.delattr(rounding, "_errors")
    assert compare(loaded(tmp_path, ONE_SAMPLE), backend_port(edited_blobs)).ok


@pytest.mark.parametrize("precision", [None, Precision.BFLOAT16])
def test_half_precision_excuses_no_score_among_boxes(tmp_path, precision):
    rows = np.random.default_rng(0).uniform(50, 600, (40, 85))
    rows[:, 4] /= 1000
    text = source(dims="40, 85") + layer("out", "AbsVal", "data")
    experiment = seeded(tmp_path, text, inputs={"data": rows})
    assert against(experiment, {"out": np.float16(rows)}, precision=precision).ok is True
    rows[:, 4] = 1 - rows[:, 4]
    assert against(experiment, {"out": np.float16(rows)}, precision=precision).ok is False


def prelu_with(tmp_path, slopes, ports_slopes):
    data = np.float16(np.random.default_rng(0).uniform(-128, 127, (1, 2, 20, 20)))
    text = source(dims="1, 2, 20, 20") + layer("out", "PReLU", "data")
    experiment = seeded(tmp_path, text, inputs={"data": np.float32(data)})
    experiment.model = experiment.model.with_weights({"out": [np.float32(slopes)]})
    out = np.where(data > 0, data, data * np.float16(ports_slopes)[:, None, None])
    return against(experiment, {"out": out})


@pytest.mark.parametrize(
    ("slope", "stored", "ok"), [(5e-7, 5e-7, True), (1e-20, 1e-7, True), (5e-7, 5e-5, False)]
)
def test_a_weight_below_float16s_normal_range_may_move_by_its_step(tmp_path, slope, stored, ok):
    assert prelu_with(tmp_path, [0.25, slope], [0.25, stored]).ok is ok


def test_a_weight_above_float16s_range_is_named(tmp_path):
    comparison = prelu_with(tmp_path, [130_000, 90_000], [400, 400])
    assert comparison.ok is False
    assert "`out` stores the value 130000, and float16 ends at 65504" in cause_of(comparison)


def test_a_softmax_that_float16_saturates_proves_nothing(tmp_path):
    text = source(dims="1, 4") + layer("scores", "AbsVal", "data")
    text += layer("prob", "Softmax", "scores")
    experiment = seeded(tmp_path, text, inputs={"data": np.float32([[30, 1, 2, 3]])})
    comparison = against(experiment, {"prob": np.float16([[1, 0, 0, 0]])})
    assert comparison.unexercised == {"prob": Unexercised("prob", Weakness.SATURATED)}


SCALED = (
    source(dims="1, 400")
    + layer("scaled", "Power", "data", None, "power_param { scale: 2 }")
    + layer("kept", "AbsVal", "scaled")
    + layer("out", "ReLU", "kept")
)


def onnx_port(folder, scale, ending):
    onnx = pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
    model = onnx.parser.parse_model(f"""
        <ir_version: 8, opset_import: ["": 13]>
        port (float[1, 400] data) => (float[1, 400] out)
        <float scale = {{{scale}}}, float most = {{100}}> {{
            scaled = Mul(data, scale)
            kept = Abs(scaled)
            {ending}
        }}""")
    onnx.save(model, path := folder / "port.onnx")
    return OnnxPort("port.onnx", Naming(), read_graph(path), shared_runtime(), folder)


QUANTISED = "q, step, zero = DynamicQuantizeLinear({}) out = DequantizeLinear(q, step, zero)"


@pytest.mark.parametrize(
    ("ending", "precision"),
    [
        (QUANTISED.format("kept"), Precision.INT8),
        ("half = Cast<to = 10>(kept) out = Cast<to = 1>(half)", Precision.FLOAT16),
        ("out = Cast<to = 1>(half) half = Cast<to = 10>(kept)", Precision.FLOAT16),
        ("unused = Cast<to = 10>(kept) out = Relu(kept)", Precision.FLOAT32),
    ],
)
def test_a_narrow_node_excuses_no_layer_before_it(tmp_path, ending, precision):
    model = loaded(tmp_path, SCALED)
    right = compare(model, onnx_port(tmp_path, 2, ending))
    assert (right.ok, right.criteria.precision) == (True, precision)
    wrong = compare(model, onnx_port(tmp_path, 2.004, ending))
    assert (wrong.ok, next(iter(verdicts(wrong)))) == (False, "scaled")
    assert cause_of(wrong) == "the port's values match if the result is multiplied by 1.002"


def test_a_precision_that_the_user_states_holds_for_every_layer(tmp_path):
    port, int8 = onnx_port(tmp_path, 2.004, "out = Relu(kept)"), Criteria(precision=Precision.INT8)
    assert compare(loaded(tmp_path, SCALED), port, criteria=int8).ok is True


def test_a_quantiser_that_follows_its_input_is_tried_on_pixels(tmp_path):
    port = onnx_port(tmp_path, 2, "low = Min(kept, most) " + QUANTISED.format("low"))
    assert compare(loaded(tmp_path, SCALED), port).ok is False
