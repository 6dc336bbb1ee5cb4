"""Running `compare` on an exported file: on each runtime, and at each size that is free."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.ports import open_port
from caffe_conformance.compare.result import Comparison
from caffe_conformance.converter.conversion import Conversion
from caffe_conformance.inference.model import Model
from caffe_conformance.spec.contract import Blobs, Shape


@dataclass(frozen=True, eq=False)
class Verification:
    runtime: str  # with its version
    input_shapes: Mapping[str, Shape]
    comparison: Comparison


def verify(
    model: Model,
    conversion: Conversion,
    path: Path,
    runtimes: Sequence[str],
    inputs: Blobs,
    seed: int,
) -> Iterator[Verification]:
    """The user's inputs, if any, and then seeded ones."""
    graph = conversion.graph
    outputs = tuple(graph.output_names)
    for runtime in runtimes:
        with open_port(str(path), runtime=runtime) as port:
            label = port.label.removeprefix(f"{path} on ")
            if inputs:
                shapes = {name: inputs[name].shape for name in graph.inputs if name in inputs}
                yield Verification(label, shapes, compare(model, port, inputs, outputs=outputs))
            for sample in conversion.samples:
                resized = model.for_inputs(blank_inputs(sample))
                yield Verification(
                    label, sample, compare(resized, port, outputs=outputs, seed=seed)
                )


def blank_inputs(shapes: Mapping[str, Shape]) -> Blobs:
    """Arrays that stand for their shapes, and take no memory."""
    return {name: np.broadcast_to(np.float32(0), shape) for name, shape in shapes.items()}
