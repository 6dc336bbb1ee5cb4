"""Finds the layer and settings behind each failing case.

A fault is the smallest set of traits that a layer of a failing case has, and that no layer of the
same type has in a passing case. Simple cases are explained first, so a long net that fails for a
known reason adds no fault. A wrong value is blamed on the first layer that differs, if that
layer can account for it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import combinations
from operator import and_

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import WHOLE_NET, Fault, LayerUse, Runtime, Support

_MAX_TRAITS = 3
_ANSWERS = (Support.RIGHT, Support.WRONG_RANK, Support.WRONG)
_INNER = f"{traits.INNER_BLOB}: {traits.YES}"
_OVERWRITTEN = f"{traits.SHARED_MEMORY}: {traits.YES}"
_NO_REASON_TO_REFUSE = {traits.INNER_BLOB, traits.VALUES}
# How a net's inputs are wired is suspected only if such nets go wrong at layers of several types.
_WIRING = {traits.SHARED_INPUT, traits.SEVERAL_INPUTS, traits.UNREAD_INPUT}
_RETURNED = frozenset({_INNER, f"{traits.WRITES_OUTPUT}: {traits.YES}"})


@dataclass(frozen=True)
class Observation:
    """What a runtime did with one case."""

    case: str
    uses: tuple[LayerUse, ...]
    support: Support
    detail: str = ""
    suspects: tuple[LayerUse, ...] = ()  # where a wrong value begins, if the answer shows that
    layout: str | None = None  # a trait, if only the rows of the detections differ

    @property
    def possible_causes(self) -> tuple[LayerUse, ...]:
        """A layer that should share its memory is right until a later one writes there."""
        if not self.suspects:
            return self.uses
        sharing = (use for use in self.uses if _OVERWRITTEN in use.traits)
        return tuple(dict.fromkeys((*sharing, *self.suspects, self.uses[-1])))


@dataclass
class _Index:
    """Every use of one layer type. A set of uses is an integer, with one bit for each use."""

    uses: list[tuple[LayerUse, Observation]] = field(default_factory=list)
    settings: dict[str, None] = field(default_factory=dict)
    by_trait: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int))
    by_support: defaultdict[Support, int] = field(default_factory=lambda: defaultdict(int))
    explained: int = 0
    unseen: int = 0  # the uses whose own tops were not read back

    def build(self) -> None:
        self.settings = {traits.setting_of(t): None for use, _ in self.uses for t in use.traits}
        for position, (use, observation) in enumerate(self.uses):
            self.by_support[observation.support] |= 1 << position
            if use.type != WHOLE_NET and _RETURNED.isdisjoint(use.traits):
                self.unseen |= 1 << position
            for trait in traits.with_absent(use.traits, self.settings):
                self.by_trait[trait] |= 1 << position

    def having(self, wanted: Sequence[str]) -> int:
        return reduce(and_, map(self.by_trait.__getitem__, wanted), -1)

    def first_to_differ(self, trait: str) -> set[str]:
        """The layer types at which the wrong answers begin, in the cases that have the trait."""
        alike = (seen for use, seen in self.uses if trait in use.traits and seen.suspects)
        return {seen.suspects[-1].type for seen in alike}

    def contradicting(self, support: Support) -> int:
        """A pass rules out any fault, any answer a refusal, and right values a wrong value."""
        better = _ANSWERS[: _ANSWERS.index(support)] if support in _ANSWERS else _ANSWERS
        uses = sum(self.by_support[each] for each in better)
        # The next layer may hide a wrong rank, so only a top that was read back counts.
        return uses & ~self.unseen if support is Support.WRONG_RANK else uses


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
    causes = _layout_causes(observations)
    observations = [replace(e, support=Support.RIGHT) if e.layout else e for e in observations]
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
    for failure in sorted(failures, key=_complexity):
        known = [cause for cause in causes if any(map(cause.applies_to, failure.possible_causes))]
        if explaining := [cause for cause in known if _explains(cause, failure)]:
            explaining[0].observations.append(failure)
        elif milder := [cause for cause in known if _worsens(cause, failure)]:
            milder[0].observations.insert(0, failure)
        elif _lacks_inner_blob(failure):
            _add_or_merge(_Cause(WHOLE_NET, (_INNER,), [failure]), causes)
        elif cause := _new_cause(failure, indexes, known):
            causes.append(cause)
            index = indexes[cause.type]
            index.explained |= index.having(cause.when) & index.by_support[cause.support]
            if cause.type == WHOLE_NET and cause.support is Support.WRONG:
                _forget_nets(cause, indexes)
        elif known := known or [c for c in causes if any(map(c.applies_to, failure.uses))]:
            known[0].observations.append(failure)
        else:
            use = max(failure.suspects or failure.uses, key=lambda use: use.focus)
            _add_or_merge(_Cause(use.type, (traits.PARTICULAR_VALUES,), [failure]), causes)
    faults = sorted(map(_fault, causes), key=lambda each: (each.type, -each.support.severity))
    by_type = {kind: tuple(sorted(passed[kind])) for kind in sorted(passed)}
    return Runtime(name, version, tuple(faults), by_type)


def _layout_causes(observations: Sequence[Observation]) -> list[_Cause]:
    """Right detections in other rows need no search, and count as a pass for every other cause."""
    causes: list[_Cause] = []
    for each in observations:
        if each.layout and each.suspects:
            _add_or_merge(_Cause(each.suspects[-1].type, (each.layout,), [each]), causes)
    return causes


def _forget_nets(cause: _Cause, indexes: dict[str, _Index]) -> None:
    """Where a runtime misreads the whole net, its answer rules out no refusal."""
    for index in indexes.values():
        for position, (_, observation) in enumerate(index.uses):
            if cause.applies_to(observation.uses[-1]):
                index.by_support[Support.WRONG] &= ~(1 << position)


def _complexity(observation: Observation) -> tuple[int, int, int]:
    """Answers come first, since what gives a wrong one may also make a similar net fail to load.

    Neighbours that only surround the layer under test count for little.
    """
    support = observation.support
    uses = [use for use in observation.uses if use.focus] or observation.uses
    stated = {traits.setting_of(t) for use in uses for t in use.traits if traits.is_stated(t)}
    return (*_ANSWERS, support).index(support), len(uses), len(stated) + len(observation.uses)


def _explains(cause: _Cause, failure: Observation) -> bool:
    """A wrong blob can make a later layer fail in any way, but a refusal gives no wrong values."""
    if cause.support is failure.support:
        return True
    is_alone = sum(use.focus for use in failure.uses) == 1
    is_worse = cause.support.severity > failure.support.severity
    return cause.support in _ANSWERS and is_worse and not is_alone


def _understates(cause: _Cause, failure: Observation) -> bool:
    return (cause.support, failure.support) == (Support.WRONG_RANK, Support.WRONG)


def _worsens(cause: _Cause, failure: Observation) -> bool:
    """A field that is ignored may cost only an axis of size 1 in one net, and more in another."""
    is_field = any(traits.is_field(traits.setting_of(trait)) for trait in cause.when)
    return is_field and _understates(cause, failure)


def _lacks_inner_blob(failure: Observation) -> bool:
    """A runtime that fuses two layers has no blob between them, which harms none of its outputs."""
    found = {trait for use in failure.uses for trait in use.traits}
    return failure.support is Support.MISSING and _INNER in found and _OVERWRITTEN not in found


def _add_or_merge(new: _Cause, causes: list[_Cause]) -> None:
    key = (new.type, new.when, new.support)
    if same := [each for each in causes if (each.type, each.when, each.support) == key]:
        same[0].observations.extend(new.observations)
    else:
        causes.append(new)


def _new_cause(
    failure: Observation, indexes: dict[str, _Index], known: Sequence[_Cause]
) -> _Cause | None:
    """Suspects first the types that never pass, and then those that the case is about.

    A case that would fail anyway can blame only a type, or one other setting of the author's.
    """
    enough = [cause for cause in known if not _understates(cause, failure)]
    most = _MAX_TRAITS if not enough else int(all(cause.type != WHOLE_NET for cause in enough))
    cleared = {traits.setting_of(trait) for cause in enough for trait in cause.when[:1]}
    cleared |= {traits.INNER_BLOB} if failure.support in _ANSWERS else _NO_REASON_TO_REFUSE

    def is_suspect(trait: str) -> bool:
        setting = traits.setting_of(trait)
        is_chosen = traits.is_stated(trait) or traits.is_field(setting)
        return setting not in cleared and (is_chosen or not enough)

    def is_suspect_first(trait: str) -> bool:
        if failure.suspects and traits.setting_of(trait) in _WIRING:
            return is_suspect(trait) and len(indexes[WHOLE_NET].first_to_differ(trait)) > 1
        return is_suspect(trait)

    possible = failure.possible_causes
    untried = [use for use in possible if not indexes[use.type].by_support[Support.RIGHT]]
    focus = [use for use in possible if use.focus]
    is_about_layers = any(use.focus for use in failure.uses)
    for uses, allowed in (
        (untried, is_suspect),
        ([*focus, possible[-1]] if focus else [], is_suspect_first),
        (possible if is_about_layers and failure.suspects else [], is_suspect_first),
        (failure.uses, is_suspect),
    ):
        for size in range(most + 1):
            found = [
                each
                for use in uses
                for each in _candidates(use, size, failure, indexes[use.type], allowed)
            ]
            if found:
                _, kind, when = min(found, key=lambda candidate: candidate[0])
                return _Cause(kind, when, [failure])
    return None


def _candidates(
    use: LayerUse, size: int, failure: Observation, index: _Index, is_suspect: Callable[[str], bool]
) -> Iterator[tuple[tuple[int, ...], str, tuple[str, ...]]]:
    """Each set of `size` traits that nothing contradicts, with a key that sorts the best first."""
    contradicting = index.contradicting(failure.support)
    alike = index.by_support[failure.support] & ~index.explained
    own = filter(is_suspect, traits.with_absent(use.traits, index.settings))
    named = set(re.findall(r"\w+_\w+", failure.detail))  # fields in the runtime's message
    for when in combinations(sorted(own, key=traits.rank_of), size):
        having = index.having(when)
        if not having & contradicting:
            incidental = sum(map(traits.is_incidental, when))
            unnamed = named.isdisjoint(map(traits.setting_of, when))
            unstated = use.type != WHOLE_NET and not any(map(traits.is_stated, when))
            explained = (having & alike).bit_count()
            key = (incidental, unnamed, unstated, -explained, _cost(when), not use.focus)
            yield key, use.type, when


def _cost(when: Sequence[str]) -> int:
    """After the first trait, a field at its default is preferred: it excludes the fewest nets."""
    narrowing = (t for t in when[1:] if traits.is_incidental(t) or not traits.is_default(t))
    return sum(map(traits.rank_of, (*when[:1], *narrowing)))


def _fault(cause: _Cause) -> Fault:
    cases = tuple(observation.case for observation in cause.observations)
    stops = any(each.support in (Support.REFUSED, Support.CRASHES) for each in cause.observations)
    detail, may_refuse = cause.observations[0].detail, stops and cause.support in _ANSWERS
    return Fault(cause.type, cause.when, cause.support, cases, detail, may_refuse)
