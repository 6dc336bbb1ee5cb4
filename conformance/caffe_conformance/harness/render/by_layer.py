"""The wording of the table by layer and of the deploy headline, which every format shares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import WHOLE_NET, Runtime, Support
from caffe_conformance.harness.document.by_layer import runtimes_of, support_rows
from caffe_conformance.harness.document.model import Document, SupportCell, SupportRow, SupportShare
from caffe_conformance.harness.document.tally import Column
from caffe_conformance.harness.render.wording import NOT_RUN
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.text import counted, listed

COUNTS = (
    '"In 2 of 9" counts cases, leaving out those that fail because of another layer or setting. '
    '"Wrong rank" is Caffe\'s values with other axes of size 1, and "missing" is a blob that is '
    "not returned."
)
LEGEND = f"{COUNTS} A dash means that all of the row's cases were left out."


@dataclass(frozen=True)
class LayerGroup:
    row: SupportRow
    settings: Sequence[SupportRow]


@dataclass(frozen=True)
class LayerTable:
    runtimes: Sequence[Runtime]
    groups: Sequence[LayerGroup]
    notice: str  # says what the table leaves out, if the report is too old to describe every case
    exported: Sequence[str]  # the runtimes that are given our ONNX export

    @property
    def about_exported(self) -> str:
        if not self.exported:
            return ""
        names = listed([f"`{name}`" for name in self.exported])
        return (
            f"For {names}, the net is first converted by `caffe-conformance export`, and the "
            "runtime runs that ONNX file. Any other backend is given the Caffe files themselves."
        )


def layer_table(document: Document) -> LayerTable:
    runtimes = runtimes_of(document)
    by_type = groupby(support_rows(document, runtimes), lambda row: row.type)
    groups = [LayerGroup(first, rest) for _, (first, *rest) in by_type]
    left_out = sum(
        case.suite is Suite.LAYERS
        and not case.uses
        and all(e.kind == "values" for e in case.expect)
        for case in document.cases
    )
    notice = (
        f"The table by layer leaves out {counted(left_out, 'case')} whose layers this report does "
        "not describe. A new run describes them."
    )
    exporting = {backend.name for backend in document.backends if backend.runs_our_export}
    exported = [runtime.name for runtime in runtimes if runtime.name in exporting]
    return LayerTable(runtimes, groups, notice if left_out else "", exported)


def type_name(kind: str) -> str:
    return "Whole net" if kind == WHOLE_NET else kind


def row_name(row: SupportRow) -> str:
    return traits.describe_setting(row.setting) if row.setting else type_name(row.type)


def absent_text(row: SupportRow, runtime: Runtime) -> str:
    return "not run" if runtime.name in row.not_run else NOT_RUN


def share_text(cell: SupportCell, share: SupportShare) -> str:
    """`refused` if every case is, and otherwise `refused in 19 of 20`."""
    total = cell.passed + sum(each.count for each in cell.failures)
    return f"{share.support} in {share.count} of {total}" if cell.partly else share.support.value


def share_note(row: SupportRow, share: SupportShare) -> str:
    """The condition. A type with several names only their settings, whose rows say the rest."""
    if row.setting or len(share.when) < 2:
        return "; ".join(share.when)
    return f"depends on {', '.join(share.causes)}"


def split_counts(counts: Mapping[Support, int]) -> tuple[int, int, int]:
    """Right, silently wrong, and refused, which takes in crashes and missing blobs."""
    right = counts.get(Support.RIGHT, 0)
    wrong = counts.get(Support.WRONG, 0) + counts.get(Support.WRONG_RANK, 0)
    return right, wrong, sum(counts.values()) - right - wrong


def deploy_headline(column: Column) -> str:
    """`310 right, 41 silently wrong (2 wrong rank), 90 refused (3 crashes), of 441 deploy cases`"""
    counts = column.deploy
    right, wrong, refused = split_counts(counts)

    def among(*kinds: Support) -> str:
        parts = [f"{counts[each]:,} {each}" for each in kinds if each in counts]
        return f" ({', '.join(parts)})" if parts else ""

    return (
        f"{right:,} right, {wrong:,} silently wrong{among(Support.WRONG_RANK)}, "
        f"{refused:,} refused{among(Support.CRASHES, Support.MISSING)}, "
        f"of {counted(right + wrong + refused, 'deploy case')}"
    )
