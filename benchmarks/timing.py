"""Timing a call, a whole process, and a forward pass in real Caffe."""

import math
import os
import platform
import re
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.errors import InputError

_SHORTEST_SAMPLE = 0.002
_MOST_ROUNDS = 200
# Runs in Caffe's interpreter. Only the layers are timed: the net is built and fed beforehand.
_IN_CAFFE = """
import sys, timeit, numpy, caffe
net = caffe.Net("net.prototxt", caffe.TEST)
if len(sys.argv) > 2:
    net.copy_from(sys.argv[2])
for name in net.inputs:
    net.blobs[name].data[...] = numpy.load(name + ".npy")
timer = timeit.Timer(lambda: net._forward(0, len(net.layers) - 1))
first = timer.timeit(1)
calls = 1 + int(0.002 / first)
print(min(timer.repeat(max(2, min(50, int(2 / first))), calls)) / calls)
numpy.save("output.npy", net.blobs[sys.argv[1]].data)
"""
# A child starts with its parent's peak memory, so each job gets a small parent of its own.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Settings:
    seconds: float  # how long to repeat each group of calls for
    recordings: Path | None = None
    net: Path | None = None


@dataclass(frozen=True)
class ProcessCost:
    wall_seconds: float
    cpu_seconds: float
    peak_bytes: int


class Disagreement(Exception):
    """Two things that were timed gave different answers, so their times mean nothing."""


@dataclass(frozen=True)
class Target:
    """A ratio of two times from one run, and its bound."""

    what: str
    ratio: float
    bound: float
    is_floor: bool = False

    @property
    def met(self) -> bool:
        return self.ratio >= self.bound if self.is_floor else self.ratio <= self.bound


def best_seconds(calls: Mapping[str, Callable[[], object]], budget: float) -> dict[str, float]:
    """Each call's least time. They take turns, so that a busy spell slows them all alike."""
    timers = {name: timeit.Timer(call) for name, call in calls.items()}
    best = {name: timer.timeit(1) for name, timer in timers.items()}
    repeats = {name: math.ceil(_SHORTEST_SAMPLE / best[name]) for name in calls}
    one_round = sum(best[name] * repeats[name] for name in calls)
    for _ in range(min(_MOST_ROUNDS, int(budget / one_round))):
        for name, timer in timers.items():
            best[name] = min(best[name], timer.timeit(repeats[name]) / repeats[name])
    return best


def process_cost(
    command: Sequence[object], runs: int = 3, statuses: Container[int] = (0,)
) -> ProcessCost:
    """The least times and the greatest peak memory of several runs of a command."""
    return process_costs([command], runs, statuses)[0]


def process_costs(
    commands: Sequence[Sequence[object]], runs: int, statuses: Container[int] = (0,)
) -> list[ProcessCost]:
    """The commands take turns, so that a busy spell slows them all alike."""
    rounds = [[_one_run(command, statuses) for command in commands] for _ in range(runs)]
    return [
        ProcessCost(
            min(each.wall_seconds for each in costs),
            min(each.cpu_seconds for each in costs),
            max(each.peak_bytes for each in costs),
        )
        for costs in zip(*rounds, strict=True)
    ]


def _one_run(command: Sequence[object], statuses: Container[int]) -> ProcessCost:
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    # As in an ordinary installation, modules are compiled once and not at every start.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    # Nor does anything limit the thread pools.
    env = {name: value for name, value in env.items() if not name.endswith("_NUM_THREADS")}
    status, wall, cpu, peak = subprocess.check_output(launch, text=True, env=env).split()
    if int(status) not in statuses:
        raise InputError(f"`{' '.join(launch[3:])}` ended with status {status}")
    return ProcessCost(float(wall), float(cpu), int(peak) * _BYTES_PER_RSS_UNIT)


def time_in_caffe(
    prototxt: str, inputs: Blobs, output: str, weights: Path | None = None
) -> tuple[float, Array] | None:
    """The least time of a forward pass, and one blob; None unless CAFFE_PYTHON is set."""
    python = os.environ.get("CAFFE_PYTHON")
    if not python:
        return None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "net.prototxt").write_text(prototxt)
        for blob, array in inputs.items():
            np.save(folder / f"{blob}.npy", array)
        program = Path(python).absolute() if os.sep in python else python
        command = [str(program), "-c", _IN_CAFFE, output, *([str(weights)] if weights else [])]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            raise InputError(f"real Caffe failed: {done.stderr[-500:]}")
        return float(done.stdout), np.load(folder / "output.npy")


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}, Python {platform.python_version()}, NumPy {np.__version__}"
    )
