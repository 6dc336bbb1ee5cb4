"""What a runtime silently gets wrong, in a few plain words for the README."""

from collections import defaultdict

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import WHOLE_NET, Fault, Runtime, Support
from caffe_conformance.harness.document.tally import Column

_MAX_TYPES, _MAX_CAUSES = 6, 3
_ORDINARY = (traits.NO_SCALE, traits.SIZE, traits.INNER_VALUES, f"{traits.AXES}: 4")
# By trait, or else by its setting.
_WORDS = {
    traits.FILTERED: "TRAIN-only layers are run",
    traits.SEVERAL_INPUTS: "nets with several `input` fields",
    traits.NO_SCALE: "without a Scale",
    traits.INNER_VALUES: "not on the last axis",
    traits.SIZE: "small errors in large layers",
    traits.LAST_WINDOW: "at the edge",
    traits.BOTTOMS: "two bottoms",
    traits.NAN_VALUES: "NaN",
    traits.INFINITE_RESULT: "infinite results",
    traits.VALUES: "rare values",
}


def silent_errors(runtime: Runtime, column: Column) -> list[str]:
    """The types that are wrong in an ordinary net, then those that fail most cases."""
    deploy = {entry.case.id for entry in column.entries if entry.case.deploy}
    wrong = [f for f in runtime.faults if f.support is Support.WRONG and deploy & {*f.cases}]
    groups: defaultdict[str, list[Fault]] = defaultdict(list)
    for fault in sorted(wrong, key=lambda each: (not _is_ordinary(each), -len(each.cases))):
        groups[_cause(fault) if fault.type == WHOLE_NET else fault.type].append(fault)
    named = [_phrase(name, faults) for name, faults in groups.items()]
    rest = len(named) - _MAX_TYPES
    return named[:_MAX_TYPES] + [f"and {rest} more"] * (rest > 0)


def _is_ordinary(fault: Fault) -> bool:
    return all(traits.is_default(each) or each.startswith(_ORDINARY) for each in fault.when)


def _phrase(name: str, faults: list[Fault]) -> str:
    """A cause that only one case shows is left out, unless the type has no other."""
    if faults[0].type == WHOLE_NET or not faults[0].when:
        return name
    shown = [faults[0], *(fault for fault in faults[1:] if len(fault.cases) > 1)]
    return f"{name} ({', '.join([*dict.fromkeys(map(_cause, shown))][:_MAX_CAUSES])})"


def _cause(fault: Fault) -> str:
    trait = fault.when[0]
    setting = traits.setting_of(trait)
    if traits.is_field(setting):
        usual = {traits.DEFAULT: "with its defaults", traits.OMITTED: f"`{setting}` omitted"}
        return usual.get(traits.value_of(trait), f"`{setting}`")
    if setting == traits.AXES:
        return f"{traits.value_of(trait)}-D input"
    return _WORDS.get(trait) or _WORDS.get(setting) or traits.describe([trait])
