"""`export FOLDER`: each model's own outcome, and one verdict."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import caffe_conformance as cc
from caffe_conformance.cli.main import root
from caffe_conformance.export.converter.caffe import elementwise

pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")
pytestmark = [pytest.mark.usefixtures("shared_runtimes"), pytest.mark.filterwarnings("ignore")]

INPUT = 'input: "data" input_shape { dim: 1 dim: 4 }\n'
DATA = 'layer { name: "set" type: "Data" top: "data" data_param { source: "db" batch_size: 2 } }\n'
DENSE = """layer { name: "fc" type: "InnerProduct" bottom: "data" top: "fc"
                   inner_product_param { num_output: 3 } }\n"""
TANH = 'layer { name: "t" type: "TanH" bottom: "data" top: "t" }'


@pytest.fixture
def zoo(files, tmp_path, monkeypatch):
    """A model as Caffe's users keep one, and a second in a folder of its own."""
    net, weights, _ = files(INPUT + DENSE)
    monkeypatch.chdir(tmp_path)
    for name in ("a", "b"):
        Path("zoo", name).mkdir(parents=True)
        shutil.copy(net, f"zoo/{name}/deploy.prototxt")
        shutil.copy(weights, f"zoo/{name}/{name}_iter_100.caffemodel")
    Path("zoo/a/train_val.prototxt").write_text(DATA + DENSE)
    Path("zoo/a/solver.prototxt").write_text('net: "train_val.prototxt" base_lr: 0.1')
    return Path("zoo")


def outcomes(document):
    names = (Path(each["net"] or each["weights"]).as_posix() for each in document["models"])
    return dict(zip(names, (each["outcome"] for each in document["models"]), strict=True))


def written():
    return sorted(path.as_posix() for path in Path("out").rglob("*") if path.is_file())


def test_every_model_gets_a_file_with_the_same_options(zoo):
    document = cc.export_folder(zoo, "out", opset=13, precision="float16")
    assert document["ok"] is True
    assert outcomes(document) == {
        "zoo/a/deploy.prototxt": "proven",
        "zoo/a/train_val.prototxt": "skipped",
        "zoo/b/deploy.prototxt": "proven",
    }
    assert written() == ["out/a/deploy.onnx", "out/b/deploy.onnx"]
    export = document["models"][0]["export"]
    assert (export["opset"], export["precision"]) == (13, "float16")


def test_it_goes_on_past_what_it_cannot_export(zoo):
    (zoo / "0-broken.prototxt").write_text("layer {")
    (zoo / "0-untrained.prototxt").write_text(INPUT + DENSE)
    for name in ("twin.prototxt", "twin.prototxt.txt"):
        (zoo / name).write_text(INPUT + TANH)
    (zoo / "c").mkdir()
    for target in ("a/a_iter_200", "c/alone"):
        shutil.copy(zoo / "a/a_iter_100.caffemodel", zoo / f"{target}.caffemodel")
    document = cc.export_folder(zoo, "out")
    assert (document["ok"], written()) == (None, ["out/b/deploy.onnx"])
    reasons = [each["reason"] for each in document["models"] if each["outcome"] == "refused"]
    assert len(reasons) == 6
    for words in ("suit it equally well", "has the same name", "no net beside it"):
        assert any(words in reason for reason in reasons)


def test_a_net_that_lacks_a_shape_is_told_so(zoo):
    (zoo / "a/deploy.prototxt").unlink()
    first = cc.export_folder(zoo, "out")["models"][0]
    assert (first["outcome"], "data_shapes=" in first["reason"]) == ("refused", True)


def test_the_command_ends_with_a_table_and_a_failed_check_is_a_finding(zoo, monkeypatch):
    from caffe_conformance.export.converter.layers import converters_for

    (zoo / "0.prototxt").write_text(INPUT + TANH)
    monkeypatch.setitem(elementwise.CONVERTERS, "TanH", elementwise.CONVERTERS["Sigmoid"])
    converters_for.cache_clear()
    result = CliRunner().invoke(root, ["export", "zoo", "-o", "out"])
    converters_for.cache_clear()
    *_, failed, first, _, _, _, total = result.stdout.splitlines()
    assert result.exit_code == 1
    assert failed.split() == ["failed", str(zoo / "0.prototxt"), "-", "-"]
    assert first.split()[::2] == ["proven", "a_iter_100.caffemodel"]
    assert total == "4 models: 2 proven, 1 failed, 1 skipped."
    assert written() == ["out/a/deploy.onnx", "out/b/deploy.onnx"]


@pytest.mark.parametrize(
    ("output", "keywords", "words"),
    [
        ("out/all.onnx", {}, "go to a folder"),
        ("out", {"precision": "int8"}, "needs pictures"),
        ("out", {"static": True, "dynamic_size": True}, "fixes every size"),
        ("out", {"runtimes": ["nothing"]}, "nothing"),
        ("out", {"params": {}}, "for one net"),
    ],
)
def test_what_suits_no_model_is_one_error(zoo, output, keywords, words):
    with pytest.raises(cc.InputError, match=words):
        cc.export_folder(zoo, output, **keywords)
    assert not Path("out").exists()
