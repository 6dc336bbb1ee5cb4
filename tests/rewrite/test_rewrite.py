"""`rewrite` writes plain deploy files that compute what the originals did, or writes nothing."""

import json

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.export.rewriting import rewriter
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.spec.dialects import CAFFE_1_0
from tests.forward.nets import declare, layer, write_net
from tests.rewrite.real_caffe import run_in_caffe

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

X = declare(x=(1, 3, 6, 6))


def conv(name, bottom="x", more="", settings=""):
    block = f"convolution_param {{ num_output: 3 kernel_size: 3 pad: 1 {settings} }}"
    return layer("Convolution", bottom, name, f"{block} {more}", name)


TRAINING = (
    """name: "trained" force_backward: true
    layer { name: "train" type: "Data" top: "x" top: "label" include { phase: TRAIN }
            data_param { source: "a" batch_size: 8 } }
    layer { name: "test" type: "Data" top: "x" top: "label" include { phase: TEST }
            transform_param { scale: 0.5 mirror: true crop_size: 6 mean_value: [1, 2, 3] }
            data_param { source: "b" batch_size: 4 } }
    """
    + conv("a", more="param { lr_mult: 2 }", settings='weight_filler { type: "xavier" }')
    + layer("BatchNorm", "a", "a", "batch_norm_param { eps: 0.2 moving_average_fraction: 0.9 }")
    + layer("Scale", "a", "a", "scale_param { bias_term: true }")
    + layer("ReLU", "a", "a", "relu_param { engine: CAFFE } pooling_param { pad: 1 }")
    + layer("Dropout", "a", "thin")
    + layer("InnerProduct", "thin", "fc", "inner_product_param { num_output: 4 }", "fc")
    + layer("Accuracy", "fc label", "accuracy")
    + layer("SoftmaxWithLoss", "fc label", "loss")
)
V0 = """input: "x" input_dim: 1 input_dim: 3 input_dim: 6 input_dim: 6
    layers { layer { name: "pad" type: "padding" pad: 1 } bottom: "x" top: "pad" }
    layers { layer { name: "a" type: "conv" num_output: 2 kernelsize: 3 blobs_lr: 1 blobs_lr: 2 }
             bottom: "pad" top: "a" }
    layers { layer { name: "prob" type: "softmax" } bottom: "a" top: "prob" }"""
SHARED = 'param { name: "w" } param { name: "b" }'
DOUBLED = layer("Power", "d", "d", "power_param { scale: 2 }")
NETS = {
    "training": TRAINING,
    "v0": V0,
    "shared": X + conv("a", more=SHARED) + conv("b", "a", SHARED),
    "one name twice": X + conv("a") + layer("ReLU", "a", "r", name="a") + layer("TanH", "r", "t"),
    "dropout is the output": X + conv("a") + layer("Dropout", "a", "d"),
    "dropout of the input": X + layer("Dropout", "x", "d"),
    "dropout, then in place": X + conv("a") + layer("Dropout", "a", "d") + DOUBLED,
    "dropout beside a reader": X
    + conv("a")
    + layer("Dropout", "a", "d")
    + DOUBLED
    + layer("Eltwise", "a d"),
    "two dropouts beside a reader": X
    + conv("a")
    + layer("Dropout", "a", "c", name="first")
    + layer("Dropout", "c", "d")
    + DOUBLED
    + layer("Eltwise", "a d"),
    "dropout of a view": X
    + conv("a")
    + layer("Flatten", "a", "flat")
    + layer("Dropout", "flat", "d")
    + DOUBLED
    + layer("TanH", "a"),
    "silenced slice": X
    + conv("a")
    + layer("Slice", "a", "p q", "slice_param { slice_point: 1 }")
    + layer("Silence", "q", ""),
}


def rewritten(tmp_path, text, dialect="auto", **options):
    files = write_net(
        tmp_path, text, dialect, data_shapes={"test": [3, 6, 6]} if "label" in text else {}
    )
    model = cc.Model(*files, dialect)
    return model, model.rewrite(tmp_path / "out", **options)


def layers_of(tmp_path):
    source = parse_net((tmp_path / "out" / "deploy.prototxt").read_text(), CAFFE_1_0)
    assert not source.message.layers
    assert not source.message.input
    return [each.message for each in source.layers]


def inputs_for(document):
    random = np.random.default_rng(7)
    return {name: random.standard_normal(shape) for name, shape in document["inputs"].items()}


def test_a_training_net_keeps_only_what_inference_needs(tmp_path):
    _, document = rewritten(tmp_path, TRAINING)
    layers = layers_of(tmp_path)
    types = ["Input", "Convolution", "BatchNorm", "Scale", "ReLU", "InnerProduct"]
    assert [each.type for each in layers] == types
    assert (document["inputs"], document["outputs"]) == ({"x": [1, 3, 6, 6]}, {"fc": [1, 4]})
    text = (tmp_path / "out" / "deploy.prototxt").read_text()
    for field in ("lr_mult", "filler", "engine", "include", "pooling", "moving", "force_backward"):
        assert field not in text
    assert 'name: "trained"' in text
    said = " ".join(each["message"] for each in document["changes"])
    for part in ("`train`", "`accuracy`", "`label`", "`dropout`", "`engine`", "`scale` (0.5)"):
        assert part in said
    assert "`mean_value` (1, 2, 3)" in said


@pytest.mark.parametrize("name", NETS)
def test_the_files_give_the_same_values_and_hold_no_dropout(tmp_path, name):
    model, document = rewritten(tmp_path, NETS[name], fold_batchnorm=True)
    assert not {"Dropout", "BatchNorm", "Scale"} & {each.type for each in layers_of(tmp_path)}
    result, inputs = cc.Model(*document["files"]), inputs_for(document)
    assert set(result.outputs) == set(document["outputs"])
    found = result.forward(inputs)
    for blob, expected in model.forward(inputs, outputs=list(result.outputs)).items():
        np.testing.assert_allclose(found[blob], expected, rtol=1e-5, atol=1e-5)


def test_real_caffe_loads_the_files_and_gives_the_same_values(tmp_path, caffe_python):
    jobs, expected = [], []
    for index, text in enumerate(NETS.values()):
        (folder := tmp_path / str(index)).mkdir()
        model, document = rewritten(folder, text, fold_batchnorm=True)
        jobs.append((*document["files"], inputs := inputs_for(document)))
        expected.append(model.forward(inputs, outputs=list(document["outputs"])))
    for found, wanted in zip(run_in_caffe(caffe_python, jobs, tmp_path), expected, strict=True):
        assert found.keys() == wanted.keys()
        for blob in wanted:
            np.testing.assert_allclose(found[blob], wanted[blob], rtol=1e-4, atol=1e-4)


def test_a_dropout_that_scales_becomes_a_power_layer(tmp_path):
    settings = "dropout_param { dropout_ratio: 0.25 scale_train: false }"
    rewritten(tmp_path, X + conv("a") + layer("Dropout", "a", "a", settings))
    assert layers_of(tmp_path)[-1].power_param.scale == 0.75


def test_a_crop_of_hed_gets_its_offsets_written(tmp_path):
    wide = layer(
        "Convolution", "x", "a", "convolution_param { num_output: 1 kernel_size: 1 pad: 4 }"
    )
    _, document = rewritten(tmp_path, X + wide + layer("Crop", "a x"), "caffe-1.0+hed")
    assert list(layers_of(tmp_path)[-1].crop_param.offset) == [4, 4]
    assert "removed" not in {each["kind"] for each in document["changes"]}


def test_an_input_that_nothing_reads_stays(tmp_path):
    _, document = rewritten(tmp_path, declare(x=(1, 3, 6, 6), size=(1, 2)) + conv("a"))
    assert list(document["inputs"]) == ["x", "size"]


def test_a_batch_that_the_net_depends_on_stays(tmp_path):
    flat = layer("Reshape", "fc", "flat", "reshape_param { shape { dim: [2, 8] } }")
    _, document = rewritten(tmp_path, TRAINING + flat)
    assert document["inputs"] == {"x": [4, 3, 6, 6]}


def test_running_twice_gives_the_same_files_and_an_edit_is_never_lost(tmp_path, cli):
    net, weights = write_net(tmp_path, V0)
    command = ("rewrite", net, "--weights", weights, "-o", tmp_path / "out")
    assert cli(*command).returncode == 0
    files = sorted((tmp_path / "out").iterdir())
    assert [each.name for each in files] == ["deploy.prototxt", "weights.caffemodel"]
    first = [each.read_bytes() for each in files]
    assert json.loads(cli(*command, "--format", "json").stdout)["ok"] is True
    assert [each.read_bytes() for each in files] == first
    for file, content in zip(files, first, strict=True):
        file.write_bytes(edited := content.replace(b"prob", b"soft"))
        done = cli(*command)
        assert (done.returncode, file.read_bytes()) == (2, edited)
        assert "as `rewrite` left" in done.stderr
        file.write_bytes(content)


def test_the_originals_are_never_replaced(tmp_path):
    _, document = rewritten(tmp_path, V0)
    with pytest.raises(cc.InputError, match="also uses this file"):
        cc.Model(*document["files"]).rewrite(tmp_path / "out")


@pytest.mark.parametrize("fault", [np.negative, lambda values: values * np.float32(1.01)])
def test_nothing_is_left_if_the_written_weights_are_wrong(tmp_path, monkeypatch, fault):
    real = rewriter.deploy_net

    def faulty(*arguments, **keywords):
        model, changes = real(*arguments, **keywords)
        weights = {**model.weights, "a": [fault(each) for each in model.weights["a"]]}
        return model.with_weights(weights), changes

    monkeypatch.setattr(rewriter, "deploy_net", faulty)
    with pytest.raises(cc.Unsupported, match=r"failed its check.*`a`"):
        rewritten(tmp_path, V0)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["net.caffemodel", "net.prototxt"]


def test_a_net_that_no_input_exercises_needs_a_real_sample(tmp_path, cli):
    net = tmp_path / "net.prototxt"
    shifted = layer("Power", "x", "y", "power_param { shift: -1e9 }")
    net.write_text(X + shifted + layer("ReLU", "y", "y"))
    done = cli("rewrite", net, "-o", tmp_path / "out")
    assert (done.returncode, (tmp_path / "out").exists()) == (2, False)
    assert "give a real sample with --input" in done.stderr
    np.save(tmp_path / "x.npy", np.random.default_rng(0).uniform(0, 4e9, (1, 3, 6, 6)))
    assert (
        cli("rewrite", net, "-o", tmp_path / "out", "--input", tmp_path / "x.npy").returncode == 0
    )


def test_missing_weights_are_refused(tmp_path):
    net, _ = write_net(tmp_path, V0)
    with pytest.raises(cc.InputError, match="no weights for `a`"):
        cc.Model(net).rewrite(tmp_path / "out")


@pytest.mark.parametrize("name", ["v1-net-and-weights", "batchnorm-to-fold", "intel-engine"])
def test_recorded_jobs_in_real_caffe(recordings, caffe_python, tmp_path, name):
    job = recordings / "jobs" / name
    model = cc.Model(job / "net.prototxt", job / "net.caffemodel")
    document = model.rewrite(tmp_path / "out", fold_batchnorm=True)
    recorded = np.load(job / "expected.npz")
    inputs = {blob: recorded[f"input:{blob}"] for blob in document["inputs"]}
    (found,) = run_in_caffe(caffe_python, [(*document["files"], inputs)], tmp_path)
    assert {f"output:{blob}" for blob in found} == {key for key in recorded if "output:" in key}
    for blob, values in found.items():
        np.testing.assert_allclose(values, recorded[f"output:{blob}"], rtol=1e-4, atol=1e-5)
