"""The ncnn adapter. No registry has `caffe2ncnn`, so all tests but one use a stand-in for it."""

import json
import shutil

import numpy as np
import pytest

from caffe_backends.adapters.ncnn import CONVERTER, Ncnn
from caffe_conformance import ForwardRequest, Unavailable, Unsupported
from tests.forward.nets import layer

pytest.importorskip("ncnn")

X = np.arange(-4, 4, dtype=np.float32).reshape(2, 1, 2, 2)
INPUT = 'input: "x" input_shape { dim: 2 dim: 1 dim: 2 dim: 2 }\n'
NET = INPUT + layer("AbsVal", "x", "y") + layer("Power", "y", "y", name="twice")
REQUEST = ForwardRequest(prototxt=NET, inputs={"x": X})


@pytest.fixture
def with_converter(tmp_path, monkeypatch):
    def adapter(script):
        (tmp_path / CONVERTER).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / CONVERTER).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        return Ncnn()

    return adapter


def writing(counts, *lines):
    text = "\n".join(["7767517", counts, *lines])
    return f'echo "{text}" > "$3"; : > "$4"'


def test_without_the_converter_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Unavailable, match=r"`caffe2ncnn`.*PATH"):
        Ncnn()


def test_every_blob_is_returned_for_the_whole_batch(with_converter):
    graph = "Input x 0 1 x", "AbsVal y 1 1 x y", "Power twice 1 1 y y_twice 1=2.0"
    blobs = with_converter(writing("3 3", *graph)).forward(REQUEST)
    np.testing.assert_allclose(blobs["y"], np.abs(X))
    np.testing.assert_allclose(blobs["y_twice"], 2 * np.abs(X), atol=1e-5)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'no such field' >&2; exit 1", "caffe2ncnn refuses the net: no such field"),
        (writing("2 2", "Input x 0 1 x", "Odd y 1 1 x y"), "layer Odd not exists"),
        (writing("2 3", "AbsVal y 1 1 x_splitncnn_0 y"), "read `x`.*an Input layer"),
    ],
)
def test_a_refusal_names_its_cause(with_converter, script, cause):
    with pytest.raises(Unsupported, match=cause):
        with_converter(script).forward(REQUEST)


@pytest.mark.needs_caffe2ncnn
@pytest.mark.skipif(not shutil.which(CONVERTER), reason="needs caffe2ncnn on the PATH")
def test_the_real_converter_is_scored_fairly(cli):
    outcomes = {
        "layers/sharing/in-place-chain": "pass",
        "layers/fusion/concat-then-relu": "pass",  # it reads its input twice
        "layers/ssd/detection-baseline": "pass",
        "layers/inputs/two-readers": "unsupported",
        "layers/lrn/only-k": "fail",
    }
    options = ["--backend=ncnn", "--dialect=ssd", "--format=json"]
    done = cli("run", *options, *(f"--case={name}" for name in outcomes))
    assert {r["case"]: r["outcome"] for r in json.loads(done.stdout)["results"]} == outcomes
