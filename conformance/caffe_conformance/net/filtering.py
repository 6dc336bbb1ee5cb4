"""Which layers take part in a phase, at a level and in a set of stages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from caffe_conformance.files.source import LayerSource, Message, NetSource
from caffe_conformance.net.model import layer_label
from caffe_conformance.spec.contract import PHASES
from caffe_conformance.spec.findings.codes.wiring import INCLUDE_AND_EXCLUDE
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.option_names import option, together
from caffe_conformance.spec.options import NetOptions


@dataclass(frozen=True)
class State:
    phase: str
    level: int
    stages: frozenset[str]

    def meets(self, rule: Message) -> bool:
        return (
            (not rule.HasField("phase") or PHASES[rule.phase] == self.phase)
            and (not rule.HasField("min_level") or self.level >= rule.min_level)
            and (not rule.HasField("max_level") or self.level <= rule.max_level)
            and self.stages.issuperset(rule.stage)
            and self.stages.isdisjoint(rule.not_stage)
        )

    def keeps(self, layer: Message) -> bool:
        if layer.include:
            return any(map(self.meets, layer.include))
        return not any(map(self.meets, layer.exclude))


def state_of(source: NetSource, options: NetOptions) -> State:
    """The caller's phase and level replace the file's, while its stages add to the file's."""
    stages = frozenset((*source.message.state.stage, *options.stages))
    return State(options.phase, options.level, stages)


def contradictory_rules(layers: Sequence[LayerSource]) -> Iterator[Finding]:
    for layer in layers:
        if layer.message.include and layer.message.exclude:
            yield Finding(
                INCLUDE_AND_EXCLUDE,
                f"{layer_label(layer.message)} has both `include` and `exclude` rules",
                "keep one kind; an `include` rule can rule out stages with `not_stage`",
                layer.message.name,
                layer.span_of("exclude"),
            )


def flags_that_keep(layers: Iterable[Message], state: State) -> str:
    """The fewest options that keep one of these dropped layers, in this phase if any."""
    other = PHASES[1 - PHASES.index(state.phase)]
    choices: list[tuple[bool, list[str]]] = []
    for layer in layers:
        if not layer.include and State(other, state.level, state.stages).keeps(layer):
            choices.append((True, [option("--phase", other)]))
        rules = (rule for rule in layer.include if state.stages.isdisjoint(rule.not_stage))
        choices += (_flags_for(rule, state) for rule in rules)
    _, fewest = min(choices, key=lambda each: (each[0], len(each[1])), default=(False, []))
    return together(fewest)


def _flags_for(rule: Message, state: State) -> tuple[bool, list[str]]:
    """Whether the rule needs the other phase, and the flags that meet it."""
    stages = [stage for stage in rule.stage if stage not in state.stages]
    flags = [option("--stage", stages)] if stages else []
    if other_phase := rule.HasField("phase") and PHASES[rule.phase] != state.phase:
        flags.insert(0, option("--phase", PHASES[rule.phase]))
    if rule.HasField("min_level") and state.level < rule.min_level:
        flags.append(option("--level", rule.min_level))
    elif rule.HasField("max_level") and state.level > rule.max_level:
        flags.append(option("--level", rule.max_level))
    return other_phase, flags
