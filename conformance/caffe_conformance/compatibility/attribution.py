"""Finds the layer and settings behind each failing case.

A fault is the smallest set of traits that a layer of a failing case has, and that no layer of the
same type has in a passing case. Simple cases are explained first, so a long net that fails for a
known reason adds no fault.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations
from operator import and_

from caffe_conformance.compatibility import traits
from caffe_conformance.compatibility.records import WHOLE_NET, Fault, LayerUse, Runtime, Support

_MAX_TRAITS = 3


@dataclass(frozen=True)
class Observation:
    """What a runtime did with one case."""

    case: str
    uses: tuple[LayerUse, ...]
    support: Support
    detail: str = ""


@dataclass
class _Index:
    """Every use of one layer type. A set of uses is an integer, with one bit for each use."""

    uses: list[tuple[LayerUse, Observation]] = field(default_factory=list)
    settings: dict[str, None] = field(default_factory=dict)
    by_trait: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    by_support: defaultdict[Support, int] = field(default_factory=lambda: defaultdict(int))
    explained: int = 0

    def build(self) -> None:
        self.settings = {traits.setting_of(t): None for use, _ in self.uses for t in use.traits}
        for position, (use, observation) in enumerate(self.uses):
            self.by_support[observation.support] |= 1 << position
            for trait in traits.with_absent(use.traits, self.settings):
                self.by_trait[trait] |= 1 << position

    def having(self, wanted: Sequence[str]) -> int:
        return reduce(and_, map(self.by_trait.__getitem__, wanted), -1)

    def contradicting(self, support: Support) -> int:
        """A pass rules out any fault, any answer a refusal, and right values a wrong value."""
        answers = (Support.RIGHT, Support.WRONG_RANK, Support.WRONG)
        better = answers[: answers.index(support)] if support in answers else answers
        return sum(self.by_support[each] for each in better)


@dataclass
class _Cause:
    type: str
    when: tuple[str, ...]
    observations: list[Observation]

    @property
    def support(self) -> Support:
        return self.observations[0].support

    def applies_to(self, use: LayerUse) -> bool:
        return use.type == self.type and traits.has_all(use.traits, self.when)


def attribute(name: str, version: str | None, observations: Sequence[Observation]) -> Runtime:
    indexes: defaultdict[str, _Index] = defaultdict(_Index)
    passed: defaultdict[str, set[str]] = defaultdict(set)
    for observation in observations:
        for use in observation.uses:
            indexes[use.type].uses.append((use, observation))
            if observation.support is Support.RIGHT:
                passed[use.type].update(use.traits)
    failures = [each for each in observations if each.support is not Support.RIGHT]
    for index in indexes.values() if failures else ():
        index.build()
    causes: list[_Cause] = []
    for failure in sorted(failures, key=_complexity):
        known = [cause for cause in causes if any(map(cause.applies_to, failure.uses))]
        if explaining := [cause for cause in known if _explains(cause, failure)]:
            explaining[0].observations.append(failure)
        elif cause := _new_cause(failure, indexes):
            causes.append(cause)
            index = indexes[cause.type]
            index.explained |= index.having(cause.when) & index.by_support[cause.support]
        elif known:
            known[0].observations.append(failure)
        else:
            use = max(failure.uses, key=lambda use: use.focus)
            new = _Cause(use.type, (traits.PARTICULAR_VALUES,), [failure])
            key = (new.type, new.when, new.support)
            if same := [each for each in causes if (each.type, each.when, each.support) == key]:
                same[0].observations.append(failure)
            else:
                causes.append(new)
    faults = sorted(map(_fault, causes), key=lambda each: (each.type, -each.support.severity))
    by_type = {kind: tuple(sorted(passed[kind])) for kind in sorted(passed)}
    return Runtime(name, version, tuple(faults), by_type)


def _complexity(observation: Observation) -> tuple[int, int]:
    """Neighbours that only surround the layer under test count for little."""
    uses = [use for use in observation.uses if use.focus] or observation.uses
    stated = {traits.setting_of(t) for use in uses for t in use.traits if traits.rank_of(t) < 3}
    return len(uses), len(stated) + len(observation.uses)


def _explains(cause: _Cause, failure: Observation) -> bool:
    """A wrong blob can make a later layer fail in any way, but a refusal gives no wrong values."""
    if cause.support is failure.support:
        return True
    answers = cause.support in (Support.WRONG, Support.WRONG_RANK)
    is_alone = sum(use.type != WHOLE_NET for use in failure.uses) == 1
    return answers and not is_alone and cause.support.severity > failure.support.severity


def _new_cause(failure: Observation, indexes: dict[str, _Index]) -> _Cause | None:
    """Suspects first the types that never pass, and then those that the case is about."""
    untried = [use for use in failure.uses if not indexes[use.type].by_support[Support.RIGHT]]
    focus = [use for use in failure.uses if use.focus]
    for uses in (untried, [*focus, failure.uses[-1]] if focus else [], failure.uses):
        for size in range(_MAX_TRAITS + 1):
            found = [each for use in uses for each in _candidates(use, size, failure, indexes)]
            if found:
                _, kind, when = min(found, key=lambda candidate: candidate[0])
                return _Cause(kind, when, [failure])
    return None


def _candidates(
    use: LayerUse, size: int, failure: Observation, indexes: dict[str, _Index]
) -> Iterator[tuple[tuple[int, ...], str, tuple[str, ...]]]:
    """Each set of `size` traits that nothing contradicts, with a key that sorts the best first."""
    index = indexes[use.type]
    contradicting = index.contradicting(failure.support)
    alike = index.by_support[failure.support] & ~index.explained
    own = sorted(traits.with_absent(use.traits, index.settings), key=traits.rank_of)
    for when in combinations(own, size):
        having = index.having(when)
        if not having & contradicting:
            incidental = sum(map(traits.is_incidental, when))
            key = (incidental, -(having & alike).bit_count(), _cost(when), not use.focus)
            yield key, use.type, when


def _cost(when: Sequence[str]) -> int:
    """After the first trait, a field at its default is preferred: it excludes the fewest nets."""
    narrowing = (t for t in when[1:] if traits.is_incidental(t) or not traits.is_default(t))
    return sum(map(traits.rank_of, (*when[:1], *narrowing)))


def _fault(cause: _Cause) -> Fault:
    cases = tuple(observation.case for observation in cause.observations)
    return Fault(cause.type, cause.when, cause.support, cases, cause.observations[0].detail)
