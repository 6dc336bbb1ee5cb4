"""What the trials so far have exercised, taken together."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from caffe_conformance.compare.criteria import Criteria
from caffe_conformance.compare.detection_stage import Feeding, Stage
from caffe_conformance.compare.detections import has_limits, is_detection_stage
from caffe_conformance.compare.exercise import Unexercised, Weakness
from caffe_conformance.compare.judging import Judgement
from caffe_conformance.compare.limits import Limit
from caffe_conformance.compare.pairing import Scope, Shown
from caffe_conformance.compare.ports.port import Port
from caffe_conformance.compare.trials import Trial
from caffe_conformance.net.dataflow import Write

Feedings: TypeAlias = dict[Hashable, dict[Port, Feeding]]  # by a stage's `situation`


@dataclass(eq=False)
class Evidence:
    scope: Scope
    port: Port
    fed: Feedings  # in this comparison, or in earlier ones of the same net
    judgements: list[Judgement] = field(default_factory=list)
    # Both by the layer's index. A stage has an entry for each trial.
    _stages: dict[int, list[Stage]] = field(default_factory=dict)
    _feedings: dict[int, Feeding | None] = field(default_factory=dict)

    def add(self, trial: Trial, judgement: Judgement, criteria: Criteria) -> None:
        self.judgements.append(judgement)
        for index, layer in enumerate(self.scope.lineage.layers):
            if has_limits(layer):
                self._stages.setdefault(index, []).append(Stage(trial, index, judgement, criteria))

    def feed_stages(self, shown: Shown, seed: int) -> Iterator[Feeding]:
        """Those that have not been tried yet. `shown` is from the latest trial."""
        for index in sorted(self._stages.keys() - self._feedings.keys()):
            stage = self._stages[index][-1]
            by_port = self.fed.setdefault(stage.situation, {})
            known = next((each.undecided for each in by_port.values() if not each.fault), None)
            if self.port not in by_port and (feeding := stage.feed(self.port, shown, seed, known)):
                by_port[self.port] = feeding
                yield feeding
            self._feedings[index] = by_port.get(self.port)

    def feed_stage(self, index: int, shown: Shown, seed: int) -> Feeding | None:
        """None if the layer is no detection stage, or cannot be run alone."""
        if not is_detection_stage(self.scope.lineage.layers[index]):
            return None
        return self._stages[index][-1].feed(self.port, shown, seed)

    def is_complete(self) -> bool:
        """Whether every layer has been exercised."""
        reads = self.scope.lineage.reads
        is_dead = any(reads[write.layer] for write in self._dead())
        return not is_dead and not any(map(self._undecided, self._stages))

    def unexercised_outputs(self) -> dict[str, Unexercised]:
        lineage, dead, reasons = self.scope.lineage, self._dead(), {}
        for write in self.scope.owed:
            for index in (*lineage.unseen_before(write.layer, ()), write.layer):
                if index in self._stages and (limits := self._undecided(index)):
                    stage, reads = lineage.layers[index], self._stages[index][0].predictions
                    reason = Unexercised(stage.tops[0], Weakness.UNDECIDED_LIMITS, limits, reads)
                    reasons[lineage.blob(write)] = reason
            if write in dead:
                reasons[lineage.blob(write)] = self.judgements[0].unexercised[write]
        return reasons

    def _dead(self) -> set[Write]:
        dead = set.intersection(*(set(each.unexercised) for each in self.judgements))
        return dead.difference(Write(i, 0) for i in self._stages if self._is_proven_in_halves(i))

    def _is_proven_in_halves(self, index: int) -> bool:
        """A detector that finds nothing is shown right up to its stage, and then in its stage."""
        # A backend's stage is given Caffe's priors, so its own must have been compared.
        return self._feedings.get(index) is not None and any(
            all(
                write and write not in each.judgement.unexercised
                for name, write in each.sources.items()
                if self.port.runs_any_net or name in each.predictions
            )
            for each in self._stages[index]
        )

    def _undecided(self, index: int) -> tuple[Limit, ...]:
        if feeding := self._feedings.get(index):
            limits = feeding.undecided
        else:
            trials = (each.hidden_neighbours for each in self._stages[index])
            limits = frozenset(limit for limit, _ in frozenset.intersection(*trials))
        return tuple(limit for limit in Limit if limit in limits)
