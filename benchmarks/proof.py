"""`export` and `compare` as whole processes, beside the `forward` command on the same model."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import caffe_conformance as cc
from benchmarks.nets import SUPER_RESOLUTION, write_net
from benchmarks.tables import print_table
from benchmarks.timing import ProcessCost, Settings, Target, process_cost
from caffe_conformance.cli.output import Status, print_notice
from caffe_conformance.spec.extras import import_extra
from caffe_conformance.spec.limits import MIB

_EXPORT, _RIGHT, _WRONG = "export", "compare, right port", "compare, wrong port"
_WRONG_INT8 = "compare, wrong int8 port"
_MOST_TIMES_FORWARD = {_EXPORT: 5, _RIGHT: 4, _WRONG: 15, _WRONG_INT8: 15}
_LARGEST = "VGG-16"
_MOST_TIMES_THE_WEIGHTS = 3
_BUSY_PROCESSES, _MOST_TIMES_QUIET = 4, 1.3
_CALIBRATION_PICTURES = 8


@dataclass(frozen=True)
class _Model:
    title: str
    net: Path
    weights: Path

    def cost(self, command: str, *options: object, runs: int = 1, status: int = 0) -> ProcessCost:
        files = [self.net, "--weights", self.weights]
        program = [sys.executable, "-m", "caffe_conformance"]
        return process_cost([*program, command, *files, *options], runs, (status,))

    def export(self, port: Path, runs: int = 1) -> ProcessCost:
        return self.cost("export", "-o", port, "--runtime", "opencv5", runs=runs)

    def compare_wrong(self, port: Path, *options: object) -> ProcessCost:
        _transpose_a_kernel(port)
        return self.cost("compare", "--against", port, *options, status=Status.FINDINGS)


def measure(settings: Settings) -> list[Target]:
    targets, rows = [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for index, model in enumerate(_models(settings, folder)):
            print_notice(f"proving {model.title}")
            if not index:
                targets.append(_beside_busy_processes(model, folder))
            forward = model.cost("forward", runs=2)
            rows.append(_row(model, "forward", forward, forward))
            for job, cost in _costs(model, folder):
                rows.append(_row(model, job, cost, forward))
                targets += _targets(model, job, cost, forward)
    print_table(["", "seconds", "CPU s", "peak, MiB", "time / forward's", "CPU / forward's"], rows)
    return targets


def _models(settings: Settings, folder: Path) -> Iterator[_Model]:
    nets = (settings.recordings / "models").glob("*/deploy.prototxt") if settings.recordings else ()
    # OpenCV's own face detector goes first, since the first model is also timed on a busy machine.
    for net in sorted(nets, key=lambda each: (each.parent.name != "res10_ssd", each)):
        yield _Model(net.parent.name, net, net.with_name("weights.caffemodel"))
    for title in (SUPER_RESOLUTION, "ResNet-50", _LARGEST):
        yield _Model(title, *write_net(title, folder))


def _costs(model: _Model, folder: Path) -> Iterator[tuple[str, ProcessCost]]:
    port = folder / "port.onnx"
    yield _EXPORT, model.export(port)
    yield _RIGHT, model.cost("compare", "--against", port)
    yield _WRONG, model.compare_wrong(port)
    if model.title == SUPER_RESOLUTION:
        loaded, pictures = cc.Model(model.net, model.weights), folder / "pictures"
        first, *_ = _write_pictures(pictures, loaded.inputs["data"] or ())
        loaded.export(port, pictures, precision="int8")
        yield _WRONG_INT8, model.compare_wrong(port, "--input", first)


def _targets(model: _Model, job: str, cost: ProcessCost, forward: ProcessCost) -> Iterator[Target]:
    ratio = cost.wall_seconds / forward.wall_seconds
    yield Target(f"{model.title}: {job} / forward", ratio, _MOST_TIMES_FORWARD[job])
    if model.title == _LARGEST:
        ratio = cost.peak_bytes / model.weights.stat().st_size
        yield Target(
            f"{model.title}: peak memory of {job} / weights", ratio, _MOST_TIMES_THE_WEIGHTS
        )


def _row(model: _Model, job: str, cost: ProcessCost, forward: ProcessCost) -> list[str]:
    return [
        f"{model.title}: {job}",
        f"{cost.wall_seconds:.2f}",
        f"{cost.cpu_seconds:.2f}",
        f"{cost.peak_bytes / MIB:,.0f}",
        f"{cost.wall_seconds / forward.wall_seconds:.1f}",
        f"{cost.cpu_seconds / forward.cpu_seconds:.1f}",
    ]


def _beside_busy_processes(model: _Model, folder: Path) -> Target:
    quiet = model.export(folder / "port.onnx", runs=2)  # the first run also compiles the modules
    with _busy_machine():
        busy = model.export(folder / "port.onnx")
    what = f"{model.title}: export's CPU time beside {_BUSY_PROCESSES} busy processes / alone"
    return Target(what, busy.cpu_seconds / quiet.cpu_seconds, _MOST_TIMES_QUIET)


@contextmanager
def _busy_machine() -> Iterator[None]:
    with ExitStack() as running:
        for _ in range(_BUSY_PROCESSES):
            process = subprocess.Popen([sys.executable, "-c", "while True: pass"])
            running.callback(running.enter_context(process).kill)
        yield


def _transpose_a_kernel(path: Path) -> None:
    """A converter's usual mistake, in a convolution in the middle of the net."""
    onnx = import_extra("onnx", "editing an ONNX file")
    model = onnx.load(path)
    kernels = [
        x for x in model.graph.initializer if len(x.dims) == 4 and x.dims[2] == x.dims[3] > 1
    ]
    kernel = kernels[len(kernels) // 2]
    kernel.raw_data = onnx.numpy_helper.to_array(kernel).swapaxes(2, 3).tobytes()
    onnx.save(model, path)


def _write_pictures(folder: Path, shape: Sequence[int | None]) -> list[Path]:
    cv2, random = import_extra("cv2", "writing pictures"), np.random.default_rng(0)
    folder.mkdir()
    paths = [folder / f"{number}.png" for number in range(_CALIBRATION_PICTURES)]
    for path in paths:
        cv2.imwrite(str(path), random.integers(0, 256, [size or 1 for size in shape[2:]], np.uint8))
    return paths
