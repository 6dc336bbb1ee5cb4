"""`test` on LeNet and MNIST beside the real `caffe test`, its memory, and JPEG decoding."""

import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.tables import print_table
from benchmarks.timing import Disagreement, Settings, Target, process_cost, process_costs
from caffe_conformance.cli.output import emit
from caffe_conformance.files.data.images import read_image
from caffe_conformance.scoring.predictions.opening import open_saved
from caffe_conformance.spec.extras import import_extra
from caffe_conformance.spec.limits import MIB

_EXPECTED = "accuracy = 0.9668\nloss = 0.115528\n"
_HEADER_BYTES = {"images-idx3": 16, "labels-idx1": 8}
_SAMPLES, _ITERATIONS = 10_000, 100
_RUNS = 9
_PORTRAIT_MEAN = (104, 177, 123)
_JPEG_NET = """layer { type: "ImageData" top: "data" top: "label"
  image_data_param { source: "list.txt" is_color: %d } }"""


def measure(settings: Settings) -> list[Target]:
    python = os.environ.get("CAFFE_PYTHON")
    if not (python and settings.recordings):
        emit("`test` is not measured: it needs CAFFE_PYTHON and the recordings.\n\n")
        return []
    tools, lenet = Path(python).absolute().parent, settings.recordings / "lenet"
    weights = lenet / "lenet.caffemodel"
    with tempfile.TemporaryDirectory() as folder:
        _print_jpeg_differences(tools, settings.recordings, Path(folder))
        net, larger = (_net(tools, lenet, Path(folder), copies) for copies in (1, 10))
        ours = [sys.executable, "-m", "caffe_conformance", "test", "--weights", str(weights)]
        printed = subprocess.check_output([*ours, str(net)], text=True)
        if not printed.startswith(_EXPECTED):
            raise Disagreement(f"`test` printed {printed!r} for LeNet")
        flags = [f"-model={net}", f"-weights={weights}", f"-iterations={_ITERATIONS}"]
        commands = [[tools / "caffe", "test", *flags], [*ours, net, "--iterations", _ITERATIONS]]
        real, own = process_costs(commands, _RUNS)
        tenfold = process_cost([*ours, larger], runs=1)
    costs = {"caffe test": real, "test": own, "test, ten times the set": tenfold}
    print_table(
        ["LeNet on 10,000 digits, whole process", "seconds", "CPU seconds", "peak MiB"],
        (
            [name, f"{c.wall_seconds:.2f}", f"{c.cpu_seconds:.2f}", f"{c.peak_bytes / MIB:.0f}"]
            for name, c in costs.items()
        ),
    )
    return [
        Target("`test` / `caffe test`, LeNet", own.wall_seconds / real.wall_seconds, 0.8),
        Target("`test`'s memory at ten times the set", tenfold.peak_bytes / own.peak_bytes, 1.1),
    ]


def _print_jpeg_differences(tools: Path, recordings: Path, folder: Path) -> None:
    """One photograph, saved as JPEG in several ways and decoded by real Caffe and by us."""
    cv2, rows = import_extra("cv2", "measuring JPEG decoders"), list[list[str]]()
    with np.load(recordings / "models/res10_ssd/expected.npz") as recorded:
        photo = (recorded["input:data"][0].transpose(1, 2, 0) + _PORTRAIT_MEAN).astype(np.uint8)
    (folder / "list.txt").write_text("photo.jpg 0\n")
    (folder / "empty").touch()
    for sampling, colour in (("420", True), ("444", True), ("420", False)):
        factor = getattr(cv2, f"IMWRITE_JPEG_SAMPLING_FACTOR_{sampling}")
        flags = [cv2.IMWRITE_JPEG_QUALITY, 90, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, factor]
        (folder / "photo.jpg").write_bytes(cv2.imencode(".jpg", photo, flags)[1].tobytes())
        (folder / "jpeg.prototxt").write_text(_JPEG_NET % colour)
        name = f"{':'.join(sampling)}, read {'in colour' if colour else 'as grey'}"
        arguments = ["empty", "jpeg.prototxt", "data", f"jpeg-{len(rows)}", "1", "lmdb"]
        extract = [str(tools / "extract_features"), *arguments]
        subprocess.run(extract, cwd=folder, check=True, capture_output=True)
        theirs = open_saved(str(folder / arguments[3]), "scores").array[0]
        error = abs(read_image(folder / "photo.jpg", colour=colour).transpose(2, 0, 1) - theirs)
        rows.append([name, f"{(error > 0).mean():.0%}", f"{error.mean():.2f}", f"{error.max():g}"])
    print_table([f"JPEG, OpenCV {cv2.__version__}", "values that differ", "mean", "most"], rows)


def _net(tools: Path, lenet: Path, folder: Path, copies: int) -> Path:
    """LeNet's prototxt, reading an LMDB in which Caffe's own tool has stored the test digits."""
    for name, header in _HEADER_BYTES.items():
        data = gzip.decompress((lenet / f"t10k-{name}-ubyte.gz").read_bytes())
        count = (copies * _SAMPLES).to_bytes(4)
        (folder / name).write_bytes(data[:4] + count + data[8:header] + data[header:] * copies)
    database, net = folder / f"lmdb-{copies}", folder / f"lenet-{copies}.prototxt"
    files = [folder / name for name in _HEADER_BYTES]
    convert = [tools / "convert_mnist_data", *files, database, "--backend=lmdb"]
    subprocess.run(list(map(str, convert)), check=True, capture_output=True)
    text = (lenet / "lenet_train_test.prototxt").read_text()
    net.write_text(text.replace("examples/mnist/mnist_test_lmdb", database.as_posix()))
    return net
