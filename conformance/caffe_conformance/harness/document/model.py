"""The report document. Every format renders from it; its docstrings go into the JSON Schema.

Readers ignore keys that they do not know, so a key with a default can be added within a format.
Numbers that came from a blob are text, because JSON has no NaN and no infinity.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from caffe_conformance.check.against.records import LayerUse, Support
from caffe_conformance.harness.library.case import Provenance
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.contract import Suite

FORMAT = 1

Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**63 - 1)]


class _Record(Struct, frozen=True, omit_defaults=True):
    pass


class Tool(_Record, frozen=True):
    """The program that ran the cases."""

    name: str
    version: str


class Library(_Record, frozen=True):
    """`version` is a digest of the bundled cases; `paths` is what `--cases` was given."""

    version: str
    paths: tuple[str, ...] = ()


class BackendRecord(_Record, frozen=True):
    """`spec` is what `--backend` was given; `dialects` are those that the backend claims.

    `input_layers` says that the cases' `input` fields were sent as Input layers. `allowances` are
    the words of `--precision` and `--squeeze`, if the backend was judged with them.
    """

    name: str
    spec: str
    version: str | None
    suites: tuple[Suite, ...]
    dialects: tuple[str, ...]
    input_layers: bool = False
    allowances: tuple[str, ...] = ()

    @property
    def runs_our_export(self) -> bool:
        return self.spec.startswith("export-")


class Total(_Record, frozen=True):
    """Sums of `results` for one backend and dialect. `clauses` holds [passed, scored] by clause.

    `deploy` counts the results of the cases in that profile.
    """

    backend: str
    dialect: str
    passed: Count
    scored: Count
    percent: float | None
    conformant: bool
    outcomes: dict[Outcome, Count]
    clauses: dict[str, tuple[Count, Count]]
    deploy: dict[Support, Count] = {}


class ClauseRecord(_Record, frozen=True):
    """A clause of the specification, as it was worded at the time of the run."""

    id: str
    number: str
    title: str
    text: str
    sources: tuple[str, ...] = ()


class ExpectationRecord(_Record, frozen=True):
    """What Caffe does. `text` summarises the values, or says why they are refused or undefined."""

    dialects: tuple[str, ...]
    kind: Literal["values", "rejection", "unspecified"]
    source: Provenance
    text: str


class ScoreRow(_Record, frozen=True):
    """One position's scores, for the listed `classes`. `tied` classes have the label's score."""

    position: Count
    label: str | None
    classes: tuple[Count, ...]
    scores: tuple[str, ...]
    label_class: Count | None = None
    tied: tuple[Count, ...] = ()
    ignored: bool = False


class ScoresExcerpt(_Record, frozen=True, tag_field="kind", tag="scores"):
    """An Accuracy input: its settings, and the positions where ports most often differ."""

    shape: tuple[Count, ...]
    label_shape: tuple[Count, ...]
    top_k: int
    axis: int
    ignore_label: int | None = None
    positions: Count = 0
    classes: Count = 0
    rows: tuple[ScoreRow, ...] = ()


class BlobExcerpt(_Record, frozen=True):
    """A blob's shape and its first values."""

    name: str
    shape: tuple[Count, ...]
    values: tuple[str, ...]


class NetExcerpt(_Record, frozen=True, tag_field="kind", tag="net"):
    """A net's text, from `first_line` of its `lines`, and what it was run with."""

    prototxt: str
    lines: Count
    settings: str
    first_line: Count = 1
    blobs: tuple[BlobExcerpt, ...] = ()


class CaseRecord(_Record, frozen=True):
    """`digest` changes with the input, an expectation or the tolerance.

    `input` is kept only for a case that some backend failed or does not support, and for a run's
    only case. `uses` describes the layers of a case that checks their values. `deploy` marks the
    cases of that profile.
    """

    id: str
    suite: Suite
    digest: str
    why: str
    clauses: tuple[str, ...]
    expect: tuple[ExpectationRecord, ...]
    tags: tuple[str, ...] = ()
    input: ScoresExcerpt | NetExcerpt | None = None
    uses: tuple[LayerUse, ...] = ()
    deploy: bool = False
    layer_types: tuple[str, ...] = ()

    @property
    def subject(self) -> str:
        return self.id.rpartition("/")[0] or self.suite

    def expectation(self, dialect: str) -> ExpectationRecord:
        return next(each for each in self.expect if dialect in each.dialects)


class Nearby(_Record, frozen=True):
    """The values around a difference, in row-major order from offset `start`."""

    start: Count
    expected: tuple[str, ...]
    actual: tuple[str, ...]
    first_difference: Count


class DifferingValue(_Record, frozen=True):
    """One element that is outside the case's tolerance."""

    index: tuple[Count, ...]
    expected: str
    actual: str


class Differing(_Record, frozen=True):
    """`count` of an array's `size` elements differ, and `first` are the first of them."""

    count: Count
    size: Count
    first: tuple[DifferingValue, ...]


class Difference(_Record, frozen=True):
    """One way in which an answer differs from Caffe's, at its first differing index.

    `only_rank` says that a blob has Caffe's values, with axes of size 1 added or dropped.
    `differing` is kept only in a run of one case.
    """

    field: str
    expected: str
    actual: str
    index: tuple[int, ...] | None = None
    nearby: Nearby | None = None
    only_rank: bool = False
    differing: Differing | None = None


class ResultRecord(_Record, frozen=True):
    """One case on one backend, judged as one dialect.

    `answer` summarises the values that the backend gave, if it gave any and did not pass.
    `known_failure` is the reason that a known-failures file gives. `suspects` are positions in the
    case's `uses`: the first layer whose top differs, and before it those whose tops were not seen.
    `layout` says how the rows differ, if the answer has Caffe's detections and no other fault.
    `strict` marks an unsupported result of a run with `--strict`.
    """

    case: str
    backend: str
    dialect: str
    outcome: Outcome
    answer: str | None = None
    message: str = ""
    differences: tuple[Difference, ...] = ()
    stderr_tail: str = ""
    known_failure: str | None = None
    suspects: tuple[Count, ...] = ()
    layout: str | None = None
    strict: bool = False


class LayerRecord(_Record, frozen=True):
    """One row of a layer table."""

    name: str
    type: str
    bottoms: tuple[str, ...]
    tops: tuple[str, ...]
    top_shapes: tuple[tuple[Count, ...], ...]


class PinnedNet(_Record, frozen=True):
    """The layer table that a case expects."""

    case: str
    memory_bytes: Count
    layers: tuple[LayerRecord, ...]


class SupportShare(_Record, frozen=True):
    """The cases of a cell that fail in one way.

    `when` describes the layers that fail, and `causes` names only the settings in it. Both are
    empty if the failure depends on no setting.
    """

    support: Support
    count: Count
    when: tuple[str, ...] = ()
    causes: tuple[str, ...] = ()


class SupportCell(_Record, frozen=True):
    """One backend's results for a layer type or setting. `support` is the most severe of them.

    `partly` says that the result holds only in some uses, which `when` describes. `cases` are the
    evidence. `failures` has every kind of failure, and `passed` counts the other cases. A case
    whose failure is traced to another layer or setting is in neither.
    """

    support: Support
    partly: bool = False
    when: tuple[str, ...] = ()
    cases: tuple[str, ...] = ()
    failures: tuple[SupportShare, ...] = ()
    passed: Count = 0


class SupportRow(_Record, frozen=True):
    """A layer type, or one of its settings. A backend is absent if no case isolates the row.

    `not_run` names the absent backends that were given none of the row's cases.
    """

    type: str
    setting: str | None
    backends: dict[str, SupportCell]
    not_run: tuple[str, ...] = ()


class Timing(_Record, frozen=True):
    """The only part of the document that a rerun changes."""

    seconds: float


class Document(Struct, frozen=True):
    """A caffe-conformance report.

    `partial_because` is empty only for a full run of the bundled library.
    `totals` and `layers` are for other programs: our own formats derive them from `results` again.
    """

    format: Literal[1]
    tool: Tool
    library: Library
    partial_because: tuple[str, ...]
    stale_known_failures: tuple[str, ...]
    backends: tuple[BackendRecord, ...]
    totals: tuple[Total, ...]
    clauses: tuple[ClauseRecord, ...]
    lenet: PinnedNet | None
    cases: tuple[CaseRecord, ...]
    results: tuple[ResultRecord, ...]
    timing: Timing | None = None
    layers: tuple[SupportRow, ...] = ()
