"""`make bench`: speed beside its limits and its peers, as Markdown. Not an installed command."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
from tabulate import tabulate

from benchmarks import accuracy, checker, forward
from benchmarks.timing import Disagreement, Target, hardware
from benchmarks.workloads import WORKLOADS
from caffe_conformance import api
from caffe_conformance.cli.output import Status, emit, print_error, print_notice
from caffe_conformance.harness.registry import load_backend
from caffe_conformance.spec.contract import Unavailable
from caffe_conformance.support.errors import InputError

_SECTIONS = ("accuracy", "forward", "check")
_OURS = ("read", "cython", "per-class", "ignore_label", "vectorized")
_DEEP_NET = "**/*deploy_inception-resnet-v2.prototxt"


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(_SECTIONS))
@click.option(
    "--net",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A prototxt for `check` and real Caffe to load.  "
    "[default: Inception-ResNet-v2, if it is under CAFFE_CONFORMANCE_RECORDINGS]",
)
@click.option(
    "--seconds",
    default=3.0,
    show_default=True,
    type=click.FloatRange(0, 600),
    help="How long to repeat each group of calls for.",
)
def command(sections: Sequence[str], net: Path | None, seconds: float) -> None:
    """Measure speed. A missed target is reported; only a wrong answer gives exit status 1."""
    sections = sections or _SECTIONS
    emit(f"{hardware()}.\n\n")
    # The forward pass goes before any peer is imported, so no other thread pool is about.
    targets = _forward(seconds) if "forward" in sections else []
    if "accuracy" in sections:
        targets += _accuracy(seconds)
    if "check" in sections:
        print_notice("timing check")
        _print_table(checker.HEADERS, checker.measure_checker(net or _recorded_net()))
    if targets:
        _print_table(["ratio", "measured", "target", ""], map(_target_row, targets))


def _accuracy(budget: float) -> list[Target]:
    kernel: Any = load_backend("cython")
    results = []
    for workload in WORKLOADS:
        print_notice(f"timing {workload.name}")
        results.append(accuracy.measure_accuracy(workload, api.accuracy, kernel, budget))
    emit(f"Kernel: {kernel.instruction_set}, up to {kernel.threads_for(sys.maxsize)} threads.\n\n")
    _print_times(_OURS, {each.workload.name: each.ours for each in results})
    _print_times(list(results[0].others), {each.workload.name: each.others for each in results})
    return [target for each in results for target in accuracy.targets_of(each)]


def _forward(budget: float) -> list[Target]:
    print_notice("timing ResNet-50")
    seconds = forward.measure_forward(api.forward, budget)
    _print_times(list(seconds), {"ResNet-50, batch 1": seconds})
    return list(forward.targets_of(seconds))


def _recorded_net() -> Path | None:
    folder = os.environ.get("CAFFE_CONFORMANCE_RECORDINGS")
    return next(Path(folder).glob(_DEEP_NET), None) if folder else None


def _target_row(target: Target) -> list[str]:
    bound = f"{'at least' if target.is_floor else 'at most'} {target.bound:g}"
    return [target.what, f"{target.ratio:.2f}", bound, "met" if target.met else "missed"]


def _print_times(columns: Sequence[str], rows: Mapping[str, Mapping[str, float]]) -> None:
    def cell(seconds: float | None) -> str:
        return "" if seconds is None else f"{float(f'{seconds * 1000:.3g}'):,g}"

    cells = [[name, *(cell(row.get(each)) for each in columns)] for name, row in rows.items()]
    _print_table(["ms", *columns], cells)


def _print_table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    alignment = ["left", *["right"] * (len(headers) - 1)]
    emit(tabulate(rows, headers, "pipe", disable_numparse=True, colalign=alignment) + "\n\n")


if __name__ == "__main__":
    try:
        command()
    except (Disagreement, InputError, Unavailable) as error:
        print_error(str(error))
        sys.exit(Status.FINDINGS if isinstance(error, Disagreement) else Status.NO_VERDICT)
