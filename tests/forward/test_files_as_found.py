"""A caffemodel without its prototxt, weights that are assigned in code, and an inner start."""

import hashlib
import json
import shlex

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.files.schema import message_class
from caffe_conformance.spec.dialects import CAFFE_1_0
from tests.forward.nets import declare, layer, write_net

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

X = declare(x=(1, 2, 4, 4))
INPUTS = {"x": np.random.default_rng(0).standard_normal((1, 2, 4, 4))}


def conv(name, bottom="x", settings=""):
    block = f"convolution_param {{ num_output: 3 kernel_size: 1 }} {settings}"
    return layer("Convolution", bottom, name, block, name)


def saved(tmp_path, text, phase="TEST", edit=lambda _: None, dialect="caffe-1.0"):
    """A caffemodel as Caffe saves it: with settings, Split layers and each layer's phase."""
    net, weights = write_net(tmp_path, text, dialect)
    arrays = cc.Model(net, weights, dialect)._files.net.weights
    data = cc.to_caffemodel(arrays, prototxt=text, phase=phase, dialect=dialect)
    edit(message := message_class("NetParameter", CAFFE_1_0).FromString(data))
    (alone := tmp_path / "alone.caffemodel").write_bytes(message.SerializeToString())
    return alone, cc.Model(net, weights, dialect)


def assert_same(found, expected):
    assert found.keys() == expected.keys()
    for name in expected:
        np.testing.assert_allclose(found[name], expected[name], rtol=1e-5, atol=1e-6)


BRANCHES = X + conv("a") + layer("ReLU", "a", "r") + layer("Eltwise", "a r", "y")


def test_a_caffemodel_alone_has_the_blobs_of_its_prototxt(tmp_path):
    alone, model = saved(tmp_path, BRANCHES)
    assert b"_split" in alone.read_bytes()
    assert_same(cc.Model(alone).forward(INPUTS), model.forward(INPUTS))
    assert cc.Model(alone).compare("reference")["ok"]


def test_a_snapshot_of_training_runs_as_its_deploy_net_would(tmp_path):
    def as_trained(net):
        net.layer[2].batch_norm_param.use_global_stats = False

    text = X + conv("a") + layer("BatchNorm", "a", "a") + layer("Dropout", "a", "a")
    alone, model = saved(tmp_path, text, "TRAIN", as_trained)
    assert_same(cc.Model(alone).forward(INPUTS), model.forward(INPUTS))


def test_an_old_caffemodel_asks_for_the_shape_of_its_input(tmp_path, cli):
    alone, model = saved(tmp_path, BRANCHES, edit=lambda net: net.layer.pop(0))
    done = cli("forward", alone)
    assert done.returncode == 2
    assert "`--input-shape x=N,C,H,W`" in done.stderr
    assert cli("forward", alone, "--input-shape", "x=1,2,4,4").returncode == 0
    assert_same(cc.Model(alone).forward(INPUTS), model.forward(INPUTS))


def test_bare_weights_are_no_net(tmp_path):
    _, weights = write_net(tmp_path, BRANCHES)
    with pytest.raises(cc.InputError, match="holds named weights, and not the net"):
        cc.Model(weights)


def test_a_setting_that_the_dialect_cannot_read_is_never_skipped(tmp_path):
    settings = "pooling_param { kernel_size: 3 stride: 2 round_mode: FLOOR }"
    text = X + conv("a") + layer("Pooling", "a", "y", settings)
    alone, model = saved(tmp_path, text, dialect="caffe-master")
    with pytest.raises(cc.Rejected, match="field 13 of `pooling_param`"):
        cc.Model(alone).forward(INPUTS)
    assert_same(cc.Model(alone, dialect="caffe-master").forward(INPUTS), model.forward(INPUTS))


def test_a_stored_net_with_a_silent_forks_signs_needs_its_dialect(tmp_path):
    padded = "convolution_param { num_output: 1 kernel_size: 3 pad: 5 }"
    text = X + layer("Convolution", "x", "a", padded) + layer("Crop", "a x")
    alone, model = saved(
        tmp_path, text, "TEST", lambda net: net.layer[-1].ClearField("crop_param"), "caffe-1.0+hed"
    )
    with pytest.raises(cc.InputError, match="signs of the fork `hed`"):
        cc.Model(alone)
    assert_same(cc.Model(alone, dialect="caffe-1.0+hed").forward(INPUTS), model.forward(INPUTS))


@pytest.fixture
def untrained_head(tmp_path):
    """The caffemodel has `a`, and nothing for the layers after it."""
    net, weights = write_net(tmp_path, X + conv("a"))
    net.write_text(X + conv("a") + layer("Scale", "a", "s", name="s") + conv("y", "s"))
    return net, weights


HEAD = {"s": np.full((1, 3), 2.5), "y": np.arange(9.0).reshape(3, 3)}


@pytest.mark.parametrize("factor", [HEAD["s"], np.float16(2.5), [2.5] * 3])
def test_params_fill_layers_in_the_shapes_that_applications_use(untrained_head, factor):
    blobs = cc.Model(*untrained_head, params=HEAD | {"s": factor}).forward(INPUTS)
    expected = np.einsum("oc,nchw->nohw", HEAD["y"], 2.5 * blobs["a"])
    np.testing.assert_allclose(blobs["y"], expected, rtol=1e-5, atol=1e-5)


def test_params_replace_one_blob_and_keep_the_others(untrained_head):
    def first_top(bias):
        return cc.forward(*untrained_head, INPUTS, params=HEAD | {"a:1": bias})["a"]

    assert first_top(np.zeros(3)).any()
    np.testing.assert_allclose(first_top(np.ones(3)), first_top(np.zeros(3)) + 1, atol=1e-6)


def test_params_fit_a_net_whose_data_is_not_read(tmp_path):
    (net := tmp_path / "net.prototxt").write_text(
        layer("Data", "", "x", 'data_param { source: "absent" batch_size: 1 }') + conv("a")
    )
    found = cc.Model(net, params={"a": np.ones((3, 2))}).forward(INPUTS)["a"]
    np.testing.assert_allclose(found[:, 0], INPUTS["x"].sum(axis=1), atol=1e-6)


def test_a_changed_params_file_is_read_again(untrained_head, tmp_path):
    results = []
    for factor in (1, 2):
        np.savez(tmp_path / "p.npz", **HEAD | {"s": factor})
        results.append(cc.forward(*untrained_head, INPUTS, params=tmp_path / "p.npz")["s"])
    np.testing.assert_array_equal(results[1], 2 * results[0])


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"yy": 1}, "`yy` names no layer"),
        ({"s:1": 1}, "has 1 parameter blob"),
        ({"y": np.ones((3, 4))}, "`y` is 3x4, but blob 0 of `y` is 3x3x1x1"),
        ({"a": np.ones((2, 3))}, "transpose it"),
        ({"y:1": np.ones(3)}, "has no `y`"),
        ({"y": 1, "y:0": 1}, "twice"),
        ({"y": [np.ones((3, 3)), np.ones(3)]}, "its own key"),
        ({}, "holds no arrays"),
    ],
)
def test_wrong_params_are_refused(untrained_head, params, message):
    with pytest.raises(cc.InputError, match=message):
        cc.Model(*untrained_head, params=params)


def test_the_error_for_missing_weights_names_the_option(untrained_head, cli):
    net, weights = untrained_head
    done = cli("forward", net, "--weights", weights)
    assert done.returncode == 2
    assert "--params" in done.stderr


def test_an_export_records_its_params(untrained_head, tmp_path):
    pytest.importorskip("onnxruntime")
    np.savez(params := tmp_path / "p.npz", **HEAD)
    metadata = cc.export_onnx(*untrained_head, tmp_path / "m.onnx", params=params)["metadata"]
    assert metadata["caffe.params_sha256"] == hashlib.sha256(params.read_bytes()).hexdigest()


@pytest.fixture
def unknown_middle(tmp_path):
    """The files of a net with a layer that nobody knows, and the same net with a known one."""
    text = X + conv("a") + layer("TanH", "a", "m") + conv("b", "m") + layer("ReLU", "b", "b")
    net, weights = write_net(tmp_path, text + conv("y", "b"))
    blobs = cc.Model(net, weights).forward(INPUTS)
    net.write_text(net.read_text().replace('"TanH"', '"Mystery" mystery_param { k: 1 }'))
    return net, weights, blobs


@pytest.mark.parametrize("blob", ["m", "b"])
@pytest.mark.parametrize("is_sized", [True, False])
def test_a_net_starts_after_an_unknown_layer(unknown_middle, blob, is_sized):
    net, weights, blobs = unknown_middle
    shapes = {blob: (1, 3, 4, 4)} if is_sized else {}
    model = cc.Model(net, weights, from_blobs=[blob], input_shapes=shapes)
    assert (list(model.inputs), list(model.outputs)) == ([blob], ["y"])
    np.testing.assert_array_equal(model.forward({blob: blobs[blob]})["y"], blobs["y"])


def test_the_refusal_at_an_unknown_layer_gives_options_that_work(unknown_middle, cli, tmp_path):
    pytest.importorskip("onnxruntime")
    files, onnx_file = (unknown_middle[0], "--weights", unknown_middle[1]), tmp_path / "m.onnx"
    for command in (("forward",), ("export", "-o", onnx_file)):
        refused = cli(*command, *files)
        assert "`--from m --input-shape m=N,C,H,W`" in " ".join(refused.stderr.split())
        unsized = cli(*command, *files, "--from", "m")
        assert (unsized.returncode, "--input-shape m=N,C,H,W" in unsized.stderr) == (2, True)
    start = (*files, "--from", "m", "--input-shape", "m=1,3,4,4")
    assert cli("export", *start, "-o", onnx_file).returncode == 0
    for port in (onnx_file, "reference"):
        assert cli("compare", *start, "--against", port).returncode == 0
    assert cli("rewrite", *start, "-o", tmp_path / "out").returncode == 0


def test_an_input_that_the_later_layers_need_stays(tmp_path):
    files = write_net(tmp_path, X + conv("a") + conv("b") + layer("Eltwise", "a b") + conv("z"))
    model = cc.Model(*files, from_blobs="a")
    assert (set(model.inputs), set(model.outputs)) == ({"x", "a"}, {"y"})


@pytest.mark.parametrize(
    ("name", "message"), [("bb", "unknown blob or layer"), ("y", "no layer reads")]
)
def test_a_wrong_start_is_refused(unknown_middle, name, message):
    with pytest.raises(cc.InputError, match=message):
        cc.Model(*unknown_middle[:2], from_blobs=[name])


@pytest.mark.parametrize(
    "name", ["caffemodel-without-prototxt", "training-snapshot-only", "weights-assigned-in-code"]
)
def test_recorded_jobs(recordings, cli, tmp_path, name):
    onnxruntime, job = pytest.importorskip("onnxruntime"), recordings / "jobs" / name
    command = shlex.split(json.loads((job / "need.json").read_text())["command"])
    assert cli(*command[:-1], tmp_path / "net.onnx", cwd=job).returncode == 0
    session, recorded = (
        onnxruntime.InferenceSession(tmp_path / "net.onnx"),
        np.load(job / "expected.npz"),
    )
    (output,) = session.get_outputs()
    (found,) = session.run(None, {"data": recorded["input:data"]})
    np.testing.assert_allclose(found, recorded[f"output:{output.name}"], rtol=1e-4, atol=1e-5)
