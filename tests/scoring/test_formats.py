"""Scores and labels in tables, HDF5, databases and masks, and formats that we only name."""

import struct
import zipfile
import zlib

import numpy as np
import pytest

from caffe_conformance import InputError
from caffe_conformance.scoring.predictions.opening import open_predictions, open_saved
from tests.testnet.sets import datum, png, write_database, write_hdf5

SCORES = [[0.5, -1.25, 2], [1.5, 0.25, 0], [3, 2.5, 1.75], [0.75, 4, 0.5]]
LABELS = [2, 0, 1, 1]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("labels.npy", LABELS)
    return tmp_path


def table(header="", row="{a},{b},{c}", end="\n", point="."):
    lines = [header] if header else []
    for index, (scores, label) in enumerate(zip(SCORES, LABELS, strict=True)):
        a, b, c = (f"{score:g}".replace(".", point) for score in scores)
        lines.append(row.format(a=a, b=b, c=c, i=index, label=label))
    with open("table.csv", "w", newline="", encoding="utf-8") as file:  # noqa: PTH123
        file.write(end.join(lines) + end)
    return "table.csv"


def opened(scores, labels):
    return [each.array.tolist() for each in open_predictions(scores, labels)]


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"header": "\ufeffcat,dog,bird", "end": "\r\n"},
        {"header": "sep=;\nRun 7;;\n\ncat;dog;bird", "row": "{a};{b};{c};;", "point": ","},
        {"row": '"{a}","{b}","{c}"', "point": ","},
        {"row": "{a}\t{b}\t{c}", "end": "\r"},
        {"header": "# cat dog bird", "row": " {a}  {b} {c}"},
        {"row": "my photos/{i} a.jpg {a} {b} {c}"},
        {"header": "0,1,2"},
        {"header": ",0,1,2", "row": "{i},{a},{b},{c}"},
        {"row": "{i},{a},{b},{c}"},
        {"header": "cat,dog,bird", "row": "r{i},{a},{b},{c}"},
        {"header": "ID,p0,p1,p2,Label,predicted", "row": "7{i},{a},{b},{c},{label},2"},
        {"header": "file,p2,p0,p1", "row": '"a,{i}.jpg",{c},{a},{b}'},
        {"header": "yes,no,unknown"},
        {"header": "x,y,z,label", "row": "{a},{b},{c},{label}"},
        {"header": "p0,p1,p2,max_prob", "row": "{a},{b},{c},4.5"},
        {"header": "cat,dog,bird,Total", "row": "{a},{b},{c},4.5"},
        {"header": "true,cat,dog,bird", "row": "{label},{a},{b},{c}"},
    ],
    ids=range(18),
)
def test_score_tables(form):
    assert opened(table(**form), "labels.npy") == [SCORES, LABELS]


@pytest.mark.parametrize(
    ("form", "line", "message"),
    [
        ({"row": "{a},{b},{c},{label}"}, 1, "column 4 holds only whole numbers"),
        ({"row": "{a},n/a,{c}"}, 1, "column 2 holds `n/a`"),
        ({"header": "n/a,0.5,1.5"}, 1, "column 1 holds `n/a`"),
        ({"row": "{a}%,{b}%,{c}%"}, 1, "not a plain number"),
        ({"header": "1,234;0.5;1", "row": "{a};{b};{c}"}, 1, "`1,234`"),
        ({"header": "0.5,1.5"}, 1, "has 2 cells"),
        ({"header": "p0,p1,p2,p3"}, 1, "`p3` is empty"),
    ],
    ids=range(7),
)
def test_a_doubtful_table_is_refused(form, line, message):
    with pytest.raises(InputError, match=message) as error:
        opened(table(**form), "labels.npy")
    assert error.value.line == line


def test_the_header_that_pandas_gives_labels_is_told_by_their_count():
    np.save("scores.npy", SCORES)
    assert opened("scores.npy", table("0", "{label}")) == [SCORES, LABELS]


def test_one_file_named_once(score):
    np.savez("run.npz", ip2=SCORES, labels=LABELS)
    both = table("label,cat,dog,bird", "{label},{a},{b},{c}")
    assert opened("run.npz", None) == opened(both, None) == [SCORES, LABELS]
    np.savez("one.npz", SCORES)
    for alone in ("one.npz", "labels.npy", table()):
        with pytest.raises(InputError, match="give LABELS as well"):
            opened(alone, None)


def test_hdf5():
    write_hdf5("out.h5", data=SCORES, label=LABELS)  # the names that HDF5Output gives
    write_hdf5("run.h5", **{"val/a": SCORES, "val/b": LABELS})
    assert opened("out.h5", None) == opened("run.h5:/val/a", "run.h5:val/b") == [SCORES, LABELS]


def test_labels_from_the_data_set_itself():
    write_database("db", [datum(np.zeros((1, 2, 2), np.uint8), label) for label in LABELS])
    assert opened(table(), "db") == [SCORES, LABELS]
    with pytest.raises(InputError, match="an image, not scores"):
        opened("db", "db")


def packed_png(rows, depth, palette=b""):
    bits = np.unpackbits(np.uint8(rows)[..., None], axis=-1)[..., -depth:].reshape(len(rows), -1)
    lines = b"".join(b"\0" + line.tobytes() for line in np.packbits(bits, axis=-1))
    header = struct.pack(">IIBB3x", len(rows[0]), len(rows), depth, 3 * bool(palette))
    chunks = [b"IHDR" + header, *[b"PLTE" + palette] * bool(palette)]
    chunks += [b"IDAT" + zlib.compress(lines), b"IEND"]
    framed = ((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def test_a_folder_of_masks(folder, score):
    masks = [[[0, 1, 255]], [[3, 2, 0]], [[1, 0, 1]], [[2, 2, 1]], [[0, 3, 1]]]
    files = {
        "1": packed_png(masks[0], 8, bytes(range(256))[::-1] * 3),  # as in PASCAL VOC
        "2": packed_png(masks[1], 2, bytes(range(50, 62))),
        "3": packed_png(masks[2], 1),
        "10": png(np.uint16(masks[3])),
        "11": png(np.uint8(masks[4])[..., None].repeat(3, axis=2)),
    }
    (folder / "masks").mkdir()
    for name, data in files.items():
        (folder / f"masks/{name}.png").write_bytes(data)
    assert open_saved("masks", "labels").array.tolist() == masks
    document = score(np.eye(4)[np.minimum(masks, 3)], "masks", "--axis", 3, "--ignore-label", 255)
    assert (document["results"][0]["hits"], document["ignored"]) == (14, 1)
    assert [warning["code"] for warning in document["warnings"]] == ["mask-order"]
    for image, message in [([[[9, 0, 0]] * 3], "colour image"), ([[0], [1]], "is 2x1, and 1.png")]:
        (folder / "masks/12.png").write_bytes(png(np.uint8(image)))
        with pytest.raises(InputError, match=f"12.png: .*{message}"):
            open_saved("masks", "labels")


@pytest.mark.parametrize(
    ("start", "kind", "call"),
    [
        (b"\x80\x02\x8a\x0al\xfc\x9cF", "PyTorch", "torch.load('file'"),
        (b"MATLAB 5.0 MAT-file", "MATLAB", "scipy.io.loadmat('file')"),
        (b"MATLAB 7.3 MAT-file", "MATLAB 7.3", "h5py.File('file')"),
        (b'H\0\0\0\0\0\0\0{"scores":', "safetensors", "load_file('file')"),
        (None, "PyTorch", "weights_only=True"),
    ],
    ids=range(5),
)
def test_other_formats_are_named_with_their_conversion(folder, start, kind, call):
    with zipfile.ZipFile("file", "w") as archive:
        archive.writestr("file/data.pkl", b"")
    if start:
        (folder / "file").write_bytes(start)
    with pytest.raises(InputError, match=f"is a {kind} file") as error:
        open_saved("file", "scores")
    assert call in error.value.hint


def test_npy_format_3(folder):
    with (folder / "three.npy").open("wb") as file:
        np.lib.format.write_array(file, np.array(SCORES), version=(3, 0))
    assert opened("three.npy", "labels.npy") == [SCORES, LABELS]


def test_scores_in_a_plain_sort_of_the_masks_names_are_refused(score, tmp_path):
    cv2 = pytest.importorskip("cv2")
    masks = np.random.default_rng(0).integers(3, size=(12, 4, 4), dtype=np.uint8)
    (folder := tmp_path / "masks").mkdir()
    for number, mask in enumerate(masks):
        cv2.imwrite(str(folder / f"{number}.png"), mask)
    scores = np.eye(3)[masks].transpose(0, 3, 1, 2)
    assert score(scores, folder)["results"][0]["accuracy"] == 1
    with pytest.raises(InputError, match="plain sort"):
        score(scores[sorted(range(12), key=str)], folder)


def test_fractional_labels_give_a_warning(score):
    (warning,) = score(SCORES, [2, 0.5, 0.99, 1])["warnings"]
    assert (warning["code"], "of 2 labels" in warning["message"]) == ("fractional-labels", True)


def test_stacked_batches_need_an_axis(score, lenet):
    scores, labels = (np.load(path)[:1000] for path in lenet)
    stacked = scores.reshape(100, 10, 10)
    with pytest.raises(InputError, match="look like stacked batches"):
        score(stacked, labels)
    (warning,) = score(stacked, labels, "--axis", 1)["warnings"]
    assert warning["code"] == "scores-look-batched"
    assert score(stacked, labels, "--axis", -1)["warnings"] == []
    assert score(stacked.transpose(0, 2, 1), labels)["warnings"] == []


def test_a_class_called_y_is_not_taken_for_the_labels():
    assert opened(table("x,y,z,label", "{a},{b},{c},{label}"), None) == [SCORES, LABELS]


def test_another_column_beside_numbered_classes_is_refused():
    with pytest.raises(InputError, match=r"column 4 .* is not headed like the classes"):
        opened(table("p0,p1,p2,entropy", "{a},{b},{c},4.5"), "labels.npy")


@pytest.mark.parametrize(
    ("header", "row", "heading"),
    [
        ("cat,dog,bird,loss", "{a},{b},{c},4.5", "loss"),
        ("background,target,clutter", "{a},{b},{c}", "target"),
        ("yes,no,unknown", "7,1{i},9", "no"),
    ],
)
def test_a_heading_that_may_or_may_not_be_a_class_is_refused(header, row, heading):
    with pytest.raises(InputError, match=f"`{heading}`. has a heading that may or may not"):
        opened(table(header, row), "labels.npy")


def test_labels_headed_y_beside_numbered_integer_scores():
    assert opened(table("y,p0,p1,p2", "{label},7,5,9"), None) == [[[7, 5, 9]] * 4, LABELS]


def test_binary_labels_are_no_third_class_and_a_certain_class_is_no_label(folder):
    (folder / "a.csv").write_text("0.25,0.75,1\n0.5,0.5,0\n" * 2)
    with pytest.raises(InputError, match="column 3 stands beside columns that add up to 1"):
        opened("a.csv", "labels.npy")
    (folder / "a.csv").write_text("0,0,1\n0.5,0.5,0\n" * 2)
    assert opened("a.csv", "labels.npy")[0] == [[0, 0, 1], [0.5, 0.5, 0]] * 2


def test_labels_beside_the_names_of_their_classes():
    both = table("class,label,p0,p1,p2", "cat,{label},{a},{b},{c}")
    assert opened(both, None) == [SCORES, LABELS]


def test_a_nets_input_is_not_taken_for_its_scores():
    np.savez("blobs.npz", data=np.ones((4, 3)), ip2=SCORES, label=LABELS)
    with pytest.raises(InputError, match="none is named `scores`"):
        opened("blobs.npz", None)
    assert opened("blobs.npz:ip2", None) == [SCORES, LABELS]
