"""Checking the last stage of a detector that finds nothing in seeded images.

The stage is cut out of the exported graph, and is given seeded offsets and scores.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from caffe_conformance.converter.graph import Graph, NamedNode
from caffe_conformance.net.model import Net
from caffe_conformance.spec.contract import Array, Blobs, Shape

# Enough boxes to overlap and to pass a usual `keep_top_k`, and few enough to suppress quickly.
_CANDIDATES = 600


def seeded_predictions(net: Net, seed: int) -> dict[str, Array]:
    """Offsets and scores in place of the first two bottoms of each DetectionOutput layer."""
    random, blobs = np.random.default_rng(seed), {}
    for layer in net.layers:
        if layer.type == "DetectionOutput":
            offsets, scores = cast("Sequence[Shape]", layer.bottom_shapes[:2])
            values = random.random(scores, np.float32)
            values[random.random(scores) > _CANDIDATES / values[0].size] = 0
            blobs[layer.message.bottom[0]] = random.standard_normal(offsets, np.float32)
            blobs[layer.message.bottom[1]] = values
    return blobs


def graph_from(graph: Graph, given: Blobs, outputs: Collection[str]) -> Graph:
    """The nodes that make these outputs, if the given tensors are inputs."""
    output_names = {blob: graph.output_names[blob] for blob in outputs}
    needed = set(output_names.values())
    nodes: list[NamedNode] = []
    for node in reversed(graph.nodes):
        if any(name in needed and name not in given for name in node.outputs):
            nodes.append(node)
            needed.update(node.inputs)
    inputs: Mapping[str, Sequence[int | str]] = {
        **graph.inputs,
        **{name: values.shape for name, values in given.items()},
    }
    return replace(
        graph,
        inputs={name: tuple(shape) for name, shape in inputs.items() if name in needed},
        outputs={name: graph.outputs[name] for name in output_names.values()},
        output_names=output_names,
        nodes=nodes[::-1],
        initializers={name: x for name, x in graph.initializers.items() if name in needed},
    )
