"""The time-boxed search: find a disagreement, shrink it, and then look for other causes."""

import hashlib
import pickle
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample

from caffe_conformance.harness.backends.session import Session
from caffe_conformance.probes.fuzz.accuracy import ACCURACY
from caffe_conformance.probes.fuzz.disagreement import Disagreement, Uncompared, compare
from caffe_conformance.probes.fuzz.known import KnownCauses
from caffe_conformance.probes.fuzz.nets.generate import FORWARD, SHAPES, deploy_nets, only_layers
from caffe_conformance.probes.fuzz.trial import FuzzTrial, Generator
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import Dialect

GENERATORS = {Suite.ACCURACY: ACCURACY, Suite.NETS: SHAPES, Suite.LAYERS: FORWARD}
# The rest of the time is kept for shrinking what was found last.
_SHARE_FOR_SEARCHING = 0.9
_SETTINGS = hypothesis.settings(
    # After its tenth example Hypothesis mostly varies earlier examples, which covers less.
    max_examples=10,
    database=None,
    deadline=None,
    derandomize=False,
    phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
    verbosity=hypothesis.Verbosity.quiet,
)


@dataclass(frozen=True)
class Budget:
    seconds: float
    examples: int | None = None  # a bound that does not depend on the machine's speed


@dataclass(frozen=True, eq=False)
class FuzzFinding:
    trial: FuzzTrial
    disagreement: Disagreement
    shrunk: bool = False  # False if time ran out first

    def explains(self, other: "FuzzFinding") -> bool:
        """Whether `other` fails in the same way, and has every feature of this finding.

        Crashes with the same last words are one abort, whatever input leads to it.
        """
        own, theirs = self.disagreement, other.disagreement
        if own.last_words and own.last_words == theirs.last_words:
            return True
        return own.kind is theirs.kind and set(self.trial.features) <= set(other.trial.features)


@dataclass(frozen=True, eq=False)
class Campaign:
    suite: Suite
    compared: int  # distinct requests, those tried in shrinking included
    unsupported: int
    without_expectation: int
    seconds: float
    findings: tuple[FuzzFinding, ...]
    interrupted: bool
    known: int = 0


class _OutOfBudget(BaseException):
    """Not an Exception, which Hypothesis would take for a failure and go on to shrink."""


class _Search:
    def __init__(
        self,
        backend: Session,
        oracle: Session,
        budget: Budget,
        tick: Callable[[int], object],
        known: KnownCauses | None,
    ) -> None:
        self._known = known
        self._sides = backend, oracle
        self._budget = budget
        self._tick, self._ticked = tick, 0
        self._started = time.monotonic()
        # A request is asked once, which also keeps an erratic backend from derailing the shrinker.
        self._verdicts: dict[bytes, Disagreement | Uncompared | None] = {}
        self._shrinking: FuzzFinding | None = None
        self.findings: list[FuzzFinding] = []

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def tally(self) -> Counter[Uncompared | None]:
        """Under None, the requests that were compared."""
        return Counter(v if isinstance(v, Uncompared) else None for v in self._verdicts.values())

    def round(self, trials: st.SearchStrategy[FuzzTrial], seeds: random.Random) -> None:
        try:
            with suppress(NoSuchExample):
                smallest = hypothesis.find(trials, self._fails, settings=_SETTINGS, random=seeds)
                assert self._shrinking is not None
                self._shrinking = replace(self._shrinking, trial=smallest, shrunk=True)
        finally:
            if found := self._shrinking:
                self.findings = [*(old for old in self.findings if not found.explains(old)), found]
            self._shrinking = None

    def _fails(self, trial: FuzzTrial) -> bool:
        self._spend()
        key = hashlib.sha256(pickle.dumps(trial.request)).digest()
        if key not in self._verdicts:
            self._verdicts[key] = self._verdict(trial)
        verdict = self._verdicts[key]
        if not isinstance(verdict, Disagreement):
            return False
        if self._shrinking and verdict.kind is not self._shrinking.disagreement.kind:
            return False
        finding = FuzzFinding(trial, verdict)
        if any(known.explains(finding) for known in self.findings):
            return False
        self._shrinking = finding
        return True

    def _verdict(self, trial: FuzzTrial) -> Disagreement | Uncompared | None:
        found = compare(trial.request, *self._sides)
        if isinstance(found, Disagreement) and self._known:
            return Uncompared.KNOWN if self._known.explain(trial, found.kind) else found
        return found

    def _spend(self) -> None:
        if whole := int(self.seconds) - self._ticked:
            self._ticked += whole
            self._tick(whole)
        seconds, examples = self._budget.seconds, self._budget.examples
        if self._shrinking is None:
            seconds *= _SHARE_FOR_SEARCHING
            if examples is not None and len(self._verdicts) >= examples:
                raise _OutOfBudget
        if self._verdicts and self.seconds >= seconds:
            raise _OutOfBudget


def fuzz(
    backend: Session,
    oracle: Session,
    suite: Suite,
    dialect: Dialect,
    *,
    seed: int,
    budget: Budget,
    layers: Collection[str] = (),
    deploy: bool = False,
    known: KnownCauses | None = None,
    tick: Callable[[int], object] = lambda _: None,
) -> Campaign:
    """`tick` is told of each second that passes. Ctrl-C ends the search and keeps its findings."""
    search = _Search(backend, oracle, budget, tick, known)
    generator = GENERATORS[suite]
    if deploy:
        generator = deploy_nets(dialect, layers)
    elif layers and suite is not Suite.ACCURACY:
        generator = only_layers(generator, layers)
    trials, seeds = _trials(generator, dialect), random.Random(f"{seed} {suite}")
    interrupted = False
    try:
        with scratch_home(), suppress(_OutOfBudget):
            while True:
                search.round(trials, seeds)
    except KeyboardInterrupt:
        interrupted = True
    tally = search.tally()
    return Campaign(
        suite=suite,
        compared=tally[None] + tally[Uncompared.KNOWN],
        known=tally[Uncompared.KNOWN],
        unsupported=tally[Uncompared.UNSUPPORTED],
        without_expectation=tally[Uncompared.NO_EXPECTATION],
        seconds=search.seconds,
        findings=tuple(search.findings),
        interrupted=interrupted,
    )


def _trials(generator: Generator, dialect: Dialect) -> st.SearchStrategy[FuzzTrial]:
    whole, part = (
        st.binary(min_size=size, max_size=size)
        for size in (generator.whole_bytes, generator.part_bytes)
    )
    parts = st.lists(part, min_size=1, max_size=generator.most_parts)
    return st.tuples(parts, whole).map(lambda drawn: generator.build(dialect, drawn[1], drawn[0]))


@contextmanager
def scratch_home() -> Iterator[None]:
    """Hypothesis would otherwise leave its caches in the user's folder."""
    with tempfile.TemporaryDirectory(prefix="caffe-conformance-") as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)
