"""Scores and labels as users save them."""

import io
import os
import pickle
import tracemalloc
import zipfile
from functools import partial

import numpy as np
import pytest

from caffe_conformance import InputError
from caffe_conformance.scoring.predictions.opening import open_saved

SCORES = np.arange(12, dtype=np.float32).reshape(4, 3)
open_scores, open_labels = (partial(open_saved, role=role) for role in ("scores", "labels"))


def saved(save, *arrays, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


@pytest.fixture
def file(tmp_path):
    def write(data, name="file"):
        (tmp_path / name).write_bytes(data)
        return str(tmp_path / name)

    return write


@pytest.mark.parametrize("save", [np.save, np.savez, np.savez_compressed])
@pytest.mark.parametrize("stored", [SCORES, np.asfortranarray(SCORES), SCORES.astype(">f2")])
def test_every_container_and_storage(file, save, stored):
    array = open_scores(file(saved(save, stored))).array
    assert (array.dtype, array.tolist()) == (stored.dtype, SCORES.tolist())


def test_arrays_in_an_archive_are_chosen_by_role_or_by_name(file, score):
    path = file(saved(np.savez, labels=[2, 2, 2, 0], scores=SCORES, other=-SCORES), "run.npz")
    assert score(path, path)["results"][0]["hits"] == 3
    assert score(f"{path}:other", path)["results"][0]["hits"] == 1
    with pytest.raises(InputError, match="did you mean `other`"):
        open_scores(f"{path}:ohter")
    with pytest.raises(InputError, match=r"several arrays \(a, b\)"):
        open_scores(file(saved(np.savez, a=SCORES, b=SCORES)))


@pytest.mark.parametrize("data", [saved(np.save, np.array([4, 5])), b"4\n5\n"])
def test_a_pipe(data):
    reader, writer = os.pipe()
    os.write(writer, data)
    os.close(writer)
    assert open_labels(f"/dev/fd/{reader}").array.tolist() == [4, 5]
    os.close(reader)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (saved(np.save, np.array([{}])), "pickled"),
        (saved(np.savez, np.array([{}])), "pickled"),
        (pickle.dumps(SCORES), "pickle, which is never loaded"),
        (saved(np.save, SCORES.astype(complex)), "not real numbers"),
        (saved(np.save, SCORES)[:-1], "cut short"),
        (saved(np.savez, SCORES)[:-30], "not a readable .npz file"),
        (b"", "empty"),
    ],
)
def test_unusable_scores(file, data, message):
    with pytest.raises(InputError, match=message):
        open_scores(file(data))


@pytest.mark.parametrize("save", [np.save, np.savez, np.savez_compressed])
def test_a_large_array_is_not_held_in_memory(file, save):
    path = file(saved(save, np.ones(20 * 2**20, np.int8)))
    tracemalloc.start()
    total = open_scores(path).array.sum()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (total, peak < 6 * 2**20) == (20 * 2**20, True)


@pytest.mark.parametrize("save", [np.save, np.savez, np.savez_compressed])
def test_damage_is_refused_or_leaves_the_values_alone(file, save):
    data = saved(save, SCORES)
    # A bare .npy has no checksum, so only damage to its header can be noticed.
    places = range(len(data) - SCORES.nbytes * (save is np.save))
    refused = 0
    for place in places:
        damaged = data[:place] + bytes([b"\x00\xff("[place % 3]]) + data[place + 1 :]
        try:
            array = open_scores(file(damaged, str(place))).array
        except InputError:
            refused += 1
        else:
            assert array.tolist() == SCORES.tolist()
    assert len(places) / 2 < refused < len(places)


def test_an_archive_that_cannot_be_unpacked_is_refused_at_once(tmp_path):
    header = {"descr": "<f4", "fortran_order": False, "shape": (2**50, 10)}
    with zipfile.ZipFile(tmp_path / "huge.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("x.npy", saved(np.lib.format.write_array_header_1_0, header))
    with pytest.raises(InputError, match="more than is free"):
        open_scores(str(tmp_path / "huge.npz"))


@pytest.mark.parametrize(
    "text",
    [
        b"3\n0\n12",
        b"\xef\xbb\xbf3\r\n0\r\n12\r\n\r\n",
        b"3\r0\r12\r",
        b"\n 3 \n\n\t0\n12\n",
        b"3.000000000000000000e+00\n0.0\n1.2e1\n",
        b"val/a.JPEG 3\nmy photos/b 2.png\t0\ncaf\xe9.jpg  12\n",
        b"0001 3\n0002 0\n0003 12\n",
        b"path label\na.jpg 3\nb.jpg 0\nc.jpg 12\n",
        b'a b.jpg,3\nb.jpg,0\n"c,d.jpg",12\n',
        b"a,b.jpg 3\nb.jpg 0\nc.jpg 12\n",
        b"Labels, 2024\n\nTrue label;file;predicted\n3,0;a;1\n0;b;1\n12,0;c;1\n;;\n",
        b",0\n0,3\n1,0\n2,12\n",
        b"3,a.jpg\n0,b.jpg\n12,c.jpg\n",
        b"3,,\n0,,\n12,,\n",
        b"a,3\nb,0\nc,12\nTotal,15\n",
    ],
)
def test_label_lists(file, text):
    assert open_labels(file(text)).array.tolist() == [3, 0, 12]


def test_a_long_label_list(file):
    labels = list(range(70_000))
    assert open_labels(file("\n".join(map(str, labels)).encode())).array.tolist() == labels


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (b"a.jpg 1\n\nb.jpg cat\n", 3, "numeric label"),
        (b"3,0\n3,0\n1,0\n", 1, "decimal commas"),
        (b"a.jpg,n/a\nb.jpg,1\nc.jpg,1\n", 1, "numeric label"),
        (b"label\nn/a\n1\n2\n", 2, "numeric label"),
        (b"1_2\n", None, "no labels that are numbers"),
        (b"0 0 1\n", 1, "one-hot"),
        (b"0001 1\n0002\n", 2, "has 1 cell"),
        (b"1" * 2**17, 1, "limit"),
        ("1\n2\n".encode("utf-16"), None, "UTF-8"),
        (b"\n", None, "no labels"),
    ],
    ids=range(10),
)
def test_unusable_label_lists(file, text, line, message):
    with pytest.raises(InputError, match=message) as error:
        open_labels(file(text))
    assert error.value.line == line


@pytest.mark.parametrize(("text", "line"), [(b"0\n1\n7\n2\n", 3), (b"0\n\n1\n7\n2\n", 4)])
def test_a_bad_label_gets_its_line(file, score, text, line):
    with pytest.raises(InputError, match="position 2 is 7,") as error:
        score(SCORES, file(text))
    assert error.value.line == line
