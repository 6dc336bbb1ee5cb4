"""The part of a graph that may lose precision: the nodes with weights, and those between them.

What comes before the first weights or after the last stays exact, and so does any way between them
that passes through another operator. That covers sizes, indices, labels and detection stages.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from caffe_conformance.export.converter.graph import ConvertedGraph, NamedNode, unused_names
from caffe_conformance.export.converter.onnx_file import write_model
from caffe_conformance.harness.onnx_runtimes.drivers import ModelRefused, OnnxRuntimeDriver
from caffe_conformance.spec.contract import Blobs, Unsupported

WEIGHTED = ("Conv", "ConvTranspose", "Gemm", "MatMul")
# Every input of these holds values.
_ARITHMETIC = (
    *WEIGHTED,
    *("Add", "Sub", "Mul", "Max", "Min", "Concat", "PRelu", "Clip", "BatchNormalization"),
)
# Only the first input of these holds values. Any others hold sizes or axes.
_UNARY = (
    *("Relu", "LeakyRelu", "Elu", "Sigmoid", "Tanh", "Abs", "Neg"),
    *("MaxPool", "AveragePool", "GlobalMaxPool", "GlobalAveragePool", "ReduceMean"),
    *("Identity", "Reshape", "Flatten", "Transpose", "Slice", "Expand", "Tile"),
)


def value_inputs(node: NamedNode) -> list[str]:
    """Empty for a node that must stay exact."""
    if len(node.outputs) > 1:  # its second output holds positions
        return []
    if node.op_type in _ARITHMETIC:
        return list(filter(None, node.inputs))
    if node.op_type == "Pad":
        return [node.inputs[0], *filter(None, node.inputs[2:3])]
    return [node.inputs[0]] if node.op_type in _UNARY else []


def has_weights(graph: ConvertedGraph, node: NamedNode) -> bool:
    return node.op_type in WEIGHTED and node.inputs[1] in graph.initializers


def body_of(graph: ConvertedGraph) -> list[NamedNode]:
    after: set[str] = set()
    for node in graph.nodes:
        if has_weights(graph, node) or not after.isdisjoint(value_inputs(node)):
            after.update(node.outputs)
    body, before = [], set[str]()
    for node in reversed(graph.nodes):
        if has_weights(graph, node) or (node.outputs[0] in before and node.outputs[0] in after):
            body.append(node)
            before.update(value_inputs(node))
    return body[::-1]


def largest_values(
    graph: ConvertedGraph, nodes: Sequence[NamedNode], feeds: Iterable[Blobs], folder: Path
) -> Mapping[str, float]:
    """The largest magnitude in each tensor that the nodes read or write, over all the feeds."""
    names = dict.fromkeys(name for node in nodes for name in (*value_inputs(node), *node.outputs))
    stored = {name: graph.initializers[name] for name in names if name in graph.initializers}
    largest = {name: float(max(x.max(), -x.min())) for name, x in stored.items()}
    probes, results, unused = [], {}, unused_names(graph)
    for name in (name for name in names if name not in stored):
        sizes, result = (unused.new(f"{name}/{step}") for step in ("sizes", "largest"))
        probes.append(NamedNode(sizes, "Abs", (name,), (sizes,), {}))
        probes.append(NamedNode(result, "ReduceMax", (sizes,), (result,), {"keepdims": 0}))
        results[result] = name
    probed = replace(graph, nodes=[*graph.nodes, *probes], outputs=dict.fromkeys(results, ()))
    write_model(probed, path := folder / "ranges.onnx", {})
    try:
        run = OnnxRuntimeDriver().load(str(path))
        for each in feeds:
            for result, value in run({name: each[name] for name in graph.inputs}).items():
                name = results[result]
                largest[name] = float(np.maximum(value, largest.get(name, 0)))  # keeps a NaN
    except ModelRefused as refusal:
        raise Unsupported(f"ONNX Runtime cannot measure the model's values: {refusal}") from None
    return largest
