"""`test` beside the real `caffe test`, on sets that Caffe's own tools have made."""

import gzip
import json
import random

import numpy as np
import pytest

from caffe_conformance.scoring.predictions.opening import open_predictions
from tests.testnet.record import CASES, ITERATIONS, RECORDED, data_layer, write_net
from tests.testnet.sets import (
    as_printed,
    caffe_test,
    caffe_tool,
    pixels,
    png,
    write_hdf5,
    write_sets,
)


@pytest.fixture
def tool(caffe_python, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.caffemodel").touch()

    def call(name, *arguments):
        done = caffe_tool(caffe_python, tmp_path, name, *arguments)
        assert done.returncode == 0, done.stderr

    return call


def test_the_recordings_are_what_caffe_prints(caffe_python, tmp_path):
    """The cases that Caffe runs go into one net, and those that abort are a sample."""
    write_sets(tmp_path)
    recorded = json.loads(RECORDED.read_text())
    plain = [name for name, case in CASES.items() if not {"error", "recurrent"} & set(case)]
    layers = (data_layer(CASES[name], name, (f"{name}/data", f"{name}/label")) for name in plain)
    text = "".join(layer for layer in layers if "HDF5Data" not in layer)
    (tmp_path / "all.prototxt").write_text(text)
    together = caffe_test(caffe_python, tmp_path, "all.prototxt", ITERATIONS)
    assert len(together) > 40
    for output, printed in together.items():
        name, top = output.split("/")
        assert recorded[name][top] == printed
    for name in ("hdf5-files-in-order", "lstm-keeps-its-state", "a-blank-line"):
        answer = caffe_test(caffe_python, tmp_path, write_net(tmp_path, name), ITERATIONS)
        assert answer == recorded[name]


def random_layer(chance, name, tool, folder):
    """A source of a random kind, with a random transform that suits it."""
    count, side = chance.randint(1, 9), chance.randint(3, 9)
    tops, batch_size = (f"{name}.data", f"{name}.label"), chance.randint(1, 5)
    kind = chance.choice(["Data", "Data", "ImageData", "HDF5Data"])
    if kind == "HDF5Data":
        for part in range(files := chance.randint(1, 3)):
            rows = pixels(chance.randrange(99), count + part, 2, side)
            stored = {tops[0]: rows / 3, tops[1]: rows[:, 0, 0]}
            write_hdf5(folder / f"{name}-{part}.h5", **stored)
        (folder / f"{name}.txt").write_text("".join(f"{name}-{n}.h5\n" for n in range(files)))
        return data_layer({kind: f"{name}.txt"}, name, tops, batch_size)
    for index in range(count):
        shape = chance.randint(2, 30), chance.randint(2, 30), chance.choice([1, 3, 4])
        (folder / f"images/{name}-{index}.png").write_bytes(png(pixels(index, *shape)))
    lines = (f"{name}-{index}.png {chance.randrange(50)}\n" for index in range(count))
    (folder / f"{name}.txt").write_text("".join(lines))
    is_grey, backend = chance.random() < 0.4, chance.choice(["lmdb", "leveldb"])
    flags = [f"-resize_height={side}", f"-resize_width={side + 2}", f"-backend={backend}"]
    flags += ["-gray"] * is_grey + chance.choice([[], ["-encoded", "-encode_type=png"]])
    tool("convert_imageset", *flags, "images/", f"{name}.txt", name)
    transform = f"scale: {chance.random():.3f} crop_size: {chance.choice([0, 2, 3])} "
    if chance.random() < 0.5:
        tool("compute_image_mean", f"-backend={backend}", name, f"{name}.mean")
        transform += f"mean_file: '{name}.mean'"
    else:
        transform += "mean_value: 77.7" + " mean_value: 1 mean_value: 200" * (not is_grey)
    case = {"Data": name, "backend": backend.upper()}
    if kind == "ImageData":
        settings = f"new_height: {side} new_width: {side + 2} is_color: {int(not is_grey)}"
        case = {kind: f"{name}.txt", "settings": settings}
    return data_layer({**case, "transform": transform}, name, tops, batch_size)


@pytest.mark.parametrize("seed", [0])
def test_generated_sets(run, tool, caffe_python, tmp_path, seed):
    pytest.importorskip("plyvel")
    chance = random.Random(seed)
    (tmp_path / "images").mkdir()
    layers = (random_layer(chance, f"set{index}", tool, tmp_path) for index in range(10))
    (tmp_path / "net.prototxt").write_text("".join(layers))
    ours = as_printed(run("net.prototxt", "--iterations", 5))
    assert ours == caffe_test(caffe_python, tmp_path, "net.prototxt", 5)


def test_lenet_on_mnist(run, tool, tmp_path, recordings):
    pytest.importorskip("lmdb")
    lenet = recordings / "lenet"
    for name in ("images-idx3", "labels-idx1"):
        (tmp_path / name).write_bytes(
            gzip.decompress((lenet / f"t10k-{name}-ubyte.gz").read_bytes())
        )
    tool("convert_mnist_data", "images-idx3", "labels-idx1", "mnist", "--backend=lmdb")
    files = lenet / "lenet_train_test.prototxt", "--weights", lenet / "lenet.caffemodel"
    printed = run(*files, "--source", "mnist", "--save-scores", "run.npz", as_json=False)
    assert printed.startswith("accuracy = 0.9668\nloss = 0.115528\n")
    scores, labels = open_predictions("run.npz", None)
    np.testing.assert_allclose(scores.array, np.load(lenet / "scores.npy"), atol=1e-4)
    np.testing.assert_array_equal(labels.array, np.load(lenet / "labels.npy"))


@pytest.mark.parametrize("backend", ["lmdb", "leveldb"])
def test_accuracy_reads_what_extract_features_writes(tool, tmp_path, backend):
    pytest.importorskip({"lmdb": "lmdb", "leveldb": "plyvel"}[backend])
    scores, labels = pixels(0, 12, 5) / np.float32(7), np.arange(12) % 5
    write_hdf5(tmp_path / "set.h5", data=scores, label=labels)
    (tmp_path / "list.txt").write_text("set.h5\n")
    (tmp_path / "net.prototxt").write_text(data_layer({"HDF5Data": "list.txt"}))
    tool("extract_features", "empty.caffemodel", "net.prototxt", "data,label", "a,b", 4, backend)
    found = open_predictions("a", "b")
    assert [each.array.tolist() for each in found] == [scores.tolist(), labels[:, None].tolist()]
