"""The wording of the table by layer and of the deploy headline, which every format shares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import Runtime, Support
from caffe_conformance.harness.document.by_layer import named_settings, runtimes_of, support_rows
from caffe_conformance.harness.document.model import Document, SupportCell, SupportRow
from caffe_conformance.harness.document.tally import Column
from caffe_conformance.harness.render.wording import NOT_RUN
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.text import counted

LEGEND = (
    '"Some" means only with certain settings, or together with another setting. "Wrong rank" is '
    'Caffe\'s values with other axes of size 1, and "missing" is a blob that is not returned. '
    "A dash means that no case isolates the row."
)


@dataclass(frozen=True)
class LayerGroup:
    row: SupportRow
    settings: Sequence[SupportRow]


@dataclass(frozen=True)
class LayerTable:
    runtimes: Sequence[Runtime]
    groups: Sequence[LayerGroup]
    notice: str  # says what the table leaves out, if the report is too old to describe every case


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
    return LayerTable(runtimes, groups, notice if left_out else "")


def cell_text(cell: SupportCell | None) -> str:
    if cell is None:
        return NOT_RUN
    return f"some {cell.support}" if cell.partly else cell.support.value


def cell_note(row: SupportRow, runtime: Runtime) -> str:
    """For a setting, the values that fail. For a type, the settings behind its worst result."""
    cell = row.backends[runtime.name]
    if row.setting or not cell.when:
        return "; ".join(cell.when)
    causes = (
        " with ".join(f"`{name}`" if traits.is_field(name) else name for name in names)
        for fault in runtime.faults
        if (fault.type, fault.support) == (row.type, cell.support)
        for names in [dict.fromkeys(named_settings(fault))]
    )
    return ", ".join(dict.fromkeys(causes))


def is_right(row: SupportRow) -> bool:
    return all(cell.support is Support.RIGHT for cell in row.backends.values())


def names_a_cause(row: SupportRow) -> bool:
    """Whether a setting causes a failure, and does not just share that of its whole type."""
    return any(cell.when for cell in row.backends.values())


def split_counts(counts: Mapping[Support, int]) -> tuple[int, int, int]:
    """Equal, silently wrong, and refused, which takes in crashes and missing blobs."""
    equal = counts.get(Support.RIGHT, 0)
    wrong = counts.get(Support.WRONG, 0) + counts.get(Support.WRONG_RANK, 0)
    return equal, wrong, sum(counts.values()) - equal - wrong


def deploy_headline(column: Column) -> str:
    """`310 equal, 41 silently wrong (2 only in rank), 90 refused (3 crash), of 441 deploy cases`"""
    counts = column.deploy
    equal, wrong, refused = split_counts(counts)

    def among(words: dict[Support, str]) -> str:
        parts = [f"{counts[each]:,} {word}" for each, word in words.items() if each in counts]
        return f" ({', '.join(parts)})" if parts else ""

    return (
        f"{equal:,} equal, {wrong:,} silently wrong{among({Support.WRONG_RANK: 'only in rank'})}, "
        f"{refused:,} refused{among({Support.CRASHES: 'by a crash', Support.MISSING: 'missing'})}, "
        f"of {counted(equal + wrong + refused, 'deploy case')}"
    )
