"""The reference's inputs and blobs, under names that `compare` reads back."""

from caffe_conformance.inference.experiment import Experiment
from caffe_conformance.inference.reference import final_blobs
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.spec.contract import Array


def golden_blobs(experiment: Experiment) -> dict[str, Array]:
    """An input keeps its name. If a layer overwrites it, the result goes under that layer's."""
    inputs = experiment.request.inputs
    final = final_blobs(experiment.request)
    lineage = lineage_of(experiment.net.layers)
    last_writers = {lineage.blob(w): lineage.layers[w.layer] for w in lineage.declared_writes()}
    golden = {**final, **inputs}
    for name in inputs:
        if (writer := last_writers[name]).bottoms:
            is_free = writer.name and writer.name not in golden
            golden[writer.name if is_free else f"{name}:final"] = final[name]
    return golden
