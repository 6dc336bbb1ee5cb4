"""Weights in HDF5, and unusual encodings of a caffemodel, with real Caffe as the authority."""

import os
import shutil
import struct
import subprocess
import sys

import numpy as np
import pytest

import caffe_conformance as cc
from tests.files.support import dense, input_layer, layer, record

SHARED = 'param { name: "w" }'
RANDOM = "weight_filler { type: 'gaussian' } bias_filler { type: 'gaussian' }"
NET = (
    input_layer(1, 3)
    + dense("a", 3, settings=RANDOM, extra=SHARED)
    + layer("slope", "PReLU", "prelu_param { channel_shared: true }", "a")
    + dense("b", 3, "slope", RANDOM, SHARED)
)
X = {"x": np.array([[1, -2, 3]], np.float32)}
_SAVE = """
import caffe, numpy as np
net = caffe.Net("net.prototxt", caffe.TEST)
np.save("b.npy", net.forward(x=np.array([[1, -2, 3]]))["b"])
net.save_hdf5("net.caffemodel.h5")
"""


@pytest.fixture(scope="module")
def saved_by_caffe(tmp_path_factory, caffe_python):
    pytest.importorskip("h5py")
    folder = tmp_path_factory.mktemp("hdf5")
    (folder / "net.prototxt").write_text(NET)
    subprocess.run([caffe_python, "-c", _SAVE], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.parametrize("dialect", ["caffe-1.0", "ssd", "auto"])
def test_hdf5_weights_with_shared_and_scalar_blobs_give_caffes_output(saved_by_caffe, dialect):
    net, weights = saved_by_caffe / "net.prototxt", saved_by_caffe / "net.caffemodel.h5"
    assert cc.check_net(net, dialect=dialect, weights=weights).ok
    blobs = cc.forward(net, weights, X, dialect)
    np.testing.assert_allclose(blobs["b"], np.load(saved_by_caffe / "b.npy"), 1e-5, 1e-6)


# The dataset to replace, its new values, and whether Caffe loads the file.
EDITS = {
    "integers": ("data/a/0", np.ones((3, 3), int), True),
    "a shared blob stored twice": ("data/b/0", np.ones((3, 3)), True),
    "another shape": ("data/a/0", np.ones(9), False),
    "leading axes of 1": ("data/a/0", np.ones((1, 1, 3, 3)), False),
    "a scalar with an axis": ("data/slope/0", np.ones(1), False),
    "a missing blob": ("data/a/1", None, False),
    "a blob too many": ("data/a/2", np.ones(1), False),
    "no layers": ("data", None, False),
    "text": ("data/a/1", "words", False),
}
_LOAD = """
import os, sys, caffe
for path in sys.argv[1:]:
    if not os.fork():
        caffe.Net("net.prototxt", caffe.TEST).copy_from(path)
        os._exit(0)
    print(os.wait()[1] == 0, flush=True)
"""


def test_edited_hdf5_files_load_exactly_where_caffe_loads_them(saved_by_caffe, caffe_python):
    h5py = pytest.importorskip("h5py")
    paths = [saved_by_caffe / f"{index}.h5" for index in range(len(EDITS))]
    for path, (key, values, _) in zip(paths, EDITS.values(), strict=True):
        shutil.copy(saved_by_caffe / "net.caffemodel.h5", path)
        with h5py.File(path, "a") as file:
            file.pop(key, None)
            if values is not None:
                file[key] = values
    command = [caffe_python, "-c", _LOAD, *paths]
    done = subprocess.run(command, cwd=saved_by_caffe, capture_output=True, text=True, check=True)
    ours = [cc.check_net(saved_by_caffe / "net.prototxt", weights=path).ok for path in paths]
    assert list(map(str, ours)) == done.stdout.split()
    assert ours == [loads for *_, loads in EDITS.values()]


def test_a_truncated_hdf5_file_is_an_error(saved_by_caffe, tmp_path):
    cut = tmp_path / "cut.h5"
    cut.write_bytes((saved_by_caffe / "net.caffemodel.h5").read_bytes()[:3000])
    document = cc.check_net(saved_by_caffe / "net.prototxt", weights=cut).to_dict()
    assert "truncated or corrupt" in document["findings"][0]["message"]


def single(value):
    return b"\x2d" + struct.pack("<f", value)


def packed(*values):
    return record(5, np.array(values, "<f4").tobytes())


def files_with(folder, values, more=b""):
    blob = record(7, record(1, b"\x03")) + values
    (folder / "net").write_text(input_layer(1, 3) + layer("s", "Scale"))
    (folder / "weights").write_bytes(record(100, record(1, b"s") + record(7, blob)) + more)
    return folder / "net", folder / "weights"


@pytest.mark.parametrize(
    "values",
    [single(1) + packed(2, 3), packed(1) + single(2) + packed(3), b"".join(map(single, (1, 2, 3)))],
    ids=["unpacked first", "alternating", "all unpacked"],
)
def test_values_keep_their_order_however_they_are_packed(tmp_path, values):
    blobs = cc.forward(*files_with(tmp_path, values), {"x": np.ones((1, 3))})
    assert blobs["s"].tolist() == [[1, 2, 3]]


@pytest.mark.parametrize("implementation", ["python", "upb"])
def test_a_path_in_gbk_is_read_by_either_protobuf(tmp_path, implementation):
    source = record(107, record(1, "D:/数据/train".encode("gbk")))
    data_layer = record(100, record(1, "数据".encode("gbk")) + source)
    net, weights = files_with(tmp_path, packed(1, 2, 3), data_layer)
    script = "import sys, caffe_conformance as cc\n"
    script += "print(cc.check_net(sys.argv[1], weights=sys.argv[2]).ok)"
    environment = {**os.environ, "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION": implementation}
    printed = subprocess.check_output([sys.executable, "-c", script, net, weights], env=environment)
    assert printed.split() == [b"True"]
