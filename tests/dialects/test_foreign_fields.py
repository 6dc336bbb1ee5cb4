"""Fields that stock Caffe refuses and a net runs without, and what is said of foreign nets."""

import numpy as np
import pytest

import caffe_conformance as cc

INPUT = 'input: "x" input_shape { dim: [1, 1, 2, 2] }\n'
X = {"x": np.arange(4).reshape(1, 1, 2, 2)}


def saved(folder, text):
    (path := folder / "net.prototxt").write_text(text)
    return path


def doubling(net="", layer="", block="", filler=""):
    return f"""{net}\n{INPUT}layer {{ name: "y" type: "Convolution" bottom: "x" top: "y" {layer}
    convolution_param {{ num_output: 1 {block} kernel_size: 1 bias_term: false
    weight_filler {{ {filler} type: "constant" value: 2 }} }} }}"""


def errors(path, **keywords):
    found = cc.check_net(path, **keywords).to_dict()["findings"]
    return [each for each in found if each["severity"] == "error"]


@pytest.mark.parametrize(
    ("place", "field", "reason"),
    [
        ("net", 'engine: "MKLDNN"', "only picks an implementation"),
        ("block", "engine: MKL2017,", "only picks an implementation"),
        ("block", "engine: CUDNN", "only picks an implementation"),
        ("filler", "alpha: 0.25;", "concerns only training"),
        ("layer", "param { l1_mult_extra: 1 }", "concerns only training"),
        ("net", "quantize: true", "floating-point model"),
        ("layer", "quantization_param {\n qparam_w { bitwidth: 8 } }", "floating-point model"),
    ],
)
def test_a_net_runs_without_the_field_and_check_still_refuses_it(tmp_path, place, field, reason):
    net = saved(tmp_path, doubling(**{place: field}))
    with pytest.warns(match=reason):
        blobs = cc.forward(net, None, X)
    assert blobs["y"].ravel().tolist() == [0, 2, 4, 6]
    assert errors(net)


@pytest.mark.parametrize(
    "fault", [{"filler": "valeu: 3"}, {"filler": "stride: 2"}, {"block": "relu: true"}]
)
def test_a_slip_or_a_field_that_changes_values_still_stops_it(tmp_path, fault):
    with pytest.raises(cc.Rejected, match="has no field"):
        cc.forward(saved(tmp_path, doubling(**fault)), None, X)


def test_an_engine_points_to_no_fork(tmp_path):
    layer = 'layer { name: "y" type: "BatchNorm" bottom: "x" top: "y" batch_norm_param { %s } }'
    assert cc.Model(saved(tmp_path, INPUT + layer % "engine: CUDNN")).dialect == "caffe-1.0"


def chain(*types):
    layers = (
        f'layer {{ name: "x{at + 1}" type: {kind} bottom: "x{at or ""}" top: "x{at + 1}" }}\n'
        for at, kind in enumerate(types)
    )
    return INPUT + "".join(layers)


PERMUTE = '"Permute" permute_param { order: [0, 1, 3, 2] }'


def test_check_leads_with_the_dialect_and_says_each_missing_type_once(tmp_path, cli):
    net = saved(tmp_path, chain(PERMUTE, PERMUTE, PERMUTE))
    lines = cli("check", net).stdout.splitlines()
    assert lines[0] == "This net is written for the SSD fork, and loads with `--dialect ssd`."
    assert sum(line.startswith("error") for line in lines) == 1
    assert lines[-1].startswith("caffe-1.0 refuses this net. 1 error")
    assert cc.check_net(net).to_dict()["loads_as"] == ["ssd"]


def test_a_forks_name_is_not_corrected_to_another(tmp_path):
    block = "convolution_param { kernel_shape { dim: 3 } } nd_param {}"
    text = chain(f'"NdConvolution" {block}', '"MyConvolution"', '"Bias" bias_param { axis_h: 1 }')
    advice = " ".join(each["help"] for each in errors(saved(tmp_path, text)))
    assert "did you mean" not in advice
    assert "no known fork" not in advice


def test_export_gives_the_cause_that_check_knows(tmp_path):
    pytest.importorskip("onnxruntime")
    text = INPUT + 'layers { name: "crop" type: SHEAR bottom: "x" top: "y" }'
    with pytest.raises(cc.Unsupported, match=r"cannot export `crop`: .* no value `SHEAR`"):
        cc.Model(saved(tmp_path, text)).export(tmp_path / "net.onnx")


def test_a_pycaffe_layer_brings_its_onnx_form(tmp_path):
    pytest.importorskip("onnxruntime")
    code = (
        "import caffe\nclass Negated(caffe.Layer):\n"
        "    def setup(self, bottom, top): self.by = float(self.param_str)\n"
        "    def reshape(self, bottom, top): top[0].reshape(*bottom[0].shape)\n"
        "    def forward(self, bottom, top): top[0].data[...] = bottom[0].data * -self.by\n"
        "    def onnx(self, node, bottoms, params): return [node('Mul', bottoms[0], %sself.by)]\n"
    )
    python = '"Python" python_param { module: "mine" layer: "Negated" param_str: "2" }'
    net = saved(tmp_path, chain(python, '"Softmax" softmax_param { axis: 3 }'))
    (right := tmp_path / "mine.py").write_text(code % "-")
    document = cc.Model(net, layers=[right]).export(tmp_path / "net.onnx")
    assert document["ok"]
    assert document["inputs"] == {"x": ["batch", 1, "height", "width"]}
    (wrong := tmp_path / "wrong.py").write_text(code % "")
    with pytest.warns():
        assert cc.Model(net, layers=[wrong]).export(tmp_path / "other.onnx")["ok"] is False
