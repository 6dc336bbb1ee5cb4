"""The OpenCV adapter reports what OpenCV computes, right or wrong."""

import csv
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from caffe_backends.adapters.opencv import OpenCV
from caffe_backends.reference import Reference
from caffe_conformance.spec.contract import Unavailable, Unsupported
from tests.forward.nets import arrays_in, distance, layer, recorded_request, request_for

RANDOM = np.random.default_rng(0)
IMAGE = {"x": RANDOM.normal(size=(2, 2, 3, 3))}
CONV = "convolution_param { num_output: 2 kernel_size: 2 }"
WEIGHTS = {
    "convolution": [RANDOM.normal(size=(2, 2, 2, 2)), np.array([1, -1])],
    "batchnorm": [np.array([1, -2]), np.array([4, 9]), np.array([2])],
    "scale": [np.array([2, -3])],
}


@pytest.fixture(scope="module")
def opencv():
    pytest.importorskip("cv2", reason="needs the opencv extra")
    return OpenCV()


def both(opencv, layers):
    request = request_for(layers, IMAGE, weights=WEIGHTS)
    return Reference().forward(request), opencv.forward(request)


def wrong_blobs(expected, actual):
    return [name for name in actual if distance({name: expected[name]}, actual) > 1e-5]


def test_blobs_inside_a_fused_chain_are_not_stale(opencv):
    chain = (
        layer("Convolution", "x", "a", CONV)
        + layer("BatchNorm", "a", "b")
        + layer("Scale", "b", "c")
        + layer("ReLU", "c", "d")
        + layer("Pooling", "d", "y mask", "pooling_param { kernel_size: 2 }")
    )
    expected, actual = both(opencv, chain)
    assert actual.keys() == {"a", "b", "c", "d", "y", "mask"}
    assert wrong_blobs(expected, actual) == []


def test_a_fault_of_fusion_shows_where_it_happens(opencv):
    layers = (
        layer("Convolution", "x", "a", CONV)
        + layer("Scale", "a", "b", "scale_param { axis: 2 }")
        + layer("Softmax", "b")
    )
    expected, actual = both(opencv, layers)
    assert actual.keys() == {"a", "b", "y"}
    assert sorted(wrong_blobs(expected, actual)) == ["b", "y"]


def test_layers_with_one_name_are_told_apart(opencv):
    layers = layer("TanH", "x", "a", name="twin") + layer("Sigmoid", "a", "y", name="twin")
    expected, actual = both(opencv, layers)
    assert actual.keys() == {"a", "y"}
    assert wrong_blobs(expected, actual) == []


@pytest.mark.parametrize("layers", [layer("ArgMax"), layer("ReLU", "unknown"), "layer {", ""])
def test_a_refusal_is_a_gap_and_never_a_rejection(opencv, layers):
    with pytest.raises(Unsupported, match="OpenCV"):
        opencv.forward(request_for(layers, IMAGE))


def test_the_recorded_verdicts_are_reproduced(opencv, recordings):
    with (recordings / "layers" / "runtimes.csv").open() as file:
        recorded = {row["case"]: row["opencv-4.14"] for row in csv.DictReader(file)}
    # Some of the nets that OpenCV refuses can also kill the process.
    answered = {name: said for name, said in recorded.items() if said in ("equal", "different")}
    verdicts = {}
    for name in answered:
        folder = recordings / "layers" / name
        prototxt, inputs = (folder / "net.prototxt").read_text(), arrays_in(folder / "inputs.npz")
        blobs = opencv.forward(recorded_request(prototxt, folder / "net.caffemodel", inputs))
        is_equal = distance(arrays_in(folder / "outputs.npz"), blobs) < 1e-4
        verdicts[name] = "equal" if is_equal else "different"
    assert len(answered) > 100
    assert verdicts == answered


@pytest.mark.parametrize(
    ("module", "message"),
    [
        (SimpleNamespace(__version__="5.1.0", dnn=object()), "importer is gone from OpenCV 5.1.0"),
        (None, "needs cv2"),
    ],
)
def test_without_the_importer_it_says_what_to_install(monkeypatch, module, message):
    monkeypatch.setitem(sys.modules, "cv2", module)
    with pytest.raises(Unavailable, match=f"{message}.*opencv-python.*<5"):
        OpenCV()
