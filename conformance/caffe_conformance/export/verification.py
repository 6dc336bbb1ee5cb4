"""Running `compare` on an exported file: on each runtime, and at each size that is free."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from caffe_conformance.compare.comparison import carry_out
from caffe_conformance.compare.criteria import Criteria
from caffe_conformance.compare.evidence import Feedings
from caffe_conformance.compare.planning import ComparisonPlan, Effort, plan_for
from caffe_conformance.compare.ports.onnx_file import started_runtime
from caffe_conformance.compare.ports.port import Port, failure_text
from caffe_conformance.compare.result import Comparison
from caffe_conformance.export.converter.conversion import Conversion
from caffe_conformance.harness.backends.reply import ReplyStatus
from caffe_conformance.harness.onnx_runtimes.session import RuntimeSession
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.contract import Blobs, Shape, Unavailable
from caffe_conformance.spec.progress import in_steps

# Each with its inputs' shapes.
_Plans: TypeAlias = Sequence[tuple[Mapping[str, Shape], ComparisonPlan]]


@dataclass(frozen=True, eq=False)
class Verification:
    runtime: str  # with its version
    input_shapes: Mapping[str, Shape]
    comparison: Comparison

    def __post_init__(self) -> None:
        """A runtime that is broken, or too slow, has not checked the file at all."""
        failure = self.comparison.failure
        if failure and failure.status in (ReplyStatus.ERROR, ReplyStatus.TIMEOUT):
            cause = failure_text(self.runtime, failure)
            raise Unavailable(f"nothing was written, since the file could not be checked: {cause}")


@contextmanager
def started(runtimes: Sequence[str]) -> Iterator[list[RuntimeSession]]:
    """The runtimes start while the net is converted."""
    with ExitStack() as running:
        yield [running.enter_context(started_runtime(each)) for each in runtimes]


def verify(
    model: LoadedNet,
    conversion: Conversion,
    ports: Iterable[Port],
    inputs: Blobs,
    seed: int,
) -> Iterator[Verification]:
    """The user's inputs, and then seeded ones at each size, on one runtime after another.

    The runtimes share one reference pass for each input. The smallest size gets every kind of
    input, and the others only the strongest. Inner tensors are compared where the outputs leave a
    doubt, and once in any case.
    """
    plans: _Plans = ()
    fed: Feedings = {}
    for port in ports:
        is_first, plans = not plans, plans or _plans(model, conversion, port, inputs, seed)
        own = _with_the_last_in_depth(plans) if is_first else plans
        for shapes, plan in in_steps(f"proving on {port.label}", own, len(own), "checks"):
            yield Verification(port.label, shapes, carry_out(plan, port, fed))


def _plans(
    model: LoadedNet, conversion: Conversion, port: Port, inputs: Blobs, seed: int
) -> _Plans:
    graph, plans = conversion.graph, list[tuple[Mapping[str, Shape], ComparisonPlan]]()
    outputs, effort = tuple(graph.output_names), Effort(varies_batch=False, outputs_first=True)
    if inputs:
        given = {name: inputs[name].shape for name in graph.inputs if name in inputs}
        plans.append((given, plan_for(model, port, inputs, Criteria(), outputs, 0, effort)))
    smallest = min(conversion.samples, key=lambda each: sum(map(math.prod, each.values())))
    for shapes in conversion.samples:
        sized = model.for_inputs(_blank_inputs(shapes))
        effort = replace(effort, tries_each_kind=shapes is smallest)
        plans.append((shapes, plan_for(sized, port, None, Criteria(), outputs, seed, effort)))
    return plans


def _with_the_last_in_depth(plans: _Plans) -> _Plans:
    """The last, so that the runtime need not load a large file again after its copy."""
    *others, (shapes, last) = plans
    in_depth = replace(last.usual[-1], shown_first=())
    return [*others, (shapes, replace(last, usual=[*last.usual[:-1], in_depth]))]


def _blank_inputs(shapes: Mapping[str, Shape]) -> Blobs:
    """Arrays that stand for their shapes, and take no memory."""
    return {name: np.broadcast_to(np.float32(0), shape) for name, shape in shapes.items()}
