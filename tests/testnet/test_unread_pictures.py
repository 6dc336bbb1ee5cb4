"""Folders with a picture in a format that is not read."""

import pytest

import caffe_conformance as cc
from caffe_conformance.files.data.voc_set import find_voc_files
from tests.compare.ports import layer, source


def touch(folder, *names):
    for path in (folder / name for name in names):
        path.parent.mkdir(exist_ok=True)
        path.touch()


@pytest.mark.parametrize("command", [("forward",), ("export", "-o", "net.onnx")])
def test_a_folder_of_inputs_stops(cli, tmp_path, command):
    pytest.importorskip("onnx")
    (tmp_path / "net.prototxt").write_text(source() + layer("out", "ReLU", "data"))
    touch(tmp_path, "set/1.jpg", "set/2.HEIC")
    done = cli(*command, "net.prototxt", "--input", "set", cwd=tmp_path)
    assert done.returncode == 2
    assert "2.HEIC: is a picture in a format that is not read" in " ".join(done.stderr.split())


@pytest.mark.parametrize("inner", ["", "JPEGImages/"])
def test_a_voc_folder_stops(tmp_path, inner):
    touch(tmp_path, *(inner + name for name in ("1.jpg", "1.xml", "2.gif", "2.xml")))
    with pytest.raises(cc.InputError, match="format that is not read"):
        find_voc_files(tmp_path, None, None)


def test_a_picture_that_is_no_part_of_the_set_stops_nothing(tmp_path):
    touch(tmp_path, "preview.gif", "JPEGImages/1.jpg", "Annotations/1.xml")
    assert len(find_voc_files(tmp_path, None, None).pairs) == 1
    touch(tmp_path, "JPEGImages/2.gif")
    (names := tmp_path / "test.txt").write_text("1\n")
    assert len(find_voc_files(names, None, tmp_path).pairs) == 1
