"""The mean average precision of a net that ends in one of YOLO's detection layers."""

from functools import partial

import numpy as np
import pytest

import caffe_conformance as cc
from tests.testnet.detectors import voc_xml, write
from tests.testnet.sets import png

YOLO = """
input: "data" input_shape { dim: [1, 3, 10, 20] }
layer { name: "pool" type: "Pooling" bottom: "data" top: "pool"
  pooling_param { global_pooling: true } }
layer { name: "nothing" type: "Power" bottom: "pool" top: "zeros" power_param { scale: 0 } }
layer { name: "both" type: "Concat" bottom: "zeros" bottom: "zeros" top: "both" }
layer { name: "out" type: "YoloDetectionOutput" bottom: "both" top: "out"
  yolo_detection_output_param { num_classes: 1 num_box: 1 biases: [1, 1] } }
"""


def test_yolo_is_scored_one_picture_at_a_time(tmp_path, monkeypatch):
    """The net always finds the whole picture, which is right in one of the two."""
    monkeypatch.chdir(tmp_path)
    for name, box in (("a", (0, 0, 20, 10)), ("b", (0, 0, 4, 4))):
        write(f"set/{name}.png", png(np.zeros((10, 20, 3), np.uint8)))
        write(f"set/{name}.xml", voc_xml([("cat", *box)]))
    write("classes.txt", "cat\n")
    model = cc.Model(write("net.prototxt", YOLO))
    scored = partial(model.test, sources="set", labels="classes.txt")
    assert list(scored()["detection"]["per_class"].values()) == [0.5]
    with pytest.raises(cc.InputError, match="to its first picture"):
        scored(batch_size=2)
