"""What makes a converter easy to plug in: files in the request, and matching renamed blobs."""

import csv
import json
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.files.schema import message_class
from caffe_conformance.harness.backends import launching
from caffe_conformance.harness.backends.renaming import with_caffe_names
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.harness.backends.session import open_backend
from caffe_conformance.spec.dialects import CAFFE_1_0
from tests.forward.nets import arrays_in, distance, layer, recorded_request, request_for
from tests.harness.support import miniature, outcomes, program

DENSE = 'inner_product_param { num_output: 2 } param { name: "shared" }'
REQUEST = request_for(
    layer("InnerProduct", "x", "a", DENSE, name="dense")
    + layer("ReLU", "a", "a", "relu_param { negative_slope: 0.5 }")
    + layer("InnerProduct", "a", "b", DENSE, name="again")
    + layer("Scale", "b", "c", "scale_param { num_axes: 0 }")
    + layer("Dropout", "c", "c", "include { phase: TRAIN }")
    + layer("EuclideanLoss", "a c", "y"),
    {"x": np.float32([[1, -2]])},
    weights={"dense": [np.float32([[1, 2], [3, 4]]), np.float32([5, 6])]},
)
SAVE = """
import caffe, sys
caffe.Net(sys.argv[1], caffe.TEST, weights=sys.argv[2]).save(sys.argv[3])
"""


def parsed(path):
    return message_class("NetParameter", CAFFE_1_0).FromString(Path(path).read_bytes())


def test_the_caffemodel_is_what_caffe_saves(caffe_python, tmp_path):
    (tmp_path / "bare").write_bytes(cc.to_caffemodel(REQUEST.weights))
    files = [REQUEST.prototxt_file, tmp_path / "bare", tmp_path / "saved"]
    subprocess.run([caffe_python, "-c", SAVE, *files], check=True, capture_output=True)
    assert parsed(REQUEST.caffemodel_file) == parsed(tmp_path / "saved")


def test_to_caffemodel_writes_the_same_file_from_the_prototxt():
    whole = cc.to_caffemodel(REQUEST.weights, prototxt=REQUEST.prototxt)
    assert whole == Path(REQUEST.caffemodel_file).read_bytes()


@pytest.mark.parametrize("fault", ["{", layer("Nope", "x")])
def test_a_net_that_caffe_refuses_still_has_its_files(fault):
    request = replace(REQUEST, prototxt=REQUEST.prototxt + fault)
    saved = {each.name: each for each in parsed(request.caffemodel_file).layer}
    assert [list(blob.data) for blob in saved["dense"].blobs] == [[1, 2, 3, 4], [5, 6]]


def test_the_files_last_as_long_as_the_request():
    request = replace(REQUEST)
    path = Path(request.prototxt_file)
    assert path.read_text() == REQUEST.prototxt
    del request
    assert not path.parent.exists()


@pytest.mark.parametrize("spec", [miniature("ReadsFiles"), program("reads-files")], ids=range(2))
def test_a_worker_and_a_program_get_the_files_which_are_then_deleted(spec):
    with open_backend(spec) as session:
        blobs = session.ask(REQUEST).answer
    sizes = {Path(path).name: size for path, size in blobs.items()}
    assert sizes["net.prototxt"] == len(REQUEST.prototxt)
    assert sizes["net.caffemodel"] == Path(REQUEST.caffemodel_file).stat().st_size
    assert not any(Path(path).parent.exists() for path in blobs)


def test_large_weights_reach_a_worker_as_files():
    large = np.arange(launching.MOST_INLINE_WEIGHTS // 4 + 1, dtype="f")
    request = cc.ForwardRequest(prototxt="", weights={"a": [large, np.float32(2), np.zeros(0)]})
    with open_backend(miniature("SumsWeights")) as session:
        assert session.ask(request).answer["sums"].tolist() == [large.sum(dtype="d"), 2, 0]
    assert large[1] == 1


CHAIN = layer("Pooling", "x", "a") + layer("ReLU", "a", "a") + layer("Softmax", "a", "y")


@pytest.mark.parametrize(
    ("returned", "paired"),
    [
        (["a", "y"], {"a": "a", "y": "y"}),
        (["a:0", "y:0"], {"a": "a:0", "y": "y:0"}),
        (["pooling_Y", "relu_Y", "softmax_Y"], {"a": "relu_Y", "y": "softmax_Y"}),
        (["a", "relu", "y", "softmax"], {"a": "relu", "y": "y"}),
        (["output0"], {"y": "output0"}),
        (["x", "a", "17"], {"a": "a", "y": "17"}),
        (["16", "17"], {}),
        (["a"], {"a": "a"}),
    ],
)
def test_renamed_blobs_are_found(returned, paired):
    request = request_for(CHAIN, {"x": np.zeros(1)}, outputs=("a", "y"))
    reply = with_caffe_names(
        request, Reply(ReplyStatus.ANSWERED, {name: name for name in returned})
    )
    assert {name: reply.answer[name] for name in "ay" if name in reply.answer} == paired


def test_the_forward_scaffold_passes_through_the_files(cli, tmp_path):
    cli("backends", "new", "mine", "--method", "forward", cwd=tmp_path)
    assert len((tmp_path / "mine/mine_backend.py").read_text().splitlines()) < 25
    done = cli("run", "--backend", "mine/mine_backend.py:Backend", "--format", "json", cwd=tmp_path)
    failures = [each for each in json.loads(done.stdout)["results"] if each["outcome"] != "pass"]
    assert [each for each in failures if each["outcome"] != "unspecified"] == []
    assert len(outcomes(done.stdout)) > 200


@pytest.mark.parametrize(("name", "module"), [("mnn", "MNN"), ("caffe2onnx", "caffe2onnx")])
def test_a_converters_adapter_repairs_nothing(cli, name, module):
    pytest.importorskip(module)
    cases = ("--case", "layers/pooling/max-plain", "--case", "layers/lrn/only-k")
    done = cli("run", "--backend", name, *cases, "--case", "layers/embed/plain", "--format", "json")
    assert set(outcomes(done.stdout)) == {"pass", "fail", "unsupported"}


@pytest.mark.parametrize(
    ("name", "column"), [("MNN", "mnn-3.6.1"), ("caffe2onnx", "caffe2onnx-2.0.1")]
)
def test_a_converter_is_right_on_the_nets_that_were_recorded_as_right(recordings, name, column):
    pytest.importorskip(name)
    with (recordings / "layers" / "runtimes.csv").open() as file:
        recorded = {row["case"]: row[column] == "equal" for row in csv.DictReader(file)}
    found = {}
    with open_backend(name.lower()) as session:
        for case in recorded:
            folder = recordings / "layers" / case
            text, expected = (
                (folder / "net.prototxt").read_text(),
                arrays_in(folder / "outputs.npz"),
            )
            inputs = arrays_in(folder / "inputs.npz")
            request = recorded_request(text, folder / "net.caffemodel", inputs)
            blobs = with_caffe_names(request, session.ask(request)).answer
            found[case] = blobs is not None and distance(expected, blobs) < 1e-4
    # That net's model has a second output, which the recording took for a refusal.
    assert {case for case in found if found[case] != recorded[case]} <= {"net_crop_default"}
