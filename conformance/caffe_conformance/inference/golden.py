"""The reference's inputs and blobs, under names that `compare` reads back."""

from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.spec.contract import Array, Blobs


def golden_blobs(model: LoadedNet, inputs: Blobs) -> dict[str, Array]:
    """An input keeps its name. What a layer writes over it goes under the layer's name."""
    final = model.forward(inputs)
    lineage = lineage_of(model.net.layers)
    last_writers = {lineage.blob(w): lineage.layers[w.layer] for w in lineage.declared_writes()}
    golden = {**final, **inputs}
    for name in inputs:
        if (writer := last_writers[name]).bottoms:
            is_free = writer.name and writer.name not in golden
            golden[writer.name if is_free else f"{name}:final"] = final[name]
    return golden
