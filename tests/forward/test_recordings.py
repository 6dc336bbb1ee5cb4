"""The forward pass against what Caffe 1.0 answered."""

import base64
import gzip
import io
import json
from dataclasses import replace

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_backends.reference import Reference
from tests.forward.nets import arrays_in, distance, recorded_request

ROUNDING = 1e-5


def far_from_caffe(distances):
    return {name: figure for name, figure in distances.items() if figure > ROUNDING}


def distance_to(outputs, prototxt, caffemodel, inputs):
    request = recorded_request(prototxt, caffemodel, arrays_in(inputs))
    expected = arrays_in(outputs)
    blobs = Reference().forward(request)
    alone = Reference().forward(replace(request, outputs=tuple(expected)))
    return max(distance(expected, blobs), distance(expected, alone))


def test_single_layers(recordings):
    distances = {
        folder.name: distance_to(
            folder / "outputs.npz",
            (folder / "net.prototxt").read_text(),
            folder / "net.caffemodel",
            folder / "inputs.npz",
        )
        for folder in (recordings / "layers").glob("*/")
    }
    assert len(distances) > 100
    assert far_from_caffe(distances) == {}


def test_random_nets(recordings, tmp_path):
    distances, caffemodel = {}, tmp_path / "net.caffemodel"
    for record in map(json.loads, (recordings / "random-nets.jsonl").read_text().splitlines()):
        if files := record.get("forward"):
            caffemodel.write_bytes(base64.b64decode(files["weights"]))
            inputs, outputs = (
                io.BytesIO(base64.b64decode(files[key])) for key in ("inputs", "outputs")
            )
            distances[record["id"]] = distance_to(outputs, record["prototxt"], caffemodel, inputs)
    assert len(distances) > 100
    assert far_from_caffe(distances) == {}


@pytest.mark.parametrize("stage", ["det1", "det2", "det3"])
def test_mtcnn(recordings, stage):
    folder, name = recordings / "public-nets", f"kpzhang93--MTCNN_face_detection_alignment--{stage}"
    blobs = cc.forward(
        folder / "nets" / f"{name}.prototxt",
        folder / "nets" / f"{name}.caffemodel",
        arrays_in(folder / "expected" / f"{name}.inputs.npz"),
    )
    assert distance(arrays_in(folder / "expected" / f"{name}.outputs.npz"), blobs) < ROUNDING


def test_lenet_over_the_test_digits(recordings):
    folder = recordings / "lenet"
    pixels = gzip.decompress((folder / "t10k-images-idx3-ubyte.gz").read_bytes())[16:]
    digits = np.frombuffer(pixels, np.uint8).reshape(-1, 1, 28, 28) / np.float32(256)
    blobs = cc.forward(
        folder / "lenet_train_test.prototxt",
        folder / "lenet.caffemodel",
        {"data": digits, "label": np.load(folder / "labels.npy")},
        outputs=["ip2", "accuracy", "loss"],
    )
    assert blobs["accuracy"] == np.float32(0.9668)
    assert blobs["loss"] == pytest.approx(0.115528, abs=1e-6)
    assert distance({"ip2": np.load(folder / "scores.npy")}, blobs) < ROUNDING
