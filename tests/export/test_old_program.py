"""One OpenCV program gets from the default export what it got from the Caffe files."""

import subprocess
import sys

import numpy as np
import pytest

import caffe_conformance as cc

pytest.importorskip("cv2")
pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")

# `readNet` takes either kind of file. One net serves every size, as it does in an application.
PROGRAM = """
import sys
import cv2
import numpy as np

inputs, results, *files = sys.argv[1:]
net, found = cv2.dnn.readNet(*files), {}
names = net.getUnconnectedOutLayersNames()
for size, blob in np.load(inputs).items():
    try:
        net.setInput(blob)
        found[f"{size} bare"] = net.forward().copy()
        net.setInput(blob)
        for name, values in zip(names, net.forward(names)):
            found[f"{size} {name}"] = values.copy()
    except cv2.error:
        pass
np.savez(results, **found)
"""
# The first is the declared size. Caffe takes them all, except where an error is expected.
SIZES = {
    "mtcnn_det4": [(24, 24), (48, 48), (12, 48)],
    "res10_ssd": [(300, 300), (180, 320), (351, 263)],
    "ultraface_slim": [(240, 320), (72, 128), (301, 227)],
    "yolov3_nano": [(320, 320), (192, 416), (200, 330)],
    "yunet_v1": [(240, 320), (144, 256), (301, 227)],
}
ERRORS = {"mtcnn_det4": {(48, 48), (12, 48)}, "yolov3_nano": {(200, 330)}}
NOT_IN_OPENCV_4 = {"yolov3_nano"}  # it has no Upsample layer, so only Caffe can judge


def resized(blob, height, width):
    rows, columns = (
        np.arange(new) * old // new
        for new, old in zip((height, width), blob.shape[2:], strict=True)
    )
    return np.ascontiguousarray(blob[:, :, rows][:, :, :, columns], np.float32)


def results_of(python, folder, *files):
    arguments = (folder / "inputs.npz", folder / "results.npz", *files)
    subprocess.run([python, "-c", PROGRAM, *arguments], check=True)
    return dict(np.load(folder / "results.npz"))


def assert_same(found, expected):
    """Of a detector's rows, those that a program would draw: OpenCV 4 pads them with zeros."""
    if expected.shape[:2] == (1, 1) and expected.shape[-1] == 7:
        found, expected = (rows[rows[..., 2] > 0.5] for rows in (found, expected))
        assert len(expected)
    np.testing.assert_allclose(found, expected, rtol=1e-3, atol=1e-3, strict=True)


def test_every_recorded_model_is_tried(recordings):
    assert {each.name for each in (recordings / "models").iterdir() if each.is_dir()} == set(SIZES)


@pytest.mark.parametrize("name", SIZES)
def test_the_program_gets_caffes_results_or_an_error(recordings, opencv5_python, tmp_path, name):
    folder = recordings / "models" / name
    net, weights = folder / "deploy.prototxt", folder / "weights.caffemodel"
    document = cc.export_onnx(net, weights, tmp_path / "model.onnx")
    assert document["ok"]
    (blob,), dialect = document["inputs"], document["metadata"]["caffe.dialect"]
    photo = np.load(folder / "expected.npz")[f"input:{blob}"]
    inputs = {size: resized(photo, *size) for size in SIZES[name]}
    np.savez(tmp_path / "inputs.npz", **{str(size): each for size, each in inputs.items()})
    old = None if name in NOT_IN_OPENCV_4 else results_of(sys.executable, tmp_path, weights, net)
    new = results_of(opencv5_python, tmp_path, tmp_path / "model.onnx")
    for size, values in inputs.items():
        calls = {key for key in new if key.startswith(str(size))}
        if size in ERRORS.get(name, ()):
            assert not calls
            continue
        outputs = list(document["outputs"])
        expected = cc.forward(net, weights, {blob: values}, dialect, outputs=outputs)
        for output in outputs:
            assert_same(new[f"{size} {output}"], expected[output])
        if old is not None:
            assert calls == {key for key in old if key.startswith(str(size))}
            for call in calls:
                assert_same(new[call], old[call])
