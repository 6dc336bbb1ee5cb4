"""Applying known failures to a run. They change its exit status, and never its score."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from caffe_conformance.harness.known_failures_file import (
    FAILURES,
    Key,
    KnownFailure,
    KnownFailures,
    is_glob,
    name_matches,
)
from caffe_conformance.harness.library.case import Case
from caffe_conformance.harness.results import BackendInfo, Outcome, Result, Run
from caffe_conformance.harness.runner import judged_dialects
from caffe_conformance.spec.text import listed


def excuse(run: Run, known: KnownFailures, library: Iterable[Case]) -> Run:
    """Give listed results their reasons, and note each entry that has gone stale."""
    globs = _globs(known)
    results = []
    for result in run.results:
        entry = _accepting_entry(result, known, globs)
        results.append(replace(result, known_failure=entry.reason) if entry else result)
    notes = tuple(f"{key} {why}" for key, why in _stale(run, known, library).items())
    return replace(run, results=tuple(results), stale_known_failures=notes)


def updated(run: Run, known: KnownFailures, library: Iterable[Case]) -> KnownFailures:
    """Today's failures and their outcomes. Entries that this run says nothing about are kept."""
    stale = _stale(run, known, library)
    kept = {key: entry for key, entry in known.items() if key not in stale}
    globs = _globs(kept)
    for result in (each for each in run.results if each.outcome in FAILURES):
        if (key := _key_of(result)) in known:
            kept[key] = _with_outcome(known[key], result)
        elif not _accepting_entry(result, kept, globs):
            kept[key] = KnownFailure(_first_reason(result), (result.outcome,))
    return kept


def is_unexpected(result: Result, *, strict: bool) -> bool:
    """A gap that the backend declares is expected, unless `strict`."""
    if result.outcome is Outcome.UNSUPPORTED and not strict:
        return False
    return result.outcome in FAILURES and result.known_failure is None


def _key_of(result: Result) -> Key:
    return Key(result.backend, result.dialect, result.case.id)


def _globs(known: KnownFailures) -> list[Key]:
    return [key for key in known if key.has_glob]


def _accepting_entry(
    result: Result, known: KnownFailures, globs: Sequence[Key]
) -> KnownFailure | None:
    """An entry that names the result exactly overrules the globs."""
    key = _key_of(result)
    candidates = [key] if key in known else (glob for glob in globs if glob.matches(key))
    return next((known[each] for each in candidates if known[each].accepts(result.outcome)), None)


def _with_outcome(entry: KnownFailure, result: Result) -> KnownFailure:
    if entry.flaky:
        added = () if entry.accepts(result.outcome) else (result.outcome,)
        return replace(entry, outcomes=(*entry.outcomes, *added))
    if result.outcome in entry.outcomes:
        return entry
    # A reason that was generated for another outcome is no longer true.
    outdated = entry.reason.partition(":")[0] in set(FAILURES) - {result.outcome}
    return KnownFailure(_first_reason(result) if outdated else entry.reason, (result.outcome,))


def _stale(run: Run, known: KnownFailures, library: Iterable[Case]) -> dict[Key, str]:
    cases = {case.id: case for case in library}
    # A backend that was given up has outcomes for cases that never ran.
    outcomes = {} if run.given_up else {_key_of(result): result.outcome for result in run.results}
    stale = {}
    for key, entry in known.items():
        covered = list(_covered(key, cases, run.backends, outcomes))
        seen = {outcomes.get(each) for each in covered}
        if not covered:
            stale[key] = "matches no case"
        elif None not in seen and (why := _contradiction(entry, set(filter(None, seen)))):
            stale[key] = why
    return stale


def _covered(
    key: Key, cases: Mapping[str, Case], backends: Sequence[BackendInfo], ran: Mapping[Key, Outcome]
) -> Iterator[Key]:
    """The results that a whole run would have for the entry."""
    ids = cases if is_glob(key.case) else cases.keys() & {key.case}
    named = [info for info in backends if name_matches(key.backend, info.name)]
    for case in (cases[each] for each in ids if name_matches(key.case, each)):
        for dialect in (each for each in case.expectations if name_matches(key.dialect, each)):
            if not named:  # the backend may be in another run that shares the file
                yield Key(key.backend, dialect, case.id)
            for info in (each for each in named if case.suite in each.suites):
                result = Key(info.name, dialect, case.id)
                if (
                    dialect == key.dialect
                    or result in ran
                    or judged_dialects(info, among=[dialect])
                ):
                    yield result


def _contradiction(entry: KnownFailure, outcomes: set[Outcome]) -> str | None:
    if any(map(entry.accepts, outcomes)) or (entry.flaky and Outcome.PASS in outcomes):
        return None
    if failures := [outcome for outcome in FAILURES if outcome in outcomes]:
        return f"is listed as {listed(entry.outcomes, 'or')}, and is now {listed(failures)}"
    return "now passes" if Outcome.PASS in outcomes else "is not scored"


def _first_reason(result: Result) -> str:
    """What happened, as a default reason that the user can replace with the cause."""
    if not result.mismatches:
        return f"{result.outcome}: {' '.join(result.message.split())}".removesuffix(": ")
    first = result.mismatches[0]
    return f"{result.outcome}: {first.field} is {first.actual}, where Caffe gives {first.expected}"
