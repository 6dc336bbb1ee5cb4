"""Pictures, HDF5 files and databases that today's libraries read otherwise than Caffe does."""

import struct
from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from tests.testnet.record import data_layer
from tests.testnet.sets import Datum, as_printed, caffe_test, datum, pixels, write_database

PICTURE = pixels(0, 16, 24)
QUARTER_TURN = b"MM\0*\0\0\0\x08" + struct.pack(">HHHIH6x", 1, 0x112, 3, 1, 6)
GREY_LIST = {"ImageData": "list.txt", "settings": "is_color: false"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("images").mkdir()
    Path("list.txt").write_text("picture 0\n")
    Path("empty.caffemodel").touch()
    return tmp_path


def net(case):
    Path("net.prototxt").write_text(data_layer(case, tops=("data", "label"), batch_size=1))
    return "net.prototxt"


def findings():
    found = cc.check_net("net.prototxt").to_dict()["findings"]
    return {each["code"]: each["help"] for each in found if each["severity"] != "note"}


def encoded(suffix):
    return pytest.importorskip("cv2").imencode(suffix, PICTURE)[1].tobytes()


def segment(marker, body):
    return bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2) + body


def jpeg(*segments):
    return b"".join([encoded(".jpg")[:2], *segments, encoded(".jpg")[2:]])


def webp_with_exif():
    def chunk(kind, body):
        return kind + len(body).to_bytes(4, "little") + body

    features = chunk(b"VP8X", struct.pack("<IHxHx", 8, 23, 15))
    return chunk(b"RIFF", b"WEBP" + features + encoded(".webp")[12:] + chunk(b"EXIF", QUARTER_TURN))


EXIF = segment(0xE1, b"Exif\0\0" + QUARTER_TURN)
XMP = segment(0xE1, b"http://ns.adobe.com/xap/1.0/\0<x/>")
# Each file, and whether Caffe turns it.
FILES = {
    "exif": (lambda: jpeg(EXIF), True),
    "exif-then-xmp": (lambda: jpeg(EXIF, XMP), True),
    "comment-then-exif": (lambda: jpeg(segment(0xFE, b"hello"), EXIF), True),
    "xmp-then-exif": (lambda: jpeg(XMP, EXIF), False),
    "padding-then-exif": (lambda: jpeg(b"\xff", EXIF), False),
    "no-end-marker": (lambda: jpeg()[:-2], False),
    "webp": (webp_with_exif, False),
}


@pytest.mark.parametrize("name", FILES)
def test_a_picture_is_turned_only_where_caffe_turns_it(run, name):
    content, is_turned = FILES[name]
    Path("images/picture").write_bytes(content())
    expected = np.rot90(PICTURE, -1) if is_turned else PICTURE
    assert run(net(GREY_LIST))["outputs"]["data"] == pytest.approx(expected.ravel(), abs=16)


@pytest.mark.parametrize("name", [*FILES, "cut-short"])
def test_real_caffe_reads_the_same_pixels(run, caffe_python, folder, name):
    Path("images/picture").write_bytes(FILES[name][0]() if name in FILES else jpeg()[:-150])
    assert as_printed(run(net(GREY_LIST))) == caffe_test(caffe_python, folder, "net.prototxt", 1)


def test_a_gif_stops_caffe_whatever_its_name(run):
    Path("images/picture").write_bytes(b"GIF89a" + bytes(40))
    with pytest.raises(cc.InputError, match=r"list.txt:1: .* GIF format"):
        run(net(GREY_LIST))


@pytest.mark.parametrize(
    ("name", "message"), [("webp", "WebP format"), ("no-end-marker", "cannot be decoded")]
)
def test_what_caffe_reads_from_a_file_but_not_from_a_record(run, name, message):
    write_database("db", [Datum(data=FILES[name][0](), encoded=True)])
    with pytest.raises(cc.InputError, match=message):
        run(net({"Data": "db"}))


def write_labels(**settings):
    with pytest.importorskip("h5py").File("set.h5", "w") as file:
        file["data"] = np.ones((400, 1))
        file.create_dataset("label", data=np.ones(400, int), **settings)
    Path("list.txt").write_text("set.h5\n")
    return net({"HDF5Data": "list.txt"})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"compression": "lzf"}, "compressed with lzf"),
        ({"dtype": np.dtype("i4", metadata={"enum": {"cat": 0, "dog": 1}})}, "an enum"),
        ({"dtype": bool}, "booleans"),
    ],
)
def test_hdf5_that_caffe_aborts_on(run, settings, message):
    with pytest.raises(cc.InputError, match=f"`label` .*{message}"):
        run(write_labels(**settings))
    assert "L141" in findings()


def test_hdf5_with_the_filters_that_caffe_has(run):
    path = write_labels(compression="gzip", shuffle=True, fletcher32=True)
    assert run(path, "--iterations", 1)["outputs"]["label"] == [1]


def test_an_lmdb_in_the_1_0_format_is_refused_before_it_is_opened(run):
    pytest.importorskip("lmdb")
    Path("db").mkdir()
    Path("db/data.mdb").write_bytes((bytes(24) + struct.pack("<II", 0xBEEFC0DE, 3)).ljust(8192))
    with pytest.raises(cc.InputError, match=r"format of LMDB 1\.0"):
        run(net({"Data": "db"}))


@pytest.mark.parametrize(("crop", "code"), [(8, "S116"), (3, "L127"), (0, "L127")])
def test_records_stored_channels_last(run, crop, code):
    write_database("db", [datum(pixels(0, 12, 16, 3), 0)])
    path = net({"Data": "db", "transform": f"crop_size: {crop}"})
    assert list(findings()) == [code]
    assert "channels first, as 3x12x16" in findings()[code]
    if crop:
        with pytest.raises(cc.InputError, match="channels first, as 3x12x16"):
            run(path)
    else:
        assert [each["code"] for each in run(path)["warnings"]] == ["channels-last"]


@pytest.mark.parametrize("shape", [(3, 12, 3), (64, 1, 1), (8, 20, 1), (12, 16, 16)])
def test_other_records_are_not_taken_for_channels_last(run, shape):
    write_database("db", [datum(pixels(0, *shape), 0)])
    assert run(net({"Data": "db"}))["warnings"] == []
    assert findings() == {}
