"""`test` on a deploy net with a folder of pictures: its time and memory at ten times the set."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.tables import print_table
from benchmarks.timing import Settings, Target, process_costs
from caffe_conformance.spec.limits import MIB

_FACES = Path(__file__).parents[1] / "examples/faces"
_COUNTS = (1, 400, 4_000)  # one picture shows what starting costs
_RUNS = 2


def measure(_settings: Settings) -> list[Target]:
    test = [sys.executable, "-m", "caffe_conformance", "test", _FACES / "deploy.prototxt"]
    test += ["--weights", _FACES / "faces.caffemodel", "--mean", "128", "--dialect", "ssd"]
    with tempfile.TemporaryDirectory() as temporary:
        folders = [Path(temporary, str(count)) for count in _COUNTS]
        for folder in folders:
            draw = [sys.executable, _FACES / "make_pictures.py", folder, folder.name]
            subprocess.run(list(map(str, draw)), check=True)
        costs = process_costs([[*test, "--source", folder] for folder in folders], _RUNS)
    print_table(
        ["pictures for the example detector", "seconds", "CPU seconds", "peak MiB"],
        (
            [f"{n:,}", f"{c.wall_seconds:.2f}", f"{c.cpu_seconds:.2f}", f"{c.peak_bytes / MIB:.0f}"]
            for n, c in zip(_COUNTS, costs, strict=True)
        ),
    )
    start, small, large = costs
    growth = (large.cpu_seconds - start.cpu_seconds) / (small.cpu_seconds - start.cpu_seconds)
    return [
        Target("`test`'s CPU time after starting, at ten times the pictures", growth, 11),
        Target(
            "`test`'s memory at ten times the pictures", large.peak_bytes / small.peak_bytes, 1.1
        ),
    ]
