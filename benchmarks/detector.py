"""OpenCV's own face detector, res10_ssd, in `cc.forward` beside OpenCV 4."""

import numpy as np

import caffe_conformance as cc
from benchmarks.tables import print_times
from benchmarks.timing import Disagreement, Settings, Target, best_seconds
from caffe_conformance.cli.output import print_notice
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.extras import MissingExtra, import_extra

_OUTPUT = "detection_out"
_MOST_TIMES_OPENCV = 1.5
_TOLERANCE = 1e-3


def measure(settings: Settings) -> list[Target]:
    if settings.recordings is None:
        print_notice("skipping res10_ssd: --recordings names the folder that holds it")
        return []
    try:
        cv2 = import_extra("cv2", "timing res10_ssd", below=5)
    except MissingExtra as missing:
        print_notice(f"skipping res10_ssd: {missing}")
        return []
    if not hasattr(cv2.dnn, "readNetFromCaffe"):
        print_notice("skipping res10_ssd: it is timed beside OpenCV 4")
        return []
    print_notice("timing res10_ssd")
    folder = settings.recordings / "models" / "res10_ssd"
    net, weights = folder / "deploy.prototxt", folder / "weights.caffemodel"
    with np.load(folder / "expected.npz") as recorded:
        image = recorded["input:data"].astype(np.float32)
        best = _best_detection(recorded[f"output:{_OUTPUT}"])
    port = cv2.dnn.readNetFromCaffe(str(net), str(weights))

    def in_opencv() -> Array:
        port.setInput(image)
        return np.asarray(port.forward())

    def in_reference() -> Array:
        return cc.forward(net, weights, {"data": image}, "auto", outputs=[_OUTPUT])[_OUTPUT]

    seconds: dict[str, float] = {}
    # One after the other: each library's idle threads spin for a while, and would slow the other.
    for name, call in {"cc.forward": in_reference, "opencv": in_opencv}.items():
        if not np.allclose(_best_detection(call()), best, _TOLERANCE, _TOLERANCE):
            raise Disagreement(f"res10_ssd's best detection in {name} is not the recorded one")
        seconds |= best_seconds({name: call}, settings.seconds / 2)
    print_times(list(seconds), {"res10_ssd, batch 1": seconds})
    ratio = seconds["cc.forward"] / seconds["opencv"]
    return [Target("res10_ssd: cc.forward / opencv", ratio, _MOST_TIMES_OPENCV)]


def _best_detection(detections: Array) -> Array:
    rows = detections.reshape(-1, 7)
    return np.asarray(rows[rows[:, 2].argmax()])
