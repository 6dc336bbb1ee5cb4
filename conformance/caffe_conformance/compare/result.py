"""What a comparison found, and the rule by which it passes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from caffe_conformance.compare.cause import Cause
from caffe_conformance.compare.criteria import Criteria
from caffe_conformance.compare.exercise import Unexercised
from caffe_conformance.compare.verdicts import Row
from caffe_conformance.harness.backends.reply import Reply
from caffe_conformance.inference.model import LoadedNet


@dataclass(frozen=True, eq=False)
class Comparison:
    model: LoadedNet
    port: str
    criteria: Criteria  # with the precision that was used
    outputs: tuple[str, ...] = ()  # the blobs that the port owes
    tried: tuple[str, ...] = ()  # the inputs, in words. A difference is on the last of them.
    rows: tuple[Row, ...] = ()
    cause: Cause | None = None  # of the first divergence
    failure: Reply | None = None  # what came in place of blobs
    missing_outputs: tuple[str, ...] = ()
    unpaired_outputs: tuple[str, ...] = ()  # the port's
    unmatched: tuple[str, ...] = ()  # the port's blobs that have no counterpart in the net
    disproved: tuple[str, ...] = ()  # the port's tensors that only share a blob's name
    guessed: Mapping[str, str] = field(default_factory=dict)  # outputs paired without a name
    unexercised: Mapping[str, Unexercised] = field(default_factory=dict)  # by output
    blocked_by: tuple[str, ...] = ()  # why part of the net cannot be computed
    # An int8 port differs on seeded inputs, perhaps only because they leave its calibrated ranges.
    may_be_clipped: bool = False

    @property
    def compared(self) -> list[Row]:
        return [row for row in self.rows if row.difference]

    @property
    def agrees_where_tried(self) -> bool:
        """Every output of the net and of the port was paired, and nothing differs."""
        gaps = self.failure or self.missing_outputs or self.unpaired_outputs or self.blocked_by
        return bool(self.compared) and not gaps and not self._differs

    @property
    def ok(self) -> bool | None:
        """None when there is too little evidence, which is never a pass."""
        if self._differs and not self.may_be_clipped:
            return False
        return True if self.agrees_where_tried and not self.unexercised else None

    @property
    def _differs(self) -> bool:
        return any(row.verdict.differs for row in self.rows)
