"""`test` on LeNet and MNIST beside the real `caffe test`, and its memory at ten times the set."""

import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.tables import print_table
from benchmarks.timing import Disagreement, Settings, Target, process_cost
from caffe_conformance.cli.output import emit
from caffe_conformance.support.limits import MIB

_EXPECTED = "accuracy = 0.9668\nloss = 0.115528\n"
_HEADER_BYTES = {"images-idx3": 16, "labels-idx1": 8}
_SAMPLES, _ITERATIONS = 10_000, 100


def measure(settings: Settings) -> list[Target]:
    python = os.environ.get("CAFFE_PYTHON")
    if not (python and settings.recordings):
        emit("`test` is not measured: it needs CAFFE_PYTHON and the recordings.\n\n")
        return []
    tools, lenet = Path(python).absolute().parent, settings.recordings / "lenet"
    weights = lenet / "lenet.caffemodel"
    with tempfile.TemporaryDirectory() as folder:
        net, larger = (_net(tools, lenet, Path(folder), copies) for copies in (1, 10))
        ours = [sys.executable, "-m", "caffe_conformance", "test", "--weights", str(weights)]
        printed = subprocess.check_output([*ours, str(net)], text=True)
        if not printed.startswith(_EXPECTED):
            raise Disagreement(f"`test` printed {printed!r} for LeNet")
        flags = [f"-model={net}", f"-weights={weights}", f"-iterations={_ITERATIONS}"]
        costs = {
            "caffe test": process_cost([tools / "caffe", "test", *flags]),
            "test": process_cost([*ours, net, "--iterations", _ITERATIONS]),
            "test, ten times the set": process_cost([*ours, larger], runs=1),
        }
    print_table(
        ["LeNet on 10,000 digits, whole process", "seconds", "CPU seconds", "peak MiB"],
        (
            [name, f"{c.wall_seconds:.2f}", f"{c.cpu_seconds:.2f}", f"{c.peak_bytes / MIB:.0f}"]
            for name, c in costs.items()
        ),
    )
    real, own, tenfold = costs.values()
    return [
        Target("`test` / `caffe test`, LeNet", own.wall_seconds / real.wall_seconds, 0.8),
        Target("`test`'s memory at ten times the set", tenfold.peak_bytes / own.peak_bytes, 1.1),
    ]


def _net(tools: Path, lenet: Path, folder: Path, copies: int) -> Path:
    """LeNet's prototxt, reading an LMDB in which Caffe's own tool has stored the test digits."""
    for name, header in _HEADER_BYTES.items():
        data = gzip.decompress((lenet / f"t10k-{name}-ubyte.gz").read_bytes())
        count = (copies * _SAMPLES).to_bytes(4)
        (folder / name).write_bytes(data[:4] + count + data[8:header] + data[header:] * copies)
    database, net = folder / f"lmdb-{copies}", folder / f"lenet-{copies}.prototxt"
    files = [folder / name for name in _HEADER_BYTES]
    convert = [tools / "convert_mnist_data", *files, database, "--backend=lmdb"]
    subprocess.run(convert, check=True, capture_output=True)
    text = (lenet / "lenet_train_test.prototxt").read_text()
    net.write_text(text.replace("examples/mnist/mnist_test_lmdb", database.as_posix()))
    return net
