"""Running `compare` on an exported file: on each runtime, and at each size that is free."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.ports import Naming, open_port
from caffe_conformance.compare.result import Comparison
from caffe_conformance.compare.trials import Trial, Trials
from caffe_conformance.converter.conversion import Conversion
from caffe_conformance.converter.graph import Graph
from caffe_conformance.converter.onnx_file import write_model
from caffe_conformance.export.detection_stage import graph_from, seeded_predictions
from caffe_conformance.inference.model import Model
from caffe_conformance.spec.contract import Blobs, Shape
from caffe_conformance.support.files import os_errors_as_input_errors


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
    """The user's inputs, then all of `compare`'s seeded ones, then one for each other size."""
    graph = conversion.graph
    outputs = tuple(graph.output_names)
    first, *others = ((each, model.for_inputs(_blank_inputs(each))) for each in conversion.samples)
    # What is left to show at the other sizes is only that the sizes are free.
    trials = [(shapes, _one_trial(sized, seed)) for shapes, sized in others]
    for runtime in runtimes:
        with open_port(str(path), runtime=runtime) as port:
            # The draft's path would mean nothing to the user.
            label = port.label = port.label.removeprefix(f"{path} on ")
            if inputs:
                given = {name: inputs[name].shape for name in graph.inputs if name in inputs}
                yield Verification(label, given, compare(model, port, inputs, outputs=outputs))
            seeded = compare(first[1], port, outputs=outputs, seed=seed, vary_batch=False)
            yield Verification(label, first[0], seeded)
            for shapes, trial in trials:
                comparison = compare(trial.model, port, trial.inputs, outputs=outputs)
                tried = (f"{trial.description}, from seed {seed}",)
                yield Verification(label, shapes, replace(comparison, tried=tried))
        if seeded.unexercised:
            yield from _detection_stage(seeded, graph, path, runtime, label, seed)


def _detection_stage(
    whole: Comparison, graph: Graph, path: Path, runtime: str, label: str, seed: int
) -> Iterator[Verification]:
    """Completes the proof of a detector that is proven up to its offsets and scores."""
    net, outputs = whole.model.net, tuple(whole.unexercised)
    predictions = seeded_predictions(net, seed)
    names = {blob: graph.blob_tensors[blob] for blob in predictions}
    proven = {*graph.inputs, *map(graph.blob_tensors.get, whole.exercised)}
    if not predictions or not proven.issuperset(names.values()):
        return
    stage = graph_from(graph, {names[blob]: x for blob, x in predictions.items()}, outputs)
    stage_path = path.with_name(f"stage-{path.name}")
    with os_errors_as_input_errors("write", stage_path):
        write_model(stage, stage_path, {})
    inputs = {**_one_trial(whole.model, seed).inputs, **predictions}
    with open_port(str(stage_path), runtime=runtime, naming=Naming(names)) as port:
        port.label = label
        comparison = compare(whole.model, port, inputs, outputs=outputs)
    tried = (f"offsets and scores for the detection stage alone, from seed {seed}",)
    shapes = {name: values.shape for name, values in predictions.items()}
    yield Verification(label, shapes, replace(comparison, tried=tried))


def _one_trial(model: Model, seed: int) -> Trial:
    return Trials(model, seed, Precision.FLOAT32, {}).strongest()


def _blank_inputs(shapes: Mapping[str, Shape]) -> Blobs:
    """Arrays that stand for their shapes, and take no memory."""
    return {name: np.broadcast_to(np.float32(0), shape) for name, shape in shapes.items()}
