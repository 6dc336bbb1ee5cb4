"""What is kept of one reference pass, so that any number of ports can be judged on their outputs.

A detector's output says nothing of the boxes that it drops, so what its stage reads is kept too.
So are the scores behind probabilities, which may be saturated.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from caffe_conformance.compare.closeness import PlainRun, traced_back
from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.detections import is_detection_stage
from caffe_conformance.compare.exercise import Weakness, unexercised, weakness_of
from caffe_conformance.compare.rounding import Expected, ReferenceRuns, is_whole
from caffe_conformance.compare.stage_inputs import prediction_bottoms
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.spec.contract import Blobs


@dataclass(eq=False)
class KeptRun(ReferenceRuns):
    """Iterating gives the kept values, and runs nothing."""

    kept: Mapping[Write, Expected] = field(default_factory=dict)
    weaknesses: Mapping[Write, Weakness] = field(default_factory=dict)  # of every value
    stays_finite: bool = True
    inner: Collection[Write] = ()  # the kept values that a port must show beside its outputs
    # False if the kept values may hide a fault, as positions or a dead output do.
    is_telling: bool = False

    def __iter__(self) -> Iterator[tuple[Write, Expected]]:
        return iter(self.kept.items())


def record(model: LoadedNet, inputs: Blobs, outputs: Sequence[Write]) -> KeptRun:
    lineage = lineage_of(model.net.layers)
    scores = {
        write: lineage.reads[write.layer][0]
        for write in outputs
        if lineage.layers[write.layer].known_kind.gives_probabilities
    }
    inner = _stage_values(lineage)
    wanted, kept, weaknesses, stays_finite = {*outputs, *scores.values(), *inner}, {}, {}, True
    for write, expected in PlainRun(model, inputs, Precision.FLOAT32, 0, outputs):
        stays_finite &= expected.is_within(float("inf"))
        if found := weakness_of(lineage, write, expected, inputs, Precision.FLOAT32):
            weaknesses[write] = found
        if write in wanted:  # later layers may work in place
            kept[write] = replace(expected, values=expected.values.copy())
    inner.update(scores[each] for each in scores if weaknesses.get(each) is Weakness.SATURATED)
    is_telling = _is_telling(lineage, outputs, kept, weaknesses)
    return KeptRun(
        model, inputs, Precision.FLOAT32, 0, kept, weaknesses, stays_finite, inner, is_telling
    )


def _stage_values(lineage: Lineage) -> set[Write]:
    """What each detection stage makes and reads, with the earlier values that may stand for it."""
    stages = _stages(lineage)
    reads = (read for index in stages for read in lineage.reads[index])
    earlier = traced_back(lineage, reads, lambda kind: kind.shares_memory or kind.fusable)
    return earlier.union(Write(index, 0) for index in stages)


def _stages(lineage: Lineage) -> list[int]:
    return [index for index, layer in enumerate(lineage.layers) if is_detection_stage(layer)]


def _is_telling(
    lineage: Lineage,
    outputs: Sequence[Write],
    kept: Mapping[Write, Expected],
    weaknesses: Mapping[Write, Weakness],
) -> bool:
    stages, dead = _stages(lineage), unexercised(lineage, weaknesses, kept)
    predictions = (
        lineage.reads[index][at]
        for index in stages
        for at in prediction_bottoms(lineage.layers[index])
    )
    telling = (*predictions, *(write for write in outputs if write.layer not in stages))
    selects = any(
        layer.known_kind.size_depends_on_data and not is_detection_stage(layer)
        for layer in lineage.layers
    )
    return not selects and not any(
        each in dead or (each not in weaknesses and is_whole(kept[each].values)) for each in telling
    )
