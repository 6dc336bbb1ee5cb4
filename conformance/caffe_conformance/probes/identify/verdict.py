"""Asking the questions, and setting the answers beside each dialect's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from caffe_conformance.harness.backends.session import Session
from caffe_conformance.probes.identify.accuracy import QUESTIONS
from caffe_conformance.probes.identify.extensions import has_extension
from caffe_conformance.probes.identify.nets import net_questions
from caffe_conformance.probes.identify.question import REFUSED, Question, Reading
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS, Dialect, dialect_named
from caffe_conformance.spec.extensions import EXTENSIONS

INCONSISTENT = "inconsistent"
UNDETERMINED = "untold"
_UNSUPPORTED = "unsupported"
_FAILURES = {
    "rejected": "refuses",
    _UNSUPPORTED: "does not support",
    "error": "raises an error on",
    "crash": "crashes on",
    "timeout": "hangs on",
}


@dataclass(frozen=True)
class ProbeAnswer:
    probe: str
    status: str  # the reply's
    reading: Reading | None  # None when the reply shows nothing about the question
    message: str


@dataclass(frozen=True)
class Trait:
    question: str
    subject: str
    rule: str  # a rule's id, `inconsistent`, or `untold` when too few probes were answered
    description: str
    observations: tuple[ProbeAnswer, ...]


@dataclass(frozen=True)
class DifferingAnswer:
    question: str
    subject: str
    backend: str
    dialect: str


@dataclass(frozen=True)
class Likeness:
    dialect: str
    differences: tuple[DifferingAnswer, ...]


@dataclass(frozen=True)
class Identity:
    backend: str
    version: str | None
    asked_as: str  # the dialect that the requests named
    traits: tuple[Trait, ...]
    matches: tuple[str, ...]  # several when no probe that the backend answers tells them apart
    nearest: tuple[str, ...]  # empty when the backend showed no rule at all
    dialects: tuple[Likeness, ...]
    extensions: tuple[str, ...] = ()  # the forks whose layers the backend loads


def identify(session: Session, dialect: str | None = None) -> Identity:
    """Describe a backend, asking as `dialect` or else as its first claimed base dialect."""
    info = session.info
    asked_as = dialect or next(
        (base for name in info.dialects if (base := name.partition("+")[0]) in DIALECTS),
        DEFAULT_DIALECT,
    )
    questions = _questions_for(info.suites)
    traits = tuple(
        _trait(question, _observe(session, question, asked_as)) for question in questions
    )
    likenesses = tuple(_likeness(known, questions, traits) for known in DIALECTS.values())
    fewest = min(len(likeness.differences) for likeness in likenesses)
    nearest = tuple(each.dialect for each in likenesses if len(each.differences) == fewest)
    if all(trait.rule == UNDETERMINED for trait in traits):
        nearest = ()
    matches = () if fewest else nearest
    base = dialect_named(asked_as).base_name
    extensions = tuple(name for name in EXTENSIONS if has_extension(session, base, name))
    return Identity(
        info.name, info.version, asked_as, traits, matches, nearest, likenesses, extensions
    )


def _questions_for(suites: Sequence[Suite]) -> tuple[Question, ...]:
    ranking = QUESTIONS if Suite.ACCURACY in suites else ()
    for suite in (Suite.NETS, Suite.LAYERS):
        if suite in suites:
            return (*ranking, *net_questions(suite))
    return ranking


def _observe(session: Session, question: Question, dialect: str) -> tuple[ProbeAnswer, ...]:
    refusal_tells = any(REFUSED in rule.readings for rule in question.rules)
    observations = []
    for probe in question.probes:
        reply = session.ask(replace(probe.request, dialect=dialect))
        status = str(reply.status)
        reading = REFUSED if status == "rejected" and refusal_tells else None
        if reply.answer is not None:
            reading = probe.read(reply.answer)
        observations.append(ProbeAnswer(probe.label, status, reading, reply.message))
    return tuple(observations)


def _trait(question: Question, observations: tuple[ProbeAnswer, ...]) -> Trait:
    readings = [each.reading for each in observations]
    fitting = [
        rule
        for rule in question.rules
        if all(seen in (None, due) for seen, due in zip(readings, rule.readings, strict=True))
    ]
    if all(reading is None for reading in readings):
        rule, words = UNDETERMINED, []
    elif len(fitting) == 1:
        rule, words = str(fitting[0].id), [fitting[0].words]
    elif fitting:
        rule, words = UNDETERMINED, ["cannot be told"]
    else:
        rule = INCONSISTENT
        words = ["no consistent rule" if len(readings) > 1 else f"gives {readings[0]}"]
    # Unsupported probes are mentioned only if they leave the rule unknown.
    shown = [each for each in observations if rule == UNDETERMINED or each.status != _UNSUPPORTED]
    description = "; ".join([*words, *_failures(shown, len(observations))])
    return Trait(question.id, question.subject, rule, description, observations)


def _failures(observations: Sequence[ProbeAnswer], total: int) -> list[str]:
    """Such as `refuses 2 of 12 probes`, for each way in which probes went unanswered."""
    statuses = [each.status for each in observations if each.reading is None]
    return [
        f"the backend {verb} " + ("it" if times == total else f"{times} of {total} probes")
        for status, verb in _FAILURES.items()
        if (times := statuses.count(status))
    ]


def _likeness(dialect: Dialect, questions: Sequence[Question], traits: Sequence[Trait]) -> Likeness:
    differences = []
    for question, trait in zip(questions, traits, strict=True):
        due = question.rule_of(dialect)
        # An unsupported probe contradicts no rule. Any other failure counts as a difference.
        failed = any(
            each.reading is None and each.status != _UNSUPPORTED for each in trait.observations
        )
        if due is not None and (failed or trait.rule not in (due, UNDETERMINED)):
            words = next(rule.words for rule in question.rules if rule.id == due)
            differences.append(
                DifferingAnswer(question.id, question.subject, trait.description, words)
            )
    return Likeness(dialect.name, tuple(differences))
