"""The one set of words for what a backend did with a case. Every format uses them."""

from dataclasses import dataclass

from caffe_conformance.check.against.records import Support
from caffe_conformance.harness.document.tally import Effect, Entry
from caffe_conformance.harness.results import Outcome


@dataclass(frozen=True)
class Term:
    word: str
    kind: str  # the group that a reader tells apart, which is a filter, a heading and a colour
    meaning: str


BY_SUPPORT = {
    support: Term(support.value, kind, meaning)
    for support, kind, meaning in (
        (Support.WRONG, "changed", "It answers with no error, and not as Caffe does."),
        (Support.WRONG_RANK, "changed", "It gives Caffe's values, with other axes of size 1."),
        (Support.CRASHES, "missing", "Its process dies or hangs."),
        (Support.REFUSED, "missing", "It stops with an error, or calls the case unsupported."),
        (Support.MISSING, "missing", "It does not return a blob that was asked for."),
        (Support.RIGHT, "pass", "It does what Caffe does."),
    )
}
_ON_BAD_INPUT = {
    Effect.ACCEPTS: Term("accepts bad input", "lenient", "It answers where Caffe refuses."),
    Effect.BREAKS_ON_INVALID: Term(
        "breaks on bad input", "lenient", "It crashes or errs where Caffe refuses cleanly."
    ),
}
NOT_SCORED = Term("not scored", "unspecified", "Caffe leaves the result undefined.")
TERMS = (*BY_SUPPORT.values(), *_ON_BAD_INPUT.values(), NOT_SCORED)


def term_of(entry: Entry) -> Term:
    if entry.result.outcome is Outcome.UNSPECIFIED:
        return NOT_SCORED
    if support := entry.support:
        return BY_SUPPORT[support]
    if (effect := entry.effect) is None:
        return BY_SUPPORT[Support.RIGHT]
    return _ON_BAD_INPUT.get(effect, BY_SUPPORT[Support.REFUSED])
