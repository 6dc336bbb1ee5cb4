"""Which layers may be exported without stored weights, and what is drawn for the others."""

import numpy as np
import pytest

import caffe_conformance as cc
from tests.onnx_runtimes import shared_runtime

pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")

pytestmark = pytest.mark.usefixtures("shared_runtimes")

DATA = 'input: "data" input_shape { dim: 1 dim: 2 dim: 4 dim: 4 }\n'
FROZEN = "param { lr_mult: 0 }"


def scale(value, more="", settings="", name="s", bottom="data", top="y"):
    return f"""layer {{ name: "{name}" type: "Scale" bottom: "{bottom}" top: "{top}" {more}
               scale_param {{ filler {{ value: {value} }} {settings} }} }}\n"""


@pytest.fixture
def exported(tmp_path):
    """Exports a net with these stored layers. Returns the document, and `y` for some inputs."""

    def export(text, stored, **options):
        net, weights, path = (tmp_path / name for name in ("n.prototxt", "n.caffemodel", "n.onnx"))
        net.write_text(DATA + text)
        weights.write_bytes(cc.to_caffemodel({"other": [np.ones(7)], **stored}))
        document = cc.export_onnx(net, weights, path, **options)
        loaded = shared_runtime().model(path)
        return document, lambda x: loaded({"data": np.full((1, 2, 4, 4), x, "f")})["y"]

    return export


@pytest.mark.filterwarnings("ignore:.*W110")
class TestLayersWithoutWeights:
    @pytest.mark.parametrize("text", [scale(1, FROZEN), scale(2.5)])
    @pytest.mark.parametrize("seeded", [False, True])
    def test_a_filler_does_not_replace_trained_values_of_another_name(self, exported, text, seeded):
        with pytest.raises(cc.InputError, match="no weights for `s`, and its layer `old` would"):
            exported(text, {"old": [np.array([2, 3])]}, seeded_weights=seeded)

    def test_nor_those_that_a_namesake_takes(self, exported):
        text = scale(1, FROZEN, top="x") + scale(1, FROZEN, bottom="x")
        with pytest.raises(cc.InputError, match="an earlier layer has the same name"):
            exported(text, {"s": [np.array([2, 3])]})

    @pytest.mark.parametrize("stored", [{}, {"old": [np.full(2, 2.5)]}])
    @pytest.mark.parametrize("more", ["", FROZEN])
    def test_a_stated_factor_needs_no_weights(self, exported, more, stored):
        assert (exported(scale(2.5, more), stored)[1](2) == 5).all()

    def test_where_training_starts_is_not_a_stated_value(self, exported):
        with pytest.raises(cc.InputError, match="no weights for `s`"):
            exported(scale(1), {})

    def test_a_frozen_bias_does_not_state_the_weights(self, exported):
        text = f"""layer {{ name: "c" type: "Convolution" bottom: "data" top: "y" {FROZEN} {FROZEN}
            convolution_param {{ num_output: 1 kernel_size: 1 bias_filler {{ value: 1 }} }} }}"""
        with pytest.raises(cc.InputError, match="no weights for `c`"):
            exported(text, {})

    def test_seeding_keeps_a_layer_that_is_stated(self, exported):
        document, run = exported(scale(1), {}, seeded_weights=True)
        assert (run(2) == 2).all()
        assert "caffe.weights_seed" not in document["metadata"]
        assert [each["code"] for each in document["warnings"]] == ["W110"]

    def test_seeding_keeps_a_stated_blob_beside_one_that_it_draws(self, exported):
        text = scale(3, settings='bias_term: true bias_filler { type: "gaussian" }')
        document, run = exported(text, {}, seeded_weights=True)
        assert run(0).all()
        np.testing.assert_allclose(run(1) - run(0), 3, rtol=1e-6)
        assert document["notes"] == ["the weights of 1 layer are random, from seed 0"]
        assert not document.get("warnings")


def test_a_net_that_ends_in_silence_is_refused_for_its_missing_layer(recordings, tmp_path):
    job = recordings / "jobs" / "ends-in-silence"
    with pytest.raises(cc.InputError, match=r"no weights for `class8_ab` \("):
        cc.export_onnx(job / "net.prototxt", job / "net.caffemodel", tmp_path / "n.onnx")


def test_weights_that_opencv_shrank_are_read_whichever_layer_comes_first(files, tmp_path):
    cv2 = pytest.importorskip("cv2")
    net, weights, path = files(
        DATA
        + """layer { name: "bn" type: "BatchNorm" bottom: "data" top: "bn" }
             layer { name: "c" type: "Convolution" bottom: "bn" top: "c"
                     convolution_param { num_output: 2 kernel_size: 3 } }"""
    )
    typed = {row["name"]: row["param_shapes"] for row in cc.check_net(net).to_dict()["layers"]}
    random = np.random.default_rng(0)
    arrays = {n: [random.uniform(0.5, 2, s) for s in typed[n]] for n in ("bn", "c")}
    weights.write_bytes(cc.to_caffemodel(arrays, prototxt=net.read_text()))
    cv2.dnn.shrinkCaffeModel(str(weights), str(shrunk := tmp_path / "shrunk.caffemodel"))
    assert cc.export_onnx(net, shrunk, path)["ok"]
    old = cv2.dnn.readNetFromCaffe(str(net), str(shrunk))
    old.setInput(x := random.standard_normal((1, 2, 4, 4), "f"))
    new = shared_runtime().model(path)({"data": x})["c"]
    np.testing.assert_allclose(new, old.forward(), atol=1e-4)


def test_weights_that_leave_the_output_dead_prove_nothing(files, cli):
    relu = 'layer { name: "r" type: "ReLU" bottom: "y" top: "r" }'
    net, weights, path = files(DATA + scale(1, settings="bias_term: true") + relu)
    weights.write_bytes(cc.to_caffemodel({"s": [np.zeros(2), -np.ones(2)]}))
    done = cli("export", net, "--weights", weights, "-o", path)
    assert (done.returncode, path.exists()) == (2, True)
    assert "The model is not proven" in done.stdout
