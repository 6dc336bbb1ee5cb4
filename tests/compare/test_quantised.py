"""Right models in narrow numbers pass, however their file spells the rounding."""

import numpy as np
import pytest

from caffe_conformance import InputError
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.ports import open_port
from caffe_conformance.compare.ports.onnx_graph import read_graph
from caffe_conformance.files.caffemodel import to_caffemodel
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions
from tests.compare.ports import layer, source
from tests.onnx_runtimes import shared_runtime

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")
from onnx import numpy_helper, parser  # noqa: E402

STEP = 1 / 128
WEIGHTS = np.random.default_rng(0).integers(-127, 128, (32, 16)).astype(np.int8)
STORED = {
    "w": np.float32(WEIGHTS * STEP),
    "w8": WEIGHTS,
    "step": np.float32(STEP),
    "middle": np.uint8(128),
}
SETTINGS = "inner_product_param { num_output: 16 bias_term: false }"
NET = (
    source(dims="4, 32")
    + layer("fc", "InnerProduct", "data", None, SETTINGS)
    + layer("out", "ReLU", "fc")
)
OPSETS = '"" : 21, "com.microsoft" : 1, "local" : 1'
REST = "fc = MatMul(x, w) out = Relu(fc)"


def function(name, body, attributes=""):
    return (
        f'<domain: "local", opset_import: [{OPSETS}]> {name} {attributes} (a) => (b) {{ {body} }}'
    )


def quantised(settings, before="", attributes=""):
    return (
        f"{before} q = QuantizeLinear {attributes} (data, {settings}) "
        f"x = DequantizeLinear(q, {settings}) {REST}"
    )


def branches(body):
    graph = f"g () => (float[4, 32] y) {{ {body} }}"
    return (
        "yes = Constant<value = bool {1}>() "
        f"x = If(yes)<then_branch = {graph}, else_branch = {graph}> {REST}"
    )


def saved(folder, body, functions="", stored=STORED, **saving):
    model = parser.parse_model(
        f"<ir_version: 10, opset_import: [{OPSETS}]>"
        f"g (float[4, 32] data) => (float[4, 16] out) {{ {body} }} {functions}"
    )
    model.graph.initializer.extend(map(numpy_helper.from_array, stored.values(), stored))
    onnx.save(model, folder / "m.onnx", **saving)
    return folder / "m.onnx"


def compared(path, weights=STORED["w"]):
    net, caffemodel = path.with_name("net.prototxt"), path.with_name("w.caffemodel")
    net.write_text(NET)
    caffemodel.write_bytes(to_caffemodel({"fc": [weights.T]}))
    with open_port(str(path)) as port:
        return compare(LoadedNet.load(net, caffemodel, NetOptions(CAFFE_1_0)), port)


SCALE = f"s = Constant<value = float {{{STEP}}}>()"
SIGNED, UNSIGNED = (-1, 127 * STEP), (0, 255 * STEP)
TO_HALF = "h = Cast<to = 10>({}) {} = Cast<to = 1>(h)"
QUANTISERS = {
    "initializers": (quantised("step, middle"), "", SIGNED),
    "Constant nodes": (
        quantised("s, z", f"{SCALE} z = Constant<value = int8 {{0}}>()"),
        "",
        SIGNED,
    ),
    "a plain number": (quantised("s", f"s = Constant<value_float = {STEP}>()"), "", UNSIGNED),
    "a cast zero point": (
        quantised("step, z", "n = Constant<value_int = 128>() z = Cast<to = 2>(n)"),
        "",
        SIGNED,
    ),
    "no zero point": (quantised("step"), "", UNSIGNED),
    "a type for a zero point": (quantised("step", "", "<output_dtype = 3>"), "", SIGNED),
    "in a function": (
        f"x = local.Round(data) {REST}",
        function("Round", f"{SCALE} q = QuantizeLinear(a, s) b = DequantizeLinear(q, s)"),
        UNSIGNED,
    ),
    "in a branch": (
        branches("q = QuantizeLinear(data, step) y = DequantizeLinear(q, step)"),
        "",
        UNSIGNED,
    ),
}
OTHERS = {
    "fused": (
        "fc = com.microsoft.DynamicQuantizeMatMul(data, w8, step) out = Relu(fc)",
        "",
        Precision.INT8,
    ),
    "a cast in a function": (
        f"x = local.Half(data) {REST}",
        function("Half", TO_HALF.format("a", "b")),
        Precision.FLOAT16,
    ),
    "a type passed to a nested function": (
        f"x = local.Outer(data) {REST}",
        function("Outer", "b = local.To<kind = 10>(a)")
        + function("To", "h = Cast<to: int = @kind>(a) b = Cast<to = 1>(h)", "<kind>"),
        Precision.FLOAT16,
    ),
    "a cast in a branch": (branches(TO_HALF.format("data", "y")), "", Precision.FLOAT16),
    "a function that is never called": (
        f"x = Identity(data) {REST}",
        function("Half", TO_HALF.format("a", "b")),
        Precision.FLOAT32,
    ),
}


@pytest.mark.parametrize(("body", "functions", "limits"), QUANTISERS.values(), ids=QUANTISERS)
def test_the_range_of_a_quantiser_is_found(tmp_path, body, functions, limits):
    graph = read_graph(saved(tmp_path, body, functions))
    found = graph.inputs["data"].range
    assert (found.low, found.high) == limits
    assert (graph.precision, graph.has_fixed_ranges) == (Precision.INT8, True)


def test_scales_in_external_data_and_for_each_channel_give_the_common_range(tmp_path):
    stored = STORED | {"steps": np.float32(STEP * np.arange(1, 33))}
    external = {"save_as_external_data": True, "size_threshold": 0}
    graph = read_graph(saved(tmp_path, quantised("steps"), stored=stored, **external))
    assert (graph.inputs["data"].range.low, graph.inputs["data"].range.high) == UNSIGNED


@pytest.mark.parametrize(("body", "functions", "precision"), OTHERS.values(), ids=OTHERS)
def test_the_precision_is_found(tmp_path, body, functions, precision):
    assert read_graph(saved(tmp_path, body, functions)).precision is precision


@pytest.mark.parametrize(
    "name", ["Constant nodes", "no zero point", "fused", "a cast in a function"]
)
def test_a_right_model_passes_and_one_of_other_weights_fails(tmp_path, name):
    path = saved(tmp_path, *(QUANTISERS | OTHERS)[name][:2])
    assert compared(path).ok is True
    assert compared(path, -STORED["w"]).ok is False


def test_a_narrow_function_excuses_nothing_before_it(tmp_path):
    body = "fc = MatMul(data, w) r = Relu(fc) out = local.Half(r)"
    graph = read_graph(saved(tmp_path, body, function("Half", TO_HALF.format("a", "b"))))
    assert graph.float32 == {"fc", "r"}


def test_inner_tensors_are_shown_when_external_weights_lie_in_a_branch(tmp_path):
    path = saved(tmp_path, branches("y = Mul(data, ones)"))
    model = onnx.load(path)
    for branch in model.graph.node[1].attribute:
        ones = numpy_helper.from_array(np.ones(32, np.float32), "ones")
        (tmp_path / branch.name).write_bytes(ones.raw_data)
        onnx.external_data_helper.set_external_data(ones, branch.name)
        ones.ClearField("raw_data")
        branch.g.initializer.append(ones)
    path.write_bytes(model.SerializeToString())
    comparison = compared(path)
    assert (comparison.ok, len(comparison.compared)) == (True, 2)


def test_a_function_that_calls_itself_is_refused(tmp_path):
    path = saved(tmp_path, f"x = local.Again(data) {REST}", function("Again", "b = local.Again(a)"))
    with pytest.raises(InputError, match="nest more than 64 deep"):
        read_graph(path)


@pytest.mark.parametrize(("zero", "level"), [(np.uint8(0), 255), (np.int8(0), 127)])
def test_int8_sums_are_exact_on_any_processor(tmp_path, zero, level):
    """Without VNNI, x86 would saturate each pair of 255 x 127 at 32,767."""
    stored = {"w8": np.full((32, 16), 127, np.int8), "one": np.float32(1), "zero": zero}
    body = (
        "q = QuantizeLinear(data, one, zero) z = Constant<value = int8 {0}>() "
        "out = com.microsoft.QGemm(q, one, zero, w8, one, z)"
    )
    model = shared_runtime().model(saved(tmp_path, body, stored=stored))
    assert (model({"data": np.full((4, 32), level, np.float32)})["out"] == 32 * level * 127).all()
