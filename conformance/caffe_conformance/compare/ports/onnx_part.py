"""Cutting the last nodes out of an ONNX file, so that inner tensors can be given to them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from caffe_conformance.compare.ports.onnx_graph import OnnxGraph, copy_with_outputs
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.spec.extras import import_extra

_SIZE_OPERATORS = ("Shape", "Size")


def write_part(graph: OnnxGraph, given: Blobs, output: str, path: Path) -> set[str] | None:
    """Writes the nodes that make `output`, with inputs like `given`, and names all their inputs.

    Returns None if the graph's own inputs reach the output by another way than through `given`.
    """
    onnx = import_extra("onnx", "reading an ONNX file")
    copy_with_outputs(graph, (), path)
    model = onnx.load(path, format="protobuf", load_external_data=False)
    whole = model.graph
    writers = {name: node for node in whole.node for name in node.output if name not in given}
    for_values = {name: n for name, n in writers.items() if n.op_type not in _SIZE_OPERATORS}
    if any(name in graph.inputs and name not in given for name in _needed(output, for_values)):
        return None
    needed = _needed(output, writers)
    part = onnx.GraphProto(name=whole.name)
    part.node.extend(n for n in whole.node if any(x in needed and x in writers for x in n.output))
    for node in part.node:
        node.output[:] = [f"{name}/replaced" if name in given else name for name in node.output]
    part.initializer.extend(x for x in whole.initializer if x.name in needed - given.keys())
    part.sparse_initializer.extend(x for x in whole.sparse_initializer if x.values.name in needed)
    part.input.extend(x for x in whole.input if x.name in needed - given.keys())
    for name in sorted(needed.intersection(given)):
        kind = onnx.helper.np_dtype_to_tensor_dtype(given[name].dtype)
        part.input.append(onnx.helper.make_tensor_value_info(name, kind, given[name].shape))
    declared = (each for each in whole.output if each.name == output)
    part.output.append(next(declared, onnx.ValueInfoProto(name=output)))
    model.graph.CopyFrom(part)
    path.write_bytes(model.SerializeToString())
    return needed.intersection((*given, *graph.inputs))


def _needed(output: str, writers: Mapping[str, Any]) -> set[str]:
    needed, waiting = set(), [output]
    while waiting:
        if (name := waiting.pop()) and name not in needed:
            needed.add(name)
            waiting.extend(_reads(writers[name]) if name in writers else ())
    return needed


def _reads(node: Any) -> Iterator[str]:
    """The branches of an If and the body of a Loop read outer tensors without listing them."""
    yield from node.input
    for attribute in node.attribute:
        for body in (attribute.g, *attribute.graphs):
            yield from (each.name for each in body.output)
            yield from (name for inner in body.node for name in _reads(inner))
