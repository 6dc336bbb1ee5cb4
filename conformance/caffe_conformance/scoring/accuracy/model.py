"""The settings and the results of an evaluation."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from caffe_conformance.spec.contract import AccuracyResult, Array
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, TieRule
from caffe_conformance.spec.score_blocks import BLOCK_SIZE


@dataclass(frozen=True)
class Schedule:
    """How `caffe test` walks the set."""

    batch_size: int
    iterations: int | None = None  # None: the fewest that cover the set


@dataclass(frozen=True, kw_only=True)
class Settings:
    top_ks: tuple[int, ...] = (1,)
    axis: int = 1
    ignore_label: int | None = None
    per_class: bool = False
    dialect: str = DEFAULT_DIALECT
    schedule: Schedule | None = None
    block_size: int = BLOCK_SIZE  # how many scores are in memory at once


@dataclass(frozen=True, eq=False)
class BatchMean:
    """What `caffe test` prints for one Accuracy layer."""

    accuracy: float
    per_class: Array | None


@dataclass(frozen=True, eq=False)
class CaffeTest:
    batch_size: int
    iterations: int
    set_size: int  # along axis 0
    ignored_batches: int  # in which every label is ignored
    by_top_k: Mapping[int, BatchMean]


@dataclass(frozen=True, eq=False)
class Figure:
    """The whole set at one `top_k`."""

    top_k: int
    caffe: AccuracyResult  # the layer's tops, with the whole set as one batch
    hits: int
    tied: int  # samples that are a hit under one rule and a miss under another
    hits_by_rule: Mapping[TieRule, int]
    class_hits: Array | None


@dataclass(frozen=True)
class ScoreWarning:
    """A reason to doubt the figure. `code` is stable."""

    code: str
    message: str


class RenumberingKind(StrEnum):
    LABELS_FROM_1 = "labels-from-1"
    SCORES_FROM_1 = "scores-from-1"
    LABELS_SORTED_AS_TEXT = "labels-sorted-as-text"
    SCORES_SORTED_AS_TEXT = "scores-sorted-as-text"
    OTHER_ORDER = "other-order"


@dataclass(frozen=True)
class Renumbering:
    """Other numbers for the labels, under which the scores fit them. Hits are those at top-1."""

    kind: RenumberingKind
    classes: Mapping[int, int]  # by label, for those that change
    hits_as_given: int
    hits: int
    held_out_hits: int | None  # with each half of the set renumbered as the other half suggests
    is_exact: bool  # if not, `hits` may be too low


@dataclass(frozen=True, eq=False)
class Evaluation:
    settings: Settings
    rule: TieRule
    classes: int
    count: int
    ignored: int
    class_counts: Array | None
    figures: tuple[Figure, ...]
    caffe_test: CaffeTest | None
    warnings: tuple[ScoreWarning, ...]
    class_columns: tuple[str, ...] | None = None  # if the scores are a table
    joined_on: str | None = None
    renumbering: Renumbering | None = None
