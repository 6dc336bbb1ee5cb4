"""The benchmarks' results as Markdown tables."""

from collections.abc import Iterable, Mapping, Sequence

from tabulate import tabulate

from benchmarks.timing import Target
from caffe_conformance.cli.output import emit


def print_targets(targets: Iterable[Target]) -> None:
    print_table(["ratio", "measured", "target", ""], map(_target_row, targets))


def _target_row(target: Target) -> list[str]:
    bound = f"{'at least' if target.is_floor else 'at most'} {target.bound:g}"
    return [target.what, f"{target.ratio:.2f}", bound, "met" if target.met else "missed"]


def print_times(columns: Sequence[str], rows: Mapping[str, Mapping[str, float]]) -> None:
    def cell(seconds: float | None) -> str:
        return "" if seconds is None else f"{float(f'{seconds * 1000:.3g}'):,g}"

    cells = [[name, *(cell(row.get(each)) for each in columns)] for name, row in rows.items()]
    print_table(["ms", *columns], cells)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    alignment = ["left", *["right"] * (len(headers) - 1)]
    emit(tabulate(rows, headers, "pipe", disable_numparse=True, colalign=alignment) + "\n\n")
