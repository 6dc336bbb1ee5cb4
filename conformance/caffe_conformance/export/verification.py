"""Running `compare` on an exported file: on each runtime, and at each size that is free."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.ports.onnx_file import OnnxPort, started_runtime
from caffe_conformance.compare.ports.onnx_graph import read_graph
from caffe_conformance.compare.ports.port import Naming, failure_text
from caffe_conformance.compare.result import Comparison
from caffe_conformance.compare.trials import Trial, Trials
from caffe_conformance.export.converter.conversion import Conversion
from caffe_conformance.harness.backends.reply import ReplyStatus
from caffe_conformance.harness.onnx_runtimes.session import RuntimeSession
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.contract import Blobs, Shape, Unavailable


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
    path: Path,
    sessions: Sequence[RuntimeSession],
    inputs: Blobs,
    seed: int,
) -> Iterator[Verification]:
    """The user's inputs, then all of `compare`'s seeded ones, then one for each other size."""
    graph = conversion.graph
    outputs = tuple(graph.output_names)
    first, *others = ((each, model.for_inputs(_blank_inputs(each))) for each in conversion.samples)
    # What is left to show at the other sizes is only that the sizes are free.
    trials = [(shapes, _one_trial(sized, seed)) for shapes, sized in others]
    written = read_graph(path)
    for session in sessions:
        with tempfile.TemporaryDirectory() as folder:
            label = session.title  # the draft's path would mean nothing to the user
            port = OnnxPort(label, Naming(), written, session, Path(folder))
            if inputs:
                given = {name: inputs[name].shape for name in graph.inputs if name in inputs}
                yield Verification(label, given, compare(model, port, inputs, outputs=outputs))
            seeded = compare(first[1], port, outputs=outputs, seed=seed, vary_batch=False)
            yield Verification(label, first[0], seeded)
            for shapes, trial in trials:
                comparison = compare(trial.model, port, trial.inputs, outputs=outputs)
                tried = (f"{trial.description} from seed {seed}", *comparison.tried[1:])
                yield Verification(label, shapes, replace(comparison, tried=tried))


def _one_trial(model: LoadedNet, seed: int) -> Trial:
    return Trials(model, seed, Precision.FLOAT32, {}).strongest()


def _blank_inputs(shapes: Mapping[str, Shape]) -> Blobs:
    """Arrays that stand for their shapes, and take no memory."""
    return {name: np.broadcast_to(np.float32(0), shape) for name, shape in shapes.items()}
