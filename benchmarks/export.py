"""Exported models on ONNX Runtime beside their Caffe files on OpenCV 4."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import caffe_conformance as cc
from benchmarks.nets import SCORES, write_net
from benchmarks.tables import print_times
from benchmarks.timing import Disagreement, Settings, Target, best_seconds
from caffe_conformance.cli.output import print_notice
from caffe_conformance.spec.contract import Array, import_runtime

_OURS, _PEER = "exported, on ONNX Runtime", "Caffe files, on OpenCV 4"
_TOLERANCE = 2e-3
_MOST_TIMES_OPENCV = 0.5


def measure(settings: Settings) -> list[Target]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        seconds = {}
        for title, net, weights, data in _models(settings, folder):
            print_notice(f"timing {title}")
            seconds[title] = _time_both(net, weights, data, folder / "model.onnx", settings.seconds)
    print_times([_OURS, _PEER], seconds)
    return [
        Target(f"{title}: exported / OpenCV 4", each[_OURS] / each[_PEER], _MOST_TIMES_OPENCV)
        for title, each in seconds.items()
    ]


def _models(settings: Settings, folder: Path) -> Iterator[tuple[str, Path, Path, Array]]:
    if settings.recordings:
        model = settings.recordings / "models" / "res10_ssd"
        photo = np.load(model / "expected.npz")["input:data"].astype(np.float32)
        yield "res10_ssd", model / "deploy.prototxt", model / "weights.caffemodel", photo
    noise = np.random.default_rng(0).standard_normal((1, 3, 224, 224), np.float32)
    for title in ("ResNet-50", "MobileNet-v2"):
        yield title, *write_net(title, folder), noise


def _time_both(
    net: Path, weights: Path, data: Array, path: Path, budget: float
) -> dict[str, float]:
    """On one thread each, since two thread pools that take turns disturb each other."""
    cv2, onnxruntime = import_runtime("cv2"), import_runtime("onnxruntime")
    is_detector = "DetectionOutput" in net.read_text()
    output = "detection_out" if is_detector else SCORES
    cc.export_onnx(net, weights, path, outputs=[output])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    cv2.setNumThreads(1)
    session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    peer = cv2.dnn.readNetFromCaffe(str(net), str(weights))

    def on_opencv() -> Array:
        peer.setInput(data)
        return np.asarray(peer.forward(output))

    calls = {_OURS: lambda: session.run(None, {"data": data})[0], _PEER: on_opencv}
    # Of a detector's rows only the best is compared, since OpenCV pads the rest with zeros.
    ours, theirs = (call()[0, 0, 0] if is_detector else call() for call in calls.values())
    if not np.allclose(ours, theirs, _TOLERANCE, _TOLERANCE):
        raise Disagreement(f"{net.name} gives different answers on ONNX Runtime and on OpenCV")
    return best_seconds(calls, budget)
