"""What `test` adds to `caffe test`: coverage, exact figures, solvers and named faults."""

import mmap
import os
import shutil
import struct
import sys
import tracemalloc
import zlib
from pathlib import Path

import numpy as np
import pytest

from caffe_conformance import InputError, Unsupported
from caffe_conformance.files.data.databases import records
from tests.testnet.record import data_layer
from tests.testnet.sets import Datum, datum, pixels, png, write_database, write_hdf5, write_mean

# The data are the scores. Samples 0, 1 and 4 are hits, and 3 is a hit only by Caffe 1.0's tie rule.
SCORES = np.float32([[9, 1, 2], [0, 5, 1], [3, 2, 1], [1, 4, 4], [2, 3, 7]])
LABELS = [0, 1, 1, 2, 2]
ACCURACY = """
layer { name: "top1" type: "Accuracy" bottom: "data" bottom: "label" top: "top1" }
layer { name: "top2" type: "Accuracy" bottom: "data" bottom: "label" top: "top2"
        accuracy_param { top_k: 2 } }
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_database("set", map(datum, SCORES[..., None, None], LABELS))
    net({"Data": "set"})
    return tmp_path


def net(case, rest=ACCURACY, **layer):
    Path("net.prototxt").write_text(data_layer(case, **layer) + rest)
    return "net.prototxt"


def test_by_default_the_set_is_covered_and_each_sample_counts_once(run):
    document = run("net.prototxt", "--save-scores", "run.npz")
    assert document["iterations"] == 2
    assert document["outputs"] == {"top1": [pytest.approx(5 / 6)], "top2": [1]}
    top1, top2 = document["exact"]
    assert (top1["accuracy"], top1["hits"], top1["count"], top1["tied"]) == (0.8, 4, 5, 1)
    assert (top2["top_k"], top2["hits"]) == (2, 5)
    with np.load("run.npz") as saved:
        assert saved["scores"].reshape(5, 3).tolist() == SCORES.tolist()
        assert saved["labels"].ravel().tolist() == LABELS
    printed = run("net.prototxt", as_json=False)
    assert printed.startswith("top1 = 0.833333\ntop2 = 1\n")
    assert "the first 1 of 5 weigh more" in printed
    assert "0.6 to 0.8" in printed


@pytest.mark.parametrize(
    ("options", "mean", "count"),
    [
        (["--iterations", 1], 2 / 3, 3),
        (["--iterations", 5], 0.8, 5),
        (["--batch-size", 5], 0.8, 5),
        (["--batch-size", 5, "--dialect", "caffe-master"], 0.6, 5),
    ],
)
def test_other_schedules(run, options, mean, count):
    document = run("net.prototxt", *options)
    assert document["outputs"]["top1"] == [pytest.approx(mean)]
    assert document["exact"][0]["count"] == count


def test_a_solver_gives_its_test_nets_and_their_iterations(run):
    layers = (
        data_layer({"Data": source}, batch_size=size)[:-2] + f"include {{ {rule} }} }}\n"
        for source, size, rule in [
            ("absent", 1, "phase: TRAIN"),
            ("set", 3, "stage: 'three'"),
            ("set", 5, "stage: 'five'"),
        ]
    )
    Path("net.prototxt").write_text("".join(layers) + ACCURACY)
    Path("solver.prototxt").write_text(
        "net: 'net.prototxt' test_iter: [1, 2] test_state { stage: 'three' } "
        "test_state { stage: 'five' }"
    )
    document = run("solver.prototxt")
    assert document["outputs"] == document["nets"][0]["outputs"]
    found = [(each["iterations"], each["outputs"]["top1"][0]) for each in document["nets"]]
    assert found == [(1, pytest.approx(2 / 3)), (2, pytest.approx(0.8))]
    assert "Test net #1" in run("solver.prototxt", as_json=False)


@pytest.mark.parametrize(
    ("solver", "message"),
    [
        ("net: 'net.prototxt' max_iter: 1", "`test_iter` of at least 1"),
        ("net: 'gone.prototxt' test_iter: 1", "cannot find the net `gone.prototxt`"),
    ],
)
def test_a_solver_with_nothing_to_test(run, solver, message):
    Path("solver.prototxt").write_text(solver)
    with pytest.raises(InputError, match=message):
        run("solver.prototxt")


def test_a_refused_net_asks_for_no_option_that_the_command_lacks(run):
    said = run(net({"Data": "set"}, ACCURACY.replace('"label"', '"x"')), as_json=False, status=2)
    assert ("reads `x`" in said, "--data-shape" in said) == (True, False)


def test_paths_from_someone_elses_disk_are_replaced(run):
    write_mean("mine.binaryproto", np.float32([9, 0, 0]).reshape(1, 3, 1, 1))
    net({"Data": "/home/kim/db", "backend": "LEVELDB", "transform": "mean_file: '/home/kim/mean'"})
    with pytest.raises(InputError, match=r"net.prototxt:1: .* `/home/kim/db`.*--source PATH"):
        run("net.prototxt")
    with pytest.raises(InputError, match="--mean-file PATH"):
        run("net.prototxt", "--source", "set=set")
    with pytest.raises(InputError, match="where LAYER is set"):
        run("net.prototxt", "--source", "data=set")
    document = run("net.prototxt", "--source", "set", "--mean-file", "mine.binaryproto")
    assert document["exact"][0]["hits"] == 4
    assert document["outputs"]["top1"] == [pytest.approx(4 / 6)]


def test_a_source_beside_the_prototxt_is_pointed_out(run, folder, monkeypatch):
    (folder / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    with pytest.raises(InputError, match=f"run from {folder}"):
        run(folder / "net.prototxt")


@pytest.mark.parametrize("backend", ["LMDB", "LEVELDB"])
def test_a_database_is_never_changed(run, backend):
    write_database("db", [datum(pixels(n, 3, 99, 99), 0) for n in range(300)], backend)
    # A table that the manifest does not list, as an interrupted compaction leaves.
    for number in range(20 * (backend == "LEVELDB")):
        if not (orphan := Path(f"db/{number:06}.ldb")).exists():
            orphan.write_bytes(b"half a table")

    def state():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path("db").iterdir()}

    before = state()
    net({"Data": "db", "backend": backend, "transform": "crop_size: 1"}, batch_size=100)
    assert run("net.prototxt")["exact"][0]["count"] == 300
    assert state() == before
    with pytest.raises(InputError, match="would replace it"):
        run("net.prototxt", "--save-scores", next(iter(before)))


@pytest.mark.parametrize("backend", ["LMDB", "LEVELDB"])
@pytest.mark.parametrize("chunk_bytes", [1, 9, 18, 45, 1000])
def test_chunks_give_each_record_once(folder, backend, chunk_bytes):
    write_database("db", values := [b"a", b"b", b"c", b"d", b"e"], backend)
    assert [value for _, value in records(folder / "db", chunk_bytes)] == values


def test_a_leveldb_is_read_where_links_cannot_be_made(folder, monkeypatch):
    write_database("db", [bytes([n]) * 2**20 for n in range(6)], "LEVELDB")
    pytest.importorskip("plyvel").DB("db").close()  # opening turns the log into a table
    assert list(Path("db").glob("*.ldb"))

    def refuse(*_):
        raise OSError("a required privilege is not held")

    monkeypatch.setattr(Path, "symlink_to", refuse)
    assert [value[0] for _, value in records(folder / "db")] == list(range(6))


def test_memory_does_not_grow_with_the_set(run):
    peaks, pool = [], "pooling_param { global_pooling: true }"
    rest = f"layer {{ type: 'Pooling' bottom: 'image' top: 'data' {pool} }}" + ACCURACY
    net({"Data": "set"}, rest, tops=("image", "label"), batch_size=5)
    for count in (1, 100, 1000):  # the first run also imports
        shutil.rmtree("set")
        write_database("set", [datum(pixels(0, 3, 99, 99), 1)] * count)
        tracemalloc.start()
        run("net.prototxt", "--save-scores", "run.npz")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 5 * 2**20  # the larger set has 25 MiB more


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (b"\xff\xff\xff", "it is no Datum"),
        (b"", "its shape is 0x0x0"),
        (Datum(channels=3, height=1, width=1, data=b"ab"), "it has 2 values, and its shape 3x1x1"),
        (datum(np.zeros((3, 1, 1)), 3), "its label is 3, and `top1` takes 0 to 2 .*start at 1"),
        (datum(np.zeros((3, 1, 1)), -1), "its label is -1.*`ignore_label: -1`"),
        (Datum(data=b"GIF", encoded=True), "its encoded image cannot be decoded"),
    ],
    ids=range(6),
)
def test_a_bad_record_is_named(run, record, message):
    pytest.importorskip("cv2")
    write_database("bad", [*[datum(np.zeros((3, 1, 1)), 0)] * 4, record])
    with pytest.raises(InputError, match=rf"bad: record 4 \(key `00000004`\): {message}"):
        run("net.prototxt", "--source", "bad")


def test_labels_from_a_database_of_their_own(run):
    write_database("truth", [datum(np.uint8([[[label]]]), 0) for label in (0, 1, 1, 9, 2)])
    labels = data_layer({"Data": "truth"}, "truth", ("label",))
    net({"Data": "set"}, labels + ACCURACY, tops=("data",))
    with pytest.raises(InputError, match=r"truth: record 3 .* its label is 9"):
        run("net.prototxt")


def test_damaged_and_empty_databases(run):
    write_database("empty", [])
    write_database("level", [datum(pixels(n, 3, 50, 50), 0) for n in range(6)], "LEVELDB")
    pytest.importorskip("plyvel").DB("level").close()  # which moves the log into a table
    (table,) = Path("level").glob("*.ldb")
    table.write_bytes(table.read_bytes()[:-999] + b"last block" + table.read_bytes()[-989:])
    shutil.copytree("set", "junk")
    Path("junk/data.mdb").write_bytes(b"junk" * 9999)
    os.truncate("set/data.mdb", 2 * 4096)
    causes = {
        "empty": "no records",
        "level": "not a readable LevelDB",
        "junk": "not a readable LMDB",
        "set": "cut short",
        ".": "neither an LMDB nor a LevelDB",
    }
    for source, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            run("net.prototxt", "--source", source)


def test_a_page_of_zeros_in_an_lmdb_is_an_error_and_no_abort(folder):
    write_database("db", [bytes([index]) * 900 for index in range(40)])
    data = Path("db/data.mdb").read_bytes()
    for start in range(2 * mmap.PAGESIZE, len(data), mmap.PAGESIZE):
        Path("db/data.mdb").write_bytes(
            data[:start] + bytes(mmap.PAGESIZE) + data[start + mmap.PAGESIZE :]
        )
        with pytest.raises(InputError, match="LMDB"):
            list(records(folder / "db", chunk_bytes=5000))


def test_a_missing_or_damaged_image_is_named(run, sets):
    Path("list.txt").write_text("5.png 0\ngone.png 1\n")
    net({"ImageData": "list.txt", "transform": "crop_size: 1"})
    with pytest.raises(InputError, match=r"list.txt:2: image `gone.png`: there is no such file"):
        run("net.prototxt", "--root-folder", sets / "images")
    shutil.copytree(sets / "images", "images")
    Path("images/gone.png").write_text("<html>")
    with pytest.raises(InputError, match=r"list.txt:2: image `gone.png`: is damaged"):
        run("net.prototxt")


def test_hdf5_faults_are_named(run):
    write_hdf5("a.h5", data=SCORES, label=[0, 1, 7, 0, 0])
    write_hdf5("b.h5", data=SCORES, labels=LABELS)
    write_hdf5("c.h5", data=SCORES[:, :2], label=LABELS)
    causes = {
        "a.h5": r"a.h5: row 2: its label is 7",
        "b.h5": "did you mean `labels`",
        "a.h5 c.h5": "c.h5: `data` has rows of 2, and the first file's are 3",
        "\ngone.h5": "list.txt:2: there is no file `gone.h5`",
        "a.h5 5": "no file `5`.*only the files' names, with no count",
        "my a.h5": "a path cannot hold one",
        "net.prototxt": "not a readable HDF5 file",
    }
    for listed, cause in causes.items():
        Path("list.txt").write_text(listed)
        with pytest.raises(InputError, match=cause):
            run(net({"HDF5Data": "list.txt"}))
    with pytest.raises(InputError, match="not a list of them"):
        run("net.prototxt", "--source", "a.h5")


def test_what_is_random_in_caffe_is_said(run, sets):
    case = {"ImageData": sets / "odd-labels.txt", "settings": "shuffle: true rand_skip: 3"}
    net({**case, "transform": "mirror: true crop_size: 1"}, "")
    document = run("net.prototxt", "--root-folder", sets / "images", "--phase", "TRAIN")
    assert {warning["code"] for warning in document["warnings"]} == {
        *("random-mirror", "random-crop", "random-order", "random-skip", "doubtful-label")
    }


def test_an_output_whose_size_varies_has_no_mean(run, sets):
    document = run(net({"Data": sets / "mixed"}, "", batch_size=1))
    assert document["outputs"] == {"label": [1]}
    assert [warning["code"] for warning in document["warnings"]] == ["output-size-varies"]


def test_the_first_nan_is_located(run):
    log = 'layer { name: "log" type: "Log" bottom: "data" top: "log" log_param { shift: -1 } }'
    (warning,) = run(net({"Data": "set"}, log))["warnings"]
    assert warning["message"].startswith("in batch 0, the first NaN arises in `log`")


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("input: 'data' input_dim: [1, 1, 1, 1]", InputError, "has no data to test on"),
        (
            "layer { name: 'm' type: 'MemoryData' top: 'a' top: 'b' memory_data_param "
            "{ batch_size: 1 channels: 1 height: 1 width: 1 } }",
            Unsupported,
            "reads only Data, AnnotatedData, ImageData and HDF5Data",
        ),
        (
            data_layer({"Data": "set", "transform": "distort_param { hue_prob: 1 }"}),
            Unsupported,
            "distort_param` is not applied",
        ),
        (
            data_layer({"Data": "set"}) + "layer { type: 'PReLU' bottom: 'data' top: 'out' }",
            InputError,
            "give --weights",
        ),
    ],
    ids=range(4),
)
def test_nets_that_cannot_be_tested(run, text, error, message):
    Path("net.prototxt").write_text(text)
    with pytest.raises(error, match=message):
        run("net.prototxt")


@pytest.mark.parametrize("value_bytes", [20, 20_000])
def test_a_record_that_states_too_large_a_size_is_an_error_and_no_crash(folder, value_bytes):
    write_database("db", [bytes(value_bytes)] * 3)
    data = bytearray(Path("db/data.mdb").read_bytes())
    data[data.index(b"00000001") - 5] = 0x7F  # the size's highest byte
    Path("db/data.mdb").write_bytes(data)
    with pytest.raises(InputError, match="the LMDB is damaged at byte"):
        list(records(folder / "db"))


def test_a_page_that_has_lost_a_record_is_an_error(folder):
    write_database("db", [b"x"] * 3)
    data = bytearray(Path("db/data.mdb").read_bytes())
    data[2 * mmap.PAGESIZE + 12] -= 2  # the end of the page's table of records
    Path("db/data.mdb").write_bytes(data)
    with pytest.raises(InputError, match="as many records as it states"):
        list(records(folder / "db"))


def test_hdf5_labels_may_be_a_column_in_one_file_only(run):
    write_hdf5("a.h5", data=SCORES[:2], label=LABELS[:2])
    write_hdf5("b.h5", data=SCORES[2:], label=np.c_[LABELS[2:]])
    Path("list.txt").write_text("a.h5\nb.h5\n")
    assert run(net({"HDF5Data": "list.txt"}))["outputs"]["top1"] == [pytest.approx(5 / 6)]


def test_a_png_is_not_turned_as_its_exif_data_says(run):
    """Caffe 1.0 with OpenCV 4.2 turns only a JPEG."""
    image, quarter_turn = pixels(0, 2, 3), struct.pack(">HHHIH6x", 1, 0x112, 3, 1, 6)
    chunk = b"eXIfMM\0*\0\0\0\x08" + quarter_turn
    framed = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    Path("images").mkdir()
    Path("images/a.png").write_bytes(png(image)[:33] + framed + png(image)[33:])
    Path("list.txt").write_text("a.png 0\n")
    net({"ImageData": "list.txt", "settings": "is_color: false"}, "", batch_size=1)
    assert run("net.prototxt")["outputs"]["data"] == image.ravel().tolist()


def test_a_source_in_the_home_of_an_unknown_user(run):
    with pytest.raises(InputError, match="names nothing that exists"):
        run("net.prototxt", "--source", "~no-such-user/set")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems store only Unicode names")
def test_json_escapes_a_name_that_is_not_utf_8(run):
    Path("images").mkdir()
    Path("images/\udce9.png").write_bytes(png(pixels(0, 1, 1, 3)))
    Path("\udce9.txt").write_bytes(b"\xe9.png cat\n")
    document = run(net({"ImageData": "gone"}), "--source", "\udce9.txt")
    assert document["data"][0]["source"] == r"\udce9.txt"
    assert r"image `\udce9.png`" in document["warnings"][0]["message"]


def test_a_set_whose_labels_are_all_ignored_gets_no_verdict(run):
    write_database("ones", map(datum, SCORES[..., None, None], [1] * 5))
    layer = ACCURACY.splitlines()[1].removesuffix("}") + "accuracy_param { ignore_label: 1 } }"
    document = run(net({"Data": "ones"}, layer), status=2)
    assert "all-ignored" in [warning["code"] for warning in document["warnings"]]


def test_a_layer_that_the_weights_leave_at_zero_is_not_measured(run):
    Path("page.caffemodel").write_text("<!DOCTYPE html>")
    layer = """layer { name: "fc" type: "InnerProduct" bottom: "data" top: "fc"
      inner_product_param { num_output: 3 } }"""
    with pytest.raises(InputError, match="has no weights for `fc`"):
        run(net({"Data": "set"}, layer), "--weights", "page.caffemodel")
