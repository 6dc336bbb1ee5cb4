"""A net with its BatchNorm and Scale layers folded computes what it did before."""

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.inference.folding import fold_batch_norm
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.dialects import dialect_named
from caffe_conformance.spec.options import NetOptions


def layer(name, kind, bottom, top, settings=""):
    return f'layer {{ name: "{name}" type: "{kind}" bottom: "{bottom}" top: "{top}" {settings} }}'


def conv(settings="", kind="Convolution", name="c", more=""):
    block = f"convolution_param {{ num_output: 6 kernel_size: 2 {settings} }}"
    return layer(name, kind, "x", name, f"{block} {more}")


def dense(settings):
    return layer(
        "c", "InnerProduct", "x", "c", f"inner_product_param {{ num_output: 4 {settings} }}"
    )


BN = layer("bn", "BatchNorm", "c", "c", "batch_norm_param { eps: 0.3 }")
BN_APART = layer("bn", "BatchNorm", "c", "n")
SCALE = layer("s", "Scale", "c", "c", "scale_param { bias_term: true }")


@pytest.fixture
def load(tmp_path):
    def loaded(*layers, dialect="caffe-1.0", **replaced):
        net, weights = tmp_path / "net.prototxt", tmp_path / "net.caffemodel"
        net.write_text("\n".join(('input: "x" input_shape { dim: [2, 4, 5, 5] }', *layers)))
        random = np.random.default_rng(0)
        arrays = {
            row["name"]: [random.uniform(0.3, 2, shape) for shape in row["param_shapes"]]
            for row in cc.check_net(net, dialect=dialect).to_dict()["layers"]
            if row["param_shapes"]
        }
        weights.write_bytes(cc.to_caffemodel({k: v for k, v in (arrays | replaced).items() if v}))
        return LoadedNet.load(net, weights, NetOptions(dialect_named(dialect)))

    return loaded


def folded(model, kept=()):
    folding, outputs = fold_batch_norm(model, kept), [*model.net.outputs, *kept]
    inputs = {"x": np.random.default_rng(1).standard_normal(model.inputs["x"], np.float32)}
    assert folding.model.net.outputs == model.net.outputs
    found = folding.model.forward(inputs, outputs)
    for name, expected in model.forward(inputs, outputs).items():
        np.testing.assert_allclose(found[name], expected, rtol=1e-4, atol=1e-4)
    return folding


@pytest.mark.parametrize(
    "host",
    [
        conv(),
        conv("group: 2 bias_term: false pad: 1"),
        conv("stride: 2", "Deconvolution"),
        conv("group: 2 bias_term: false", "Deconvolution"),
        dense(""),
        dense("transpose: true bias_term: false"),
    ],
)
def test_each_kind_of_host(load, host):
    folding = folded(load(host, BN, SCALE, layer("b", "Bias", "c", "y")))
    assert (folding.absorbed, folding.left) == ({"c": ("bn", "s", "b")}, {})
    assert [each.name for each in folding.model.net.layers[1:]] == ["c"]


@pytest.mark.parametrize(
    ("extension", "kind", "settings"),
    [
        ("pspnet", "BN", "bn_param { eps: 0.2 }"),
        ("segnet", "BN", "bn_param { bn_mode: INFERENCE }"),
        ("nvcaffe-bn", "BatchNorm", "batch_norm_param { scale_bias: true }"),
        ("nvcaffe-bn", "BatchNorm", ""),
        ("shufflenet", "Scale", "scale_param { num_axes: 0 }"),
    ],
)
def test_the_layers_of_forks(load, extension, kind, settings):
    host = conv("stride: 1 pad: 0", "ConvolutionDepthwise") if extension == "shufflenet" else conv()
    model = load(host, layer("bn", kind, "c", "y", settings), dialect=f"caffe-1.0+{extension}")
    assert folded(model).absorbed == {"c": ("bn",)}


def test_a_scale_factor_of_zero_clears_the_statistics(load):
    assert folded(load(conv(), BN, bn=[np.ones(6), np.ones(6), np.zeros(1)])).absorbed


def test_no_bias_is_added_where_none_is_needed(load):
    model = load(conv("bias_term: false"), layer("s", "Scale", "c", "c"))
    assert len(folded(model).model.weights["c"]) == 1


@pytest.mark.parametrize(
    ("layers", "reason"),
    [
        ((conv(), BN_APART, layer("r", "ReLU", "c", "r")), "`r` also reads `c`"),
        ((conv(), layer("r", "ReLU", "c", "c"), BN), "follows `r` (ReLU)"),
        ((conv("axis: 2"), BN), "follows `c`"),
        ((dense("axis: 2"), BN), "follows `c`"),
        ((conv(more="loss_weight: 1"), BN_APART), "loss_weight"),
        ((conv(), BN.replace("eps: 0.3", "use_global_stats: false")), "one stored factor"),
        ((conv(), BN.replace("0.3", "-100")), "finite"),
        ((conv(), layer("bn", "Scale", "c", "c", "scale_param { axis: 2 }")), "one stored factor"),
        ((conv(), BN, layer("c", "ReLU", "c", "c")), "no name to itself"),
    ],
)
def test_what_must_not_be_folded(load, layers, reason):
    folding = folded(
        load(*layers, **({"c": load(conv()).weights["c"]} if "itself" in reason else {}))
    )
    assert not folding.absorbed
    assert reason in folding.left["bn"]


def test_an_output_keeps_its_last_value(load):
    assert folded(load(conv(), BN_APART), ["c"]).left == {"bn": "`c` is an output"}
    assert folded(load(conv(), BN, SCALE), ["c"]).absorbed == {"c": ("bn", "s")}


@pytest.mark.parametrize("first", [True, False])
def test_a_layer_that_shares_the_weights_keeps_the_old_ones(load, first):
    shared = 'param { name: "w" } param { name: "b" }'
    folds, other = (conv(more=shared), BN), conv(name="d", more=shared)
    model = load(*((*folds, other) if first else (other, *folds)), d=None)
    assert folded(model).absorbed == {"c": ("bn",)}


def test_the_recorded_net(recordings):
    job = recordings / "jobs" / "batchnorm-to-fold"
    options = NetOptions(dialect_named("caffe-1.0"))
    folding = fold_batch_norm(LoadedNet.load(job / "net.prototxt", job / "net.caffemodel", options))
    assert (list(folding.absorbed), list(folding.left)) == (["a", "up", "fc"], ["b_bn", "b_scale"])
    recorded = np.load(job / "expected.npz")
    found = folding.model.forward({"data": recorded["input:data"]})
    np.testing.assert_allclose(found["fc"], recorded["output:fc"], rtol=1e-4, atol=1e-4)
