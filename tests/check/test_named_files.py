"""`check` reads the data sources and mean files that are present."""

import subprocess
import sys

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.files.schema import message_class
from caffe_conformance.spec.dialects import CAFFE_1_0
from tests.shapes.writing import dense, layer

MEAN = 'transform_param { mean_file: "mean.binaryproto" }'


@pytest.fixture
def folder(tmp_path):
    blob = message_class("BlobProto", CAFFE_1_0)(num=1, channels=3, height=2, width=2)
    blob.data.extend(np.repeat([104, 117, 123], 4))
    (tmp_path / "mean.binaryproto").write_bytes(blob.SerializeToString())
    return tmp_path


def write_net(folder, transform=""):
    settings = f'data_param {{ source: "set" backend: LMDB batch_size: 2 }} {transform}'
    (folder / "net.prototxt").write_text(layer("Data", "> x", settings) + dense("x > y", 1))
    return folder / "net.prototxt"


def write_lmdb(folder, record=None):
    lmdb = pytest.importorskip("lmdb")
    datum = message_class("Datum", CAFFE_1_0)(channels=3, height=4, width=5, data=bytes(60))
    with lmdb.open(str(folder / "set")) as database, database.begin(write=True) as writing:
        writing.put(b"0", record or datum.SerializeToString())


def check(net, **options):
    document = cc.check_net(net, **options).to_dict()
    warned = [each for each in document["findings"] if each["severity"] != "note"]
    return document, warned


def test_a_source_gives_the_shape_unless_the_user_does(folder):
    write_lmdb(folder)
    document, warned = check(write_net(folder))
    assert (document["ok"], warned) == (True, [])
    assert document["layers"][0]["top_shapes"] == [[2, 3, 4, 5]]
    document, _ = check(write_net(folder), data_shapes={"x": [1, 7, 7]})
    assert document["layers"][0]["top_shapes"] == [[2, 1, 7, 7]]


def test_a_damaged_source_is_a_warning(folder):
    write_lmdb(folder, b"\xff\xff")
    document, (warning,) = check(write_net(folder))
    assert (document["ok"], warning["code"]) == (None, "L141")


def test_an_unrelated_folder_of_the_sources_name_above_the_net_is_no_warning(folder):
    (folder / "set").mkdir()
    (folder / "models").mkdir()
    assert check(write_net(folder / "models"))[1] == []


def test_a_net_in_a_folder_whose_name_is_not_utf_8_is_checked(folder):
    odd = folder / "\udcc4\udca3"
    (odd / "set").mkdir(parents=True)
    assert check(write_net(odd))[0]["ok"] is None


def test_a_missing_library_is_advice_and_no_warning(folder, monkeypatch):
    write_lmdb(folder)
    monkeypatch.setitem(sys.modules, "lmdb", None)
    document, warned = check(write_net(folder))
    assert warned == []
    assert "pip install" in document["findings"][0]["help"]


def test_a_mean_of_another_size_than_the_source_is_found(folder):
    write_lmdb(folder)
    document, (warning,) = check(write_net(folder, MEAN))
    assert document["ok"]
    assert "the mean is 3x2x2, and the sample before cropping is 3x4x5" in warning["message"]


def test_a_mean_is_compared_with_a_given_shape(folder):
    net = write_net(folder, MEAN)
    assert check(net, data_shapes={"x": [3, 2, 2]})[1] == []
    assert [each["code"] for each in check(net, data_shapes={"x": [3, 2, 3]})[1]] == ["L115"]


def test_an_absent_source_is_a_note_and_loads_no_numpy(tmp_path):
    program = (
        "import sys, caffe_conformance as cc; found = cc.check_net(sys.argv[1]).to_dict();"
        "print(found['ok'], found['findings'][0]['code'], 'numpy' in sys.modules)"
    )
    command = [sys.executable, "-c", program, write_net(tmp_path, MEAN)]
    assert subprocess.check_output(command, text=True).split() == ["None", "U101", "False"]


def test_a_mean_file_is_described_and_is_not_taken_for_weights(cli, folder):
    done = cli("check", "mean.binaryproto", cwd=folder)
    assert done.returncode == 0
    assert "mean file of 3x2x2" in done.stdout
    assert "mean_value: 104 mean_value: 117 mean_value: 123" in done.stdout
    _, (finding,) = check(write_net(folder), weights=folder / "mean.binaryproto")
    assert "is a mean file of 3x2x2, not a caffemodel" in finding["message"]
