"""Chooses cases by id, tag, suite, layer type and profile. A filter must match some case."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from caffe_conformance.harness.library.case import Case
from caffe_conformance.harness.library.case_nets import is_deploy, layer_types
from caffe_conformance.harness.library.yaml_reader import SUFFIXES
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import suggest, unknown_name

SLOW = "slow"
PROFILES = {"deploy": is_deploy}


@dataclass(frozen=True)
class Selection:
    """A case must match one entry of each filter that has any."""

    ids: tuple[str, ...] = ()  # exact, a prefix up to a `/`, or a glob
    tags: tuple[str, ...] = ()
    suites: tuple[Suite, ...] = ()
    slow: bool = False
    layers: tuple[str, ...] = ()  # layer types, in any letter case
    profile: str | None = None
    excluded: tuple[str, ...] = ()  # in the forms of `ids`, or a tag

    @property
    def partial_because(self) -> tuple[str, ...]:
        """The filters as they would be typed. Slow cases add to a run, so they are not one."""
        filters = (
            ("--case", self.ids),
            ("--tag", self.tags),
            ("--suite", self.suites),
            ("--layer", self.layers),
            ("--profile", (self.profile,) if self.profile else ()),
            ("--exclude", self.excluded),
        )
        return tuple(f"{flag} {shlex.quote(name)}" for flag, names in filters for name in names)


def select(cases: Sequence[Case], selection: Selection) -> tuple[Case, ...]:
    _refuse_unknown_names(cases, selection)
    layers = set(map(str.casefold, selection.layers))
    matching = [
        case
        for case in cases
        if (not selection.ids or any(_matches(case.id, pattern) for pattern in selection.ids))
        and (not selection.tags or any(tag in case.tags for tag in selection.tags))
        and (not selection.suites or case.suite in selection.suites)
        and not any(_is_excluded(case, pattern) for pattern in selection.excluded)
        and (not layers or not layers.isdisjoint(map(str.casefold, layer_types(case))))
        and (not selection.profile or PROFILES[selection.profile](case))
    ]
    if not matching:
        raise InputError(f"no case matches {' '.join(selection.partial_because)}")
    if selection.slow or SLOW in selection.tags:
        return tuple(matching)
    chosen = tuple(case for case in matching if SLOW not in case.tags or case.id in selection.ids)
    if not chosen:
        raise InputError("every case selected is slow", hint="add --slow to include them")
    return chosen


def _matches(case_id: str, pattern: str) -> bool:
    return fnmatchcase(case_id, pattern) or fnmatchcase(case_id, pattern.rstrip("/") + "/*")


def _is_excluded(case: Case, pattern: str) -> bool:
    return _matches(case.id, pattern) or pattern in case.tags


def _refuse_unknown_names(cases: Sequence[Case], selection: Selection) -> None:
    tags = sorted({tag for case in cases for tag in case.tags})
    for pattern in (*selection.ids, *(each for each in selection.excluded if each not in tags)):
        if not any(_matches(case.id, pattern) for case in cases):
            names = dict.fromkeys(name for case in cases for name in (case.subject, case.id))
            endings = [name for name in names if name.endswith("/" + pattern)]
            hint = f"did you mean `{endings[0]}`?" if endings else suggest(pattern, names)
            if pattern.endswith(SUFFIXES):
                hint = "--case takes an id; give a file with --cases"
            raise InputError(
                f"no case matches `{pattern}`",
                hint=hint or "`caffe-conformance cases list` shows the ids",
            )
    types = {name for case in cases for name in layer_types(case)} if selection.layers else set()
    for name in selection.layers:
        if name.casefold() not in map(str.casefold, types):
            raise InputError(
                f"no case has a layer of type `{name}`", hint=suggest(name, sorted(types))
            )
    for tag in selection.tags:
        if tag not in tags:
            raise unknown_name("tag", tag, tags)
    for suite in selection.suites:
        if suite not in list(Suite):
            raise unknown_name("suite", suite, [known.value for known in Suite])
