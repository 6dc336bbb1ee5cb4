"""Computing, as the file is written, all that does not depend on the values of its inputs."""

import importlib
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from caffe_conformance.export.converter.graph import ConvertedGraph, NamedNode
from caffe_conformance.export.converter.onnx_file import import_onnx, node_proto, outline_of
from caffe_conformance.spec.contract import Array, Shape, Unsupported

_MEASURING = ("Shape", "Size")
# ONNX's evaluator would take minutes over a net that starts from DummyData.
_SLOW = ("Conv", "ConvTranspose", "MaxPool", "AveragePool", "LRN", "Resize")


def precomputed(graph: ConvertedGraph) -> ConvertedGraph:
    """For a graph whose inputs have fixed sizes. An output that is constant keeps an Identity."""
    graph = _folded(graph, {})
    # Only a user's own form measures a tensor whose sizes are fixed.
    while measuring := [node for node in graph.nodes if node.op_type in _MEASURING]:
        before, graph = graph, _folded(graph, _inferred_shapes(graph))
        if len(graph.nodes) == len(before.nodes):
            raise Unsupported(f"`{measuring[0].name}` reads a size that is not fixed")
    return only(graph, graph.output_names)


def constant_outputs(graph: ConvertedGraph) -> list[str]:
    """The blobs of a precomputed graph's outputs that no input changes."""
    constants = {node.outputs[0] for node in graph.nodes if _is_constant(node, graph.initializers)}
    return [blob for blob, name in graph.output_names.items() if name in constants]


def only(graph: ConvertedGraph, blobs: Collection[str]) -> ConvertedGraph:
    """With these outputs, and what they need."""
    names = {blob: name for blob, name in graph.output_names.items() if blob in blobs}
    needed, nodes = set(names.values()), []
    for node in reversed(graph.nodes):
        if not needed.isdisjoint(node.outputs):
            needed.update(node.inputs, node.outputs)
            nodes.append(node)
    return replace(
        graph,
        outputs={name: graph.outputs[name] for name in names.values()},
        output_names=names,
        nodes=nodes[::-1],
        initializers={name: x for name, x in graph.initializers.items() if name in needed},
        blob_tensors={key: name for key, name in graph.blob_tensors.items() if name in needed},
        layer_tensors={key: name for key, name in graph.layer_tensors.items() if name in needed},
    )


def _is_constant(node: NamedNode, known: Collection[str]) -> bool:
    return node.op_type not in _SLOW and all(name in known for name in node.inputs if name)


def _folded(graph: ConvertedGraph, shapes: Mapping[str, Shape]) -> ConvertedGraph:
    values, initializers, nodes = dict(graph.initializers), dict(graph.initializers), []
    taken = {*values, *graph.inputs, *(name for node in graph.nodes for name in node.outputs)}
    for node in graph.nodes:
        if node.op_type in _MEASURING and node.inputs[0] in shapes:
            feeds = {node.inputs[0]: np.broadcast_to(np.float32(0), shapes[node.inputs[0]])}
        elif _is_constant(node, values):
            feeds = {name: values[name] for name in node.inputs if name}
        else:
            nodes.append(node)
            continue
        for name, result in zip(node.outputs, _evaluated(node, feeds, graph.opset), strict=True):
            values[name], stored = result, name
            if name in graph.outputs:  # OpenCV gives no initializer as an output
                while stored in taken:
                    stored += "/constant"
                nodes.append(NamedNode(stored, "Identity", (stored,), (name,), {}))
            initializers[stored] = result
    return replace(graph, nodes=nodes, initializers=initializers)


def _evaluated(node: NamedNode, feeds: Mapping[str, Array], opset: int) -> list[Array]:
    if node.op_type == "Identity":  # spares the usual net the evaluator's slow import
        return list(feeds.values())
    onnx = import_onnx()
    inputs, outputs = (
        [onnx.helper.make_empty_tensor_value_info(name) for name in names]
        for names in (feeds, node.outputs)
    )
    alone = onnx.helper.make_graph([node_proto(onnx, node)], node.name, inputs, outputs)
    evaluator = importlib.import_module("onnx.reference").ReferenceEvaluator(alone, {"": opset})
    with np.errstate(all="ignore"):
        return [np.asarray(each) for each in evaluator.run(None, dict(feeds))]


def _inferred_shapes(graph: ConvertedGraph) -> dict[str, Shape]:
    inferred = import_onnx().shape_inference.infer_shapes(outline_of(graph)).graph
    described = (*inferred.input, *inferred.value_info, *inferred.output)
    types = {each.name: each.type.tensor_type for each in described}
    return {
        name: tuple(dim.dim_value for dim in kind.shape.dim)
        for name, kind in types.items()
        if kind.HasField("shape") and all(dim.HasField("dim_value") for dim in kind.shape.dim)
    }
