"""Small data sets of every kind, and the real `caffe test` to run on them."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from caffe_conformance.files.schema import message_class
from caffe_conformance.spec.dialects import CAFFE_1_0

Datum, BlobProto = (message_class(name, CAFFE_1_0) for name in ("Datum", "BlobProto"))
LABELS = [3, 0, 4, 1, 1, 2, 0]


def pixels(seed, *shape):
    """RandomState's stream is frozen, so the recordings hold for every NumPy."""
    return np.random.RandomState(seed).randint(0, 256, shape).astype(np.uint8)


def datum(values, label):
    channels, height, width = values.shape
    held = {"data": values.tobytes()} if values.dtype == np.uint8 else {"float_data": values.flat}
    return Datum(channels=channels, height=height, width=width, label=label, **held)


def png(image):
    return pytest.importorskip("cv2").imencode(".png", image)[1].tobytes()


def write_database(path, records, backend="LMDB", keys=None):
    values = [each if isinstance(each, bytes) else each.SerializeToString() for each in records]
    pairs = zip(keys or (b"%08d" % index for index in range(len(values))), values, strict=True)
    if backend == "LMDB":
        lmdb = pytest.importorskip("lmdb")
        with lmdb.open(str(path), map_size=2**30, sync=False) as db, db.begin(write=True) as write:
            write.cursor().putmulti(pairs)
        return
    database = pytest.importorskip("plyvel").DB(str(path), create_if_missing=True)
    for key, value in pairs:
        database.put(key, value)
    database.close()


def write_hdf5(path, **arrays):
    with pytest.importorskip("h5py").File(path, "w") as file:
        file.update(arrays)


def write_mean(path, values, legacy=True):
    sizes = dict(zip(("num", "channels", "height", "width"), values.shape, strict=False))
    blob = BlobProto(data=values.flat, **(sizes if legacy else {"shape": {"dim": values.shape}}))
    Path(path).write_bytes(blob.SerializeToString())


def write_sets(folder):
    """Everything that the recorded cases read. Seven samples of 3 x 5 x 4, unless noted."""
    images = pixels(0, 7, 3, 5, 4)
    raw = list(map(datum, images, LABELS))
    sizes = [(5, 4), (7, 9), (4, 4), (6, 5), (9, 4), (5, 8), (4, 7)]
    mixed = [pixels(index, *size, 3) for index, size in enumerate(sizes)]

    def encoded(arrays):
        pairs = zip(arrays, LABELS, strict=True)
        return [Datum(data=png(array), encoded=True, label=label) for array, label in pairs]

    databases = {
        "raw": raw,
        "floats": list(map(datum, images / np.float32(7) - 11, LABELS)),
        "both": [Datum(channels=1, height=1, width=2, data=b"\x07\xff", float_data=[1.5, 2.5])],
        "mixed": [datum(each.transpose(2, 0, 1), 1) for each in mixed],
        "encoded": encoded(images.transpose(0, 2, 3, 1)),
        "encoded-mixed": encoded(mixed),
        "encoded-grey": encoded(images[:, 0]),
        "encoded-alpha": encoded(pixels(1, 7, 3, 2, 4)),
        "encoded-deep": encoded(images[:, 0].astype(np.uint16) * 201),
    }
    for name, records in databases.items():
        write_database(folder / name, records)
    write_database(folder / "keys", raw, keys=[b"%d" % n for n in (1, 2, 10, 11, 3, 20, 100)])
    write_database(folder / "leveldb", raw, "LEVELDB")
    write_mean(folder / "mean.binaryproto", pixels(2, 1, 3, 5, 4) / 3)
    write_mean(folder / "shaped.binaryproto", pixels(2, 1, 3, 5, 4) / 3, legacy=False)
    write_mean(folder / "three-axes.binaryproto", pixels(2, 3, 5, 4) / 3, legacy=False)
    write_mean(folder / "cropped.binaryproto", pixels(2, 1, 3, 2, 2) / 3)
    (folder / "images").mkdir()
    for index, image in enumerate(mixed):
        (folder / f"images/photo {index}.png").write_bytes(png(image))
    (folder / "images/5.png").write_bytes(png(images[0, 0]))
    lines = [f"photo {index}.png {label}" for index, label in enumerate(LABELS)]
    lists = {
        "list.txt": "\n".join(lines) + "\n",
        "windows.txt": "\r\n".join(lines) + "\r\n",
        "odd-labels.txt": "5.png 2.9\n5.png cat\n5.png\n5.png -3x",
        "blank.txt": "5.png 1\n\n5.png 2\n",
        "tabs.txt": "5.png\t1\n",
        "trailing.txt": "5.png 1 \n",
        "hdf5.txt": "b.h5\r\n\n a.h5  b.h5",
        "short.txt": "short.h5\n",
        "sequence.txt": "sequence.h5\n",
    }
    for name, text in lists.items():
        (folder / name).write_bytes(text.encode())
    write_hdf5(folder / "a.h5", data=images[:3, 0, :2] / 7, label=np.int64(LABELS[:3]))
    write_hdf5(folder / "b.h5", data=images[3:, 0, :2], label=np.float32(LABELS[3:]))
    write_hdf5(folder / "short.h5", data=images, label=np.float32(LABELS[:5]))
    continues = np.float32([[0, 0], [1, 1], [1, 1], [1, 0], [1, 1], [0, 1], [1, 1]])
    write_hdf5(folder / "sequence.h5", data=pixels(3, 7, 2, 3) / 99 - 1, label=continues)
    (folder / "empty.caffemodel").touch()


def caffe_tool(caffe_python, folder, name, *arguments):
    return subprocess.run(
        [Path(caffe_python).with_name(name), *map(str, arguments)],
        cwd=folder,
        env={"GLOG_logtostderr": "1", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        check=False,
    )


def caffe_test(caffe_python, folder, net, iterations, weights="empty.caffemodel"):
    """By output, the means as Caffe prints them; or the message with which it aborts."""
    flags = f"-model={net}", f"-weights={weights}", f"-iterations={iterations}"
    done = caffe_tool(caffe_python, folder, "caffe", "test", *flags)
    if done.returncode:
        return re.search(r"^F.*?\] (.*)", done.stderr, re.MULTILINE)[1].strip()
    printed = {}
    for name, value in re.findall(r"\] (\S+) = (\S+)", done.stderr.rpartition("] Loss: ")[2]):
        printed[name] = f"{printed.get(name, '')} {value}".strip()
    return printed


def as_printed(document):
    outputs = document["outputs"].items()
    return {name: " ".join(f"{mean:g}" for mean in means) for name, means in outputs}
