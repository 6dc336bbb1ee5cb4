"""Quantising a graph's body with ONNX Runtime's quantiser."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from caffe_conformance.export.converter.graph import ConvertedGraph, NamedNode, unused_names
from caffe_conformance.export.converter.onnx_file import import_onnx, write_model
from caffe_conformance.export.reduced.body import (
    body_of,
    has_weights,
    largest_values,
    value_inputs,
)
from caffe_conformance.spec.contract import Blobs, Unsupported
from caffe_conformance.spec.extras import import_extra
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted

# These have int8 kernels. Runtimes move a quantiser across Relu, MaxPool and Reshape themselves.
_WITHOUT_WEIGHTS = ("Add", "Concat", "LeakyRelu", "GlobalAveragePool")
_FIRST_OPSET_PER_CHANNEL = 13
# Anything larger marks an empty window, or has overflowed, and would leave no step for the rest.
_LARGEST = 1e30
# Without this, the quantiser logs advice to run its own preparation.
_PREPARED = {"onnx.quant.pre_process": "onnxruntime.quant"}


def in_int8(
    graph: ConvertedGraph, feeds: Callable[[], Iterable[Blobs]], folder: Path
) -> tuple[ConvertedGraph, list[str]]:
    """The graph, and notes. Each call of `feeds` gives the inputs to calibrate on."""
    nodes = [node for node in body_of(graph) if _has_kernel(graph, node)]
    largest = largest_values(graph, nodes, feeds(), folder) if nodes else {}
    nodes = [node for node in nodes if all(largest[x] < _LARGEST for x in value_inputs(node))]
    if not any(has_weights(graph, node) for node in nodes):
        raise Unsupported("the net has no convolution or inner product that int8 can hold")
    per_channel = graph.opset >= _FIRST_OPSET_PER_CHANNEL
    quantised = _quantised(_with_own_inputs(graph, nodes), nodes, feeds(), per_channel, folder)
    notes = [
        f"{len(nodes):,} of {counted(len(graph.nodes), 'operator')} read int8; what comes before "
        "the first weights or after the last stays float32"
    ]
    if not per_channel:
        notes.append(
            f"below opset {_FIRST_OPSET_PER_CHANNEL} a layer's weights share one scale, which "
            f"loses accuracy that {option('--opset', _FIRST_OPSET_PER_CHANNEL)} would keep"
        )
    return quantised, notes


def _has_kernel(graph: ConvertedGraph, node: NamedNode) -> bool:
    if node.op_type in _WITHOUT_WEIGHTS:
        return not any(name in graph.initializers for name in node.inputs)
    if node.op_type == "ConvTranspose" and node.attributes.get("group", 1) != 1:
        return False  # the quantiser gives it too few scales for its bias
    return has_weights(graph, node) and node.inputs[0] not in graph.initializers


def _with_own_inputs(graph: ConvertedGraph, nodes: Sequence[NamedNode]) -> ConvertedGraph:
    """The quantiser rounds a tensor for all its readers, so exact ones must not share it."""
    chosen, body, readers = set(nodes), set(body_of(graph)), defaultdict(list)
    for node in graph.nodes:
        for name in node.inputs:
            readers[name].append(node)
    shared = {
        name
        for node in nodes
        for name in node.inputs
        if name in graph.outputs
        or any(each not in body and each.op_type != "Shape" for each in readers[name])
        if name not in graph.initializers
    }
    result, copies, unused = [], dict[str, str](), unused_names(graph)
    for node in graph.nodes:
        for name in node.inputs if node in chosen else ():
            if name in shared and name not in copies:
                copy = copies[name] = unused.new(f"{name}/to_quantise")
                result.append(NamedNode(copy, "Identity", (name,), (copy,), {}))
        inputs = (copies.get(name, name) if node in chosen else name for name in node.inputs)
        result.append(replace(node, inputs=tuple(inputs)))
    return replace(graph, nodes=result)


def _quantised(
    graph: ConvertedGraph,
    nodes: Sequence[NamedNode],
    feeds: Iterable[Blobs],
    per_channel: bool,
    folder: Path,
) -> ConvertedGraph:
    tools = import_extra("onnxruntime.quantization", "quantising a model")
    source, target = folder / "float32.onnx", folder / "int8.onnx"
    data = write_model(graph, source, _PREPARED)
    types = sorted({node.op_type for node in nodes})
    given = ({name: each[name] for name in graph.inputs} for each in feeds)
    with _without_log():
        tools.quantize_static(
            source,
            target,
            SimpleNamespace(get_next=lambda: next(given, None)),
            op_types_to_quantize=types,
            nodes_to_quantize=[node.name for node in nodes],
            per_channel=per_channel,
            # With 8 bits in the weights, an x86 processor without VNNI saturates its sums.
            reduce_range=True,
            use_external_data_format=data is not None,
            # A result is then rounded only if a chosen node reads it, so the last ones are not.
            extra_options={"OpTypesToExcludeOutputQuantization": types},
        )
    return _read_back(graph, target)


def _read_back(graph: ConvertedGraph, path: Path) -> ConvertedGraph:
    onnx = import_onnx()
    found = onnx.load(path).graph
    nodes = [
        NamedNode(n.name, n.op_type, tuple(n.input), tuple(n.output), _by_name(n.attribute))
        for n in found.node
    ]
    stored = {each.name: onnx.numpy_helper.to_array(each) for each in found.initializer}
    return replace(graph, nodes=nodes, initializers=stored)


def _by_name(attributes: Iterable[SimpleNamespace]) -> Mapping[str, object]:
    return {each.name: each for each in attributes}


@contextmanager
def _without_log() -> Iterator[None]:
    """The quantiser logs to the root, which would set logging up in a program that has not."""
    root, handler = logging.getLogger(), logging.NullHandler()
    root.addHandler(handler)
    try:
        yield
    finally:
        root.removeHandler(handler)
