"""The peak memory of `compare` on a net whose weights dwarf everything else."""

import sys
import tempfile
from pathlib import Path

from benchmarks.nets import write_net
from benchmarks.tables import print_table
from benchmarks.timing import Settings, Target, process_cost
from caffe_conformance.spec.limits import MIB

_NET, _PORT = "VGG-16", "opencv"
_MOST_TIMES_THE_WEIGHTS = 3


def measure(_: Settings) -> list[Target]:
    with tempfile.TemporaryDirectory() as folder:
        net, weights = write_net(_NET, Path(folder))
        size = weights.stat().st_size
        command = ["compare", net, "--weights", weights, "--against", _PORT]
        cost = process_cost([sys.executable, "-m", "caffe_conformance", *command], runs=1)
    what = f"`compare` of {_NET} against `{_PORT}`"
    figures = [f"{cost.wall_seconds:.1f}", f"{size / MIB:,.0f}", f"{cost.peak_bytes / MIB:,.0f}"]
    print_table(["", "seconds", "weights, MiB", "largest process, MiB"], [[what, *figures]])
    return [
        Target(f"{what}: peak memory / weights", cost.peak_bytes / size, _MOST_TIMES_THE_WEIGHTS)
    ]
