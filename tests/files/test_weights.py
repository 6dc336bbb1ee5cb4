import json
import os
import struct
import subprocess
import sys

import numpy as np
import pytest

from caffe_conformance.check import check_net
from caffe_conformance.files.caffemodel import to_caffemodel
from caffe_conformance.files.caffemodel.blobs import blob_array
from caffe_conformance.files.caffemodel.framing import MOST_RECORDS
from caffe_conformance.files.prototxt import read_net
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER, SSD
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.options import NetOptions
from tests.files.support import (
    checked,
    codes,
    conv,
    decoded,
    dense,
    encoded,
    input_layer,
    layer,
    load_weights,
    ones,
    record,
    serious,
    words,
)

IMAGE = input_layer(1, 4, 6, 6)
NET = input_layer(1, 2) + dense("ip", 1, settings="bias_term: false")
GOOD = to_caffemodel({"ip": [np.array([[3, 4]])]})
SHAPE = record(7, record(1, b"\x01\x02"))
HDF5 = b"\x89HDF\r\n\x1a\n" + bytes(32)


def with_blob(fields):
    return encoded(f'layer {{ name: "ip" blobs {{ {fields} }} }}')


def with_blob_bytes(payload):
    return record(100, record(1, b"ip") + record(7, SHAPE + payload))


# Files for NET, each with its findings. Those with none give it the weights 3 and 4.
FILES = {
    "plain": (GOOD, []),
    "legacy": (with_blob("num: 1 channels: 1 height: 1 width: 2 data: [3, 4]"), []),
    "doubles-win": (with_blob("shape { dim: [1, 2] } data: 9 double_data: [3, 4]"), []),
    "unpacked": (with_blob_bytes(struct.pack("<BfBf", 45, 3, 45, 4)), []),
    "two-runs": (with_blob_bytes(b"".join(record(5, struct.pack("<f", v)) for v in (3, 4))), []),
    "last-copy-wins": (to_caffemodel({"ip": ones((1, 2))}) + GOOD, []),
    "unknown-field": (GOOD + record(99, b"fork"), []),
    "v1": (encoded('layers { name: "ip" blobs { shape { dim: [1, 2] } data: [3, 4] } }'), []),
    "v0": (
        encoded('layers { layer { name: "ip" blobs { shape { dim: [1, 2] } data: [3, 4] } } }'),
        [],
    ),
    "legacy-trailing": (with_blob("num: 1 channels: 2 height: 1 width: 1 data: [3, 4]"), ["W101"]),
    "legacy-unstated": (with_blob("height: 1 width: 2 data: [3, 4]"), ["W101"]),
    "padded-shape": (with_blob("shape { dim: [1, 1, 1, 2] } data: [3, 4]"), ["W101"]),
    "no-blobs": (encoded('layer { name: "ip" }'), ["W102"]),
    "few-values": (with_blob("shape { dim: [1, 2] } data: 3"), ["W103"]),
    "few-gradients": (with_blob("shape { dim: [1, 2] } data: [3, 4] diff: 1"), ["W103"]),
    "raw-data": (with_blob_bytes(record(12, bytes(8))), ["W103"]),
    "truncated": (GOOD[:-3], ["W104"]),
    "lfs-pointer": (b"version https://git-lfs.github.com/spec/v1\nsize 9\n", ["W105"]),
    "prototxt": (b'name: "n"\n' + NET.encode(), ["W105"]),
    "half-a-float": (with_blob_bytes(record(5, bytes(6))), ["W106"]),
    "mixed-forms": (GOOD + encoded("layers {}"), ["F113"]),
    "empty": (b"", ["W107"]),
    "zeros": (bytes(64), ["W107"]),
    "web-page": (b"<!DOCTYPE html><html></html>", ["W107"]),
    "zero-padded": (GOOD + bytes(64), ["W108"]),
    "renamed": (to_caffemodel({"fc": ones((1, 2))}), ["W110"]),
    "not-finite": (to_caffemodel({"ip": [np.array([[np.nan, 1]])]}), ["W113"]),
}
LOAD_EACH = """
import os, sys, caffe
for path in sys.argv[2:]:
    if not os.fork():
        caffe.Net(sys.argv[1], caffe.TEST).copy_from(path)
        os._exit(0)
    print(os.wait()[1] == 0, flush=True)
"""


@pytest.mark.parametrize("name", FILES)
def test_ways_of_storing(tmp_path, name):
    data, expected = FILES[name]
    check = checked(tmp_path, NET, data)
    assert codes(check) == expected
    if not expected:
        (array,) = load_weights(check.net, check.weights).arrays["ip"]
        assert (array.tolist(), array.dtype, check.ok) == ([[3, 4]], np.float32, True)


def test_real_caffe_loads_the_same_files(tmp_path, caffe_python):
    ours = {name: checked(tmp_path, NET, data).ok for name, (data, _) in FILES.items()}
    for name, (data, _) in FILES.items():
        (tmp_path / name).write_bytes(data)
    command = [caffe_python, "-c", LOAD_EACH, "net.prototxt", *FILES]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert ours == dict(zip(FILES, (w == "True" for w in done.stdout.split()), strict=True))


@pytest.mark.parametrize(
    ("net", "shapes", "expected"),
    [
        (conv("a", 8), [(16, 4, 3, 3), (16,)], "set `num_output: 16`"),
        (conv("a", 8), [(8, 4, 5, 5), (8,)], "set `kernel_size: 5`"),
        (conv("a", 8), [(8, 3, 3, 3), (8,)], "trained on 3 input channels"),
        (conv("a", 8), [(8, 2, 3, 3), (8,)], "set `group: 2`"),
        (conv("a", 8), [(8, 4, 3, 3)], "set `bias_term: false`"),
        (conv("a", 8, kind="Deconvolution"), [(4, 6, 3, 3), (6,)], "set `num_output: 6`"),
        (conv("a", 8, kernel=6), [(8, 144), (8,)], "from InnerProduct to Convolution"),
        (dense("a", 2), [(5, 144), (5,)], "set `num_output: 5`"),
        (dense("a", 2), [(144, 2), (2,)], "set `transpose: true`"),
        (dense("a", 2), [(2, 100), (2,)], "(4x5x5), and its bottom is 1x4x6x6"),
        (layer("a", "PReLU"), [()], "set `channel_shared: true`"),
        (layer("a", "Scale"), [(3,)], "trained on 3 channels"),
        (layer("a", "BatchNorm"), [(4,), (4,), (1,), (4,), (4,)], "NVCaffe"),
        (layer("a", "ReLU"), [(4,)], "another type"),
    ],
)
def test_a_mismatch_names_the_setting(tmp_path, net, shapes, expected):
    check = checked(tmp_path, IMAGE + net, to_caffemodel({"a": ones(*shapes)}))
    (finding,) = serious(check)
    assert (check.ok, finding.layer, finding.span.line) == (False, "a", 2)
    assert expected in words(finding)


def test_mismatches_that_follow_from_another_are_left_out(tmp_path):
    net = conv("a", 8) + layer("s", "Scale", bottom="a") + conv("b", 2, 1, "s") + dense("c", 3, "b")
    stored = {
        "a": ones((6, 4, 3, 3), 6),
        "s": ones(6),
        "b": ones((2, 6, 1, 1), 2),
        "c": ones((9, 32), 9),
    }
    check = checked(tmp_path, IMAGE + net, to_caffemodel(stored))
    assert [found.layer for found in serious(check)] == ["a", "c"]


def test_raw_data_is_explained_once(tmp_path):
    one = with_blob_bytes(record(12, bytes(8)))
    net = NET + dense("iq", 1, settings="bias_term: false")
    (finding,) = serious(checked(tmp_path, net, one + one.replace(b"ip", b"iq")))
    assert "store_blobs_in_old_format" in finding.help


def test_a_shared_blob_is_filled_through_either_layer(tmp_path):
    net = input_layer(1, 2) + "".join(
        dense(name, 1, settings="bias_term: false", extra='param { name: "w" }')
        for name in ("twin", "ip")
    )
    check = checked(tmp_path, net, GOOD)
    assert (codes(check), check.parameters) == ([], 2)
    assert load_weights(check.net, check.weights).arrays["twin"][0].tolist() == [[3, 4]]


def test_a_renamed_layer_is_paired_with_its_stored_name(tmp_path):
    stored = {"aux": ones((7, 7)), "fc": ones((1, 2))}
    check = checked(tmp_path, NET, to_caffemodel(stored))
    by_code = {found.code.id: found for found in check.findings}
    assert "call this layer `fc`" in by_code["W110"].help
    assert "layer `aux`," in by_code["W112"].message


def test_leaving_out_a_middle_layer_warns_and_a_side_branch_does_not(tmp_path):
    blob = "blobs { shape { dim: 2 } data: [1, 1] }"
    trained = layer("a", "Scale", blob) + layer("side", "Scale", blob, "a")
    trained += layer("b", "Scale", blob, "a") + layer("c", "Scale", blob, "b")
    net = input_layer(1, 2) + layer("a", "Scale") + layer("c", "Scale", bottom="a")
    (finding,) = serious(checked(tmp_path, net, encoded(trained)))
    assert finding.code.id == "W111"
    assert "layer `b`," in finding.message


def test_batch_norm_factor_is_a_note(tmp_path):
    stored = to_caffemodel({"bn": [*ones(4, 4), np.array([100])]})
    check = checked(tmp_path, IMAGE + layer("bn", "BatchNorm"), stored)
    assert codes(check) == []
    assert any("third blob, which is 100" in found.message for found in check.findings)


def test_hdf5_without_h5py_leaves_the_verdict_open_unless_the_dialect_goes_by_the_name(
    tmp_path, monkeypatch
):
    monkeypatch.setitem(sys.modules, "h5py", None)
    assert (checked(tmp_path, NET, HDF5).ok, codes(checked(tmp_path, NET, HDF5))) == (
        None,
        ["W109"],
    )
    assert checked(tmp_path, NET, HDF5, SSD).ok is False


def test_a_forks_field_can_clash_with_a_required_one(tmp_path):
    data = GOOD + record(100, record(148, struct.pack("<Bf", 13, 1)))
    assert checked(tmp_path, NET, data).ok
    assert codes(checked(tmp_path, NET, data, CAFFE_MASTER)) == ["W106"]


def test_a_solver_state_is_named(tmp_path):
    path = tmp_path / "iter_5.solverstate"
    path.write_bytes(b"\x08\x05" + record(2, b"iter_5.caffemodel"))
    (finding,) = load_weights(checked(tmp_path, NET).net, path).findings
    assert "a solver's state" in finding.message


def test_limits(tmp_path):
    with pytest.raises(InputError, match="limit"):
        checked(tmp_path, NET, record(100, b"") * (MOST_RECORDS + 1))
    os.truncate(tmp_path / "net.caffemodel", 2**31)
    with pytest.raises(InputError, match="limit"):
        read_net(tmp_path / "net.caffemodel", CAFFE_1_0)


def test_written_blobs_read_back():
    arrays = [np.arange(6.0).reshape(2, 3).T, np.float32(5)]
    blobs = decoded(to_caffemodel({"a": arrays})).layer[0].blobs
    assert [blob_array(blob).tolist() for blob in blobs] == [array.tolist() for array in arrays]
    assert not blobs[1].HasField("shape")


@pytest.mark.parametrize("name", ["lenet.caffemodel", "snapshot"])
def test_a_caffemodel_alone_is_described_in_its_own_phase(checkout, tmp_path, name):
    (tmp_path / name).write_bytes((checkout / "examples/lenet/lenet.caffemodel").read_bytes())
    check = check_net(tmp_path / name, NetOptions(CAFFE_1_0))
    assert (check.net.options.phase, len(check.net.layers), codes(check)) == ("TRAIN", 9, [])
    assert check.parameters == 431_080
    check = check_net(tmp_path / name, NetOptions(CAFFE_1_0, data_shapes={"mnist": (1, 28, 28)}))
    assert (check.ok, check.net.layers[1].top_shapes) == (True, ((64, 20, 24, 24),))


def test_a_caffemodel_alone_may_lack_its_input_or_its_whole_net(tmp_path):
    path = tmp_path / "old.caffemodel"
    path.write_bytes(encoded('input: "x"' + layer("act", "ReLU")).replace(b"act", b"\xe9ct"))
    check = check_net(path, NetOptions(CAFFE_1_0, input_shapes={"x": (2, 3)}))
    assert (check.ok, check.net.outputs) == (True, ("\\xe9ct",))
    path.write_bytes(GOOD)
    check = check_net(path, NetOptions(CAFFE_1_0))
    assert (codes(check), check.net.layers[0].param_shapes) == (["W115"], ((1, 2),))


def test_recorded_caffemodels(recordings):
    seen = 0
    for path in sorted(recordings.glob("public-nets/expected/*.json")):
        expected = json.loads(path.read_text())
        if "weights" in expected:
            nets = recordings / "public-nets/nets"
            net = check_net(nets / expected["file"], NetOptions(CAFFE_1_0)).net
            loaded = load_weights(net, nets / expected["weights"]["file"])
            learning = {one.name for one in net.layers if one.param_shapes}
            assert (loaded.ok, serious(loaded)) == (expected["weights"]["ok"], [])
            assert set(loaded.arrays) == learning & set(expected["weights"]["copied"])
            seen += 1
    for path in sorted(recordings.glob("faults/*.caffemodel")):
        expected = json.loads(path.with_suffix(".json").read_text())["with_weights"]
        check = check_net(path.with_suffix(".prototxt"), NetOptions(CAFFE_1_0), path)
        assert check.ok == expected["ok"], path
        assert any(found.code.id.startswith("W") for found in check.findings), path
        seen += 1
    assert seen >= 11
