"""What published models bring: forks' layers and fields, old Python code and trained fillers."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.spec.dialects import CAFFE_1_0
from tests.dialects.support import IMAGE, NEAREST, checked, found, saved
from tests.shapes.writing import conv, given, layer

EXAMPLES = Path(__file__).parents[2] / "examples"
RELU = layer("ReLU", "x > a")
PYTHON = 'python_param { module: "rpn.old" layer: "Old" }'


def pooling(wiring, pad=0):
    return layer("Pooling", wiring, f"pooling_param {{ kernel_size: 2 stride: 1 pad: {pad} }}")


def test_darknets_pooling_is_noticed_and_its_rewrite_keeps_the_size(tmp_path):
    assert not found(checked(tmp_path, IMAGE + pooling("x > y")), "warning")
    for sign in (pooling("x > layer12-maxpool"), pooling("x > y") + NEAREST):
        (warning,) = found(checked(tmp_path, IMAGE + sign, dialect="caffe-1.0+yolo"), "warning")
        assert warning.startswith("L135")
        assert "`pad: 1`, and add a Crop of this layer's top to `x` with `offset: 1`" in warning
    rewritten = pooling("x > y", pad=1) + layer("Crop", "y x > z", "crop_param { offset: 1 }")
    x = np.random.default_rng(0).normal(size=(1, 4, 6, 6)).astype(np.float32)
    padded = np.pad(x, [(0, 0), (0, 0), (0, 1), (0, 1)], constant_values=-np.inf)
    darknet = np.lib.stride_tricks.sliding_window_view(padded, (2, 2), (2, 3)).max(axis=(4, 5))
    blobs = cc.forward(saved(tmp_path, IMAGE + rewritten)[0], None, {"x": x})
    np.testing.assert_array_equal(blobs["z"], darknet)


def test_faceboxes_makes_21_priors_at_each_position(tmp_path):
    settings = "prior_box_param { min_size: [32, 64, 128] variance: [0.1, 0.1, 0.2, 0.2] step: 32 }"
    inputs = {"map": np.zeros((1, 1, 1, 2)), "image": np.zeros((1, 1, 32, 64))}
    text = "".join(given(name, *blob.shape) for name, blob in inputs.items())
    net, _ = saved(tmp_path, text + layer("PriorBox", "map image > priors", settings))
    priors = cc.forward(net, None, inputs, dialect="ssd+faceboxes")["priors"]
    boxes, variances = priors.reshape(2, 42, 4)
    expected = {
        1: (-7.5, -15.5, 23.5, 15.5),
        18: (-31.5, -15.5, 31.5, 47.5),
        41: (-15.5, -47.5, 111.5, 79.5),
    }
    for index, corners in expected.items():
        np.testing.assert_allclose(boxes[index] * (64, 32, 64, 32), corners)
    np.testing.assert_allclose(variances[41], (0.1, 0.1, 0.2, 0.2))


def test_a_filler_that_weights_replace_is_no_fault(tmp_path, cli):
    settings = 'num_output: 2 group: 2 kernel_size: 2 weight_filler { type: "bilinear" }'
    text = IMAGE + conv("x > y", f"{settings} bias_term: false", kind="Deconvolution")
    weights = {"y": [np.ones((4, 1, 2, 2))]}
    assert "L125" in found(checked(tmp_path, text), "warning")[0]
    assert not found(checked(tmp_path, text, weights), "warning")
    net, model = saved(tmp_path, text, weights)
    assert "L125" not in cli("forward", net, "--weights", model).stderr


@pytest.mark.parametrize(
    ("rest", "phrase"),
    [
        (layer("Decode", "a > y"), "`forward --outputs a`"),
        (layer("Python", "a x > y", PYTHON), "`forward --outputs a`"),
        (layer("Python", "a > y", PYTHON), "`--layers rpn/old.py`"),
        (layer("DenseImageData", "> y"), "`--input y=FILE.npy`"),
    ],
)
def test_forward_says_how_to_avoid_a_layer_that_it_cannot_compute(tmp_path, cli, rest, phrase):
    net, _ = saved(tmp_path, IMAGE + RELU + rest)
    np.save(tmp_path / "x.npy", np.zeros((1, 4, 6, 6)))
    done = cli("forward", net, "--input", f"x={tmp_path / 'x.npy'}")
    assert (done.returncode, phrase in " ".join(done.stderr.split())) == (2, True), done.stderr
    way = ("--input", f"y={tmp_path / 'x.npy'}") if "input" in phrase else ("--outputs", "a")
    assert cli("forward", net, "--input", f"x={tmp_path / 'x.npy'}", *way).returncode == 0


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        (layer("DenseImageData", "> y", "dense_image_data_param {}"), "SegNet"),
        (layer("Yolov3DetectionOutput", "x > y", "yolo_detection_output_param {}"), "YOLO fork"),
        (layer("YoloLoss", "x > y"), "--layers"),
        (layer("WeightedEuclideanLoss", "x x > y"), "--layers"),
        (layer("SmoothL1LossOHEM", "x x > y"), "R-FCN"),
        (layer("EuclideanLoss", "x x > y", "loss_param { normalization: PRE_FIXED }"), "R-FCN"),
        (layer("Dropout", "x > y", "dropout_param { sample_weights_test: true }"), "random"),
        (conv("x > y", "num_output: 1 kernel_size: 1 engine: DEPTHWISE"), "delete it"),
        ("global_grad_scale: 1000", "concerns only training"),
        ('item { name: "cat" label: 1 }', "label map"),
    ],
)
def test_a_forks_name_is_not_taken_for_a_misspelling(tmp_path, text, phrase):
    errors = " ".join(found(checked(tmp_path, IMAGE + text, dialect="ssd")))
    assert phrase in errors
    assert "did you mean" not in errors


@pytest.mark.parametrize(
    ("statement", "phrase"),
    [
        ("print 'hello'", "Python 2"),
        ("xrange(3)", "Python 2"),
        ("import numpy; numpy.float(1)", "`int` for `np.int`"),
        ("import yaml; yaml.load('a: 1')", "`yaml.full_load`"),
        ("import cython_bbox_of_the_model", "PYTHONPATH"),
    ],
)
def test_old_python_code_is_told_what_to_change(tmp_path, cli, statement, phrase):
    code = tmp_path / "old.py"
    code.write_text(statement)
    done = cli("check", saved(tmp_path, IMAGE)[0], "--layers", code)
    assert (done.returncode, phrase in done.stderr) == (2, True), done.stderr


def test_a_forks_caffemodel_alone_lists_its_blobs_without_a_verdict(tmp_path):
    net = parse_net(IMAGE + layer("BN", "x > y"), CAFFE_1_0).message
    net.layer[1].blobs.add(data=[1, 2]).shape.dim.append(2)
    model = saved(tmp_path, "", net.SerializeToString())[1]
    document = cc.check_net(model, dialect="auto").to_dict()
    assert (document["dialect"], document["ok"]) == ("caffe-1.0+fork-weights", None)
    assert document["layers"][1]["param_shapes"] == [[2]]


def test_a_folder_has_faster_rcnns_nets_and_not_pytorchs_weights(tmp_path, cli):
    (tmp_path / "test.pt").write_text(IMAGE)
    (tmp_path / "zipped.pt").write_bytes(b"PK\x03\x04\0\0\x08\x08\0\0")
    (tmp_path / "pickled.pt").write_bytes(b"\x80\x02\x8a\nl\xfc\x9cF\xf9 j\xa8P\x19.\x80\x02\0")
    documents = json.loads(cli("check", tmp_path, "--format", "json").stdout)
    assert [Path(each["file"]).name for each in documents] == ["test.pt"]


@pytest.mark.parametrize("command", ["forward", "export"])
def test_a_missing_label_map_does_not_stop_a_deploy_net(tmp_path, cli, command):
    if command == "export":
        pytest.importorskip("onnx")
        pytest.importorskip("onnxruntime")
    files = 'label_map_file: "/absent/map" name_size_file: "absent" output_directory: "results"'
    text = (
        given("map", 1, 1, 2, 2)
        + given("where", 1, 16)
        + given("what", 1, 8)
        + layer("PriorBox", "map > boxes", "prior_box_param { min_size: 4 img_size: 8 }")
        + layer(
            "DetectionOutput",
            "where what boxes > found",
            f"detection_output_param {{ num_classes: 2 save_output_param {{ {files} }} }}",
        )
    )
    done = cli(command, saved(tmp_path, text)[0], "-o", tmp_path / "result")
    assert done.returncode == 0, done.stderr


def test_the_advice_for_round_mode_beside_ssds_layers_loads(tmp_path):
    def net(rounding):
        pooled = layer(
            "Pooling", "x > y", f"pooling_param {{ kernel_size: 3 stride: 2 {rounding} }}"
        )
        return IMAGE + pooled + layer("Permute", "y > z")

    (error,) = found(checked(tmp_path, net("round_mode: FLOOR"), dialect="auto"))
    assert "write `ceil_mode: false` for FLOOR" in error
    document = checked(tmp_path, net("ceil_mode: false"), dialect="ssd+ceil-mode")
    assert document["layers"][-1]["top_shapes"] == [[1, 4, 2, 2]]


@pytest.mark.parametrize(("kind", "phrase"), [("Interp", "height: H"), ("Axpy", "another fork")])
def test_a_forks_layer_with_other_bottoms_may_be_another_forks(tmp_path, kind, phrase):
    (error,) = found(checked(tmp_path, IMAGE + layer(kind, "x x > y"), dialect="auto"))
    assert phrase in error


def test_a_slash_in_a_layers_name_is_named_as_the_fault_of_hdf5_weights(tmp_path):
    h5py = pytest.importorskip("h5py")
    with h5py.File(tmp_path / "net.caffemodel.h5", "w") as file:
        file["data/y/0"], file["data/y/scale/0"] = np.ones(4), np.ones(4)
    net, _ = saved(tmp_path, IMAGE + layer("Scale", "x > y") + layer("Scale", "y > y/scale"))
    (error,) = found(cc.check_net(net, weights=tmp_path / "net.caffemodel.h5").to_dict())
    assert "the slash in the layer name `y/scale`" in error


def test_auto_does_not_ask_for_a_choice_between_dialects_that_both_refuse(tmp_path):
    text = IMAGE + layer("Pooling", "x > y", "pooling_param { kernel_size: 2 round_mode: FLOOR }")
    (error,) = found(checked(tmp_path, text + layer("Permute", "y > z"), dialect="auto"))
    assert error.startswith(("F104", "N105"))


def test_the_proposal_example_reads_the_settings_of_the_nets_for_coco(tmp_path):
    settings = "'feat_stride': 16 \\n'scales': !!python/tuple [4, 8, 16, 32]"
    python = f'python_param {{ module: "rpn" layer: "ProposalLayer" param_str: "{settings}" }}'
    text = given("scores", 1, 24, 2, 2) + given("moves", 1, 48, 2, 2) + given("image", 1, 3)
    text += layer("Python", "scores moves image > rois", python)
    assert checked(tmp_path, text, layers=[EXAMPLES / "faster_rcnn/proposal_layer.py"])["ok"]


def test_nvcaffes_unread_scale_factor_raises_no_alarm(tmp_path):
    text = IMAGE + layer("BatchNorm", "x > y", "batch_norm_param { scale_bias: true }")
    weights = {"y": [np.ones(4), np.ones(4), np.zeros(1), np.ones(4), np.ones(4)]}
    document = checked(tmp_path, text, weights, dialect="auto")
    assert (document["ok"], found(document, "warning")) == (True, [])
    assert not [note for note in found(document, "note") if "third blob" in note]


def test_a_solvers_own_settings_choose_the_base(tmp_path):
    net, _ = saved(tmp_path, IMAGE + NEAREST)
    text = f'net: "{net}" base_lr: 1 lr_policy: "fixed" eval_type: "detection"'
    document = cc.check_net(saved(tmp_path, text, name="solver")[0], dialect="auto").to_dict()
    assert (document["dialect"], document["ok"]) == ("ssd+yolo", True)


def test_a_training_net_in_a_folder_is_checked_in_its_own_phase(tmp_path, cli):
    data = "include { phase: TRAIN } input_param { shape { dim: 1 } }"
    net, _ = saved(tmp_path, layer("Input", "> x", data) + RELU)
    done = cli("check", tmp_path)
    assert (done.returncode, "loads in TRAIN" in done.stdout) == (0, True)
    for arguments in ([net], [tmp_path, "--phase", "TEST"]):
        assert "N102" in cli("check", *arguments).stdout


@pytest.mark.parametrize(("size", "differs"), [(4.5, True), (4, False)])
def test_opencv_keeps_the_fraction_of_a_priors_size(tmp_path, size, differs):
    settings = f"prior_box_param {{ min_size: {size} variance: 0.1 clip: false }}"
    text = IMAGE + RELU + layer("PriorBox", "a x > y", settings)
    notes = found(checked(tmp_path, text, dialect="ssd"), "note")
    assert any(note.startswith("H116") for note in notes) == differs
    pytest.importorskip("cv2")
    arguments = saved(tmp_path, text)[0], None, {"x": np.ones((1, 4, 6, 6))}
    ours, theirs = (
        cc.forward(*arguments, dialect="ssd", backend=name)["y"] for name in ("reference", "opencv")
    )
    assert np.allclose(ours, theirs, atol=1e-6) != differs


SHARED_FILE = """
import caffe.io
from caffe import layers as L
from caffe.proto import caffe_pb2

caffe.set_mode_gpu()

class Old(caffe.Layer):
    def setup(self, bottom, top): pass
    def reshape(self, bottom, top): top[0].reshape(1)
    def forward(self, bottom, top): top[0].data[0] = %s
"""


def test_a_python_layer_may_import_the_parts_of_pycaffe_that_it_does_not_use(tmp_path):
    def run(name, expression):
        (tmp_path / name).write_text(SHARED_FILE % expression)
        net, _ = saved(tmp_path, IMAGE + layer("Python", "x > y", PYTHON))
        return cc.forward(net, None, {"x": np.ones((1, 4, 6, 6))}, layers=[tmp_path / name])["y"]

    assert run("idle.py", "self.phase == caffe_pb2.TEST").tolist() == [1]
    with pytest.raises(cc.Rejected, match=r"cannot use `caffe\.io\.load_image`"):
        run("loading.py", "caffe.io.load_image('cat.jpg')")
    assert "caffe.io" not in sys.modules


def test_a_file_without_the_layers_class_is_named_as_the_cause(tmp_path):
    other = tmp_path / "other.py"
    other.write_text(
        "import caffe_conformance as cc\n"
        "class Other(cc.Layer):\n"
        "    def forward(self, bottoms, params): return bottoms\n"
    )
    document = checked(tmp_path, IMAGE + layer("Python", "x > y", PYTHON), layers=[other])
    assert "has a `caffe.Layer` called `Old`" in found(document, "warning")[0]
