"""Writing a graph as an ONNX file, straight from the weights' own memory."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from caffe_conformance.export.converter.graph import ConvertedGraph, NamedNode, NamedShape
from caffe_conformance.files.wire_format import Chunks, delimited_field
from caffe_conformance.spec.contract import Array, Unsupported
from caffe_conformance.spec.extras import import_extra
from caffe_conformance.spec.version import VERSION

PROTOBUF_LIMIT = 2**31 - 1
# Shape inference reads the values of shapes and axes, which are smaller than this.
_SMALL_BYTES = 1024
_DATA_ALIGNMENT = 65536  # lets a runtime map a tensor into memory, on Windows too


def import_onnx() -> ModuleType:
    return import_extra("onnx", "writing an ONNX file")


def write_model(
    graph: ConvertedGraph, path: Path, metadata: Mapping[str, str], limit: int = PROTOBUF_LIMIT
) -> Path | None:
    """Write `path`. Past `limit` bytes the weights go to a file beside it, which is returned."""
    onnx = import_onnx()
    _check(onnx, outline_of(graph))
    model = _without_initializers(onnx, graph, metadata)
    tensors = [_inline(onnx, name, values) for name, values in graph.initializers.items()]
    chunks, data_path = _serialised(onnx, model, tensors), None
    if sum(map(len, chunks)) > limit:
        data_path = path.with_name(f"{path.name}.data")
        chunks = _serialised(onnx, model, _write_data(onnx, graph, data_path))
    with path.open("wb") as file:
        file.writelines(chunks)
    return data_path


def _without_initializers(onnx: Any, graph: ConvertedGraph, metadata: Mapping[str, str]) -> Any:
    def declared(shapes: Mapping[str, NamedShape]) -> list[Any]:
        types = {name: graph.input_types.get(name, np.dtype(np.float32)) for name in shapes}
        make = onnx.helper.make_tensor_value_info
        return [make(name, _element_type(onnx, types[name]), x) for name, x in shapes.items()]

    nodes = [node_proto(onnx, node) for node in graph.nodes]
    opsets = [onnx.helper.make_opsetid("", graph.opset)]
    model = onnx.helper.make_model(
        onnx.helper.make_graph(nodes, graph.name, declared(graph.inputs), declared(graph.outputs)),
        opset_imports=opsets,
        ir_version=onnx.helper.find_min_ir_version_for(opsets),
        producer_name="caffe-conformance",
        producer_version=VERSION,
    )
    onnx.helper.set_model_props(model, dict(metadata))
    return model


def node_proto(onnx: Any, node: NamedNode) -> Any:
    proto = onnx.helper.make_node(node.op_type, node.inputs, node.outputs, node.name)
    for name, value in sorted(node.attributes.items()):
        if isinstance(value, onnx.AttributeProto):  # from a user's own form
            proto.attribute.append(value)
        else:
            plain = _element_type(onnx, value) if isinstance(value, np.dtype) else value
            proto.attribute.append(onnx.helper.make_attribute(name, plain))
    return proto


def _element_type(onnx: Any, dtype: np.dtype[Any]) -> int:
    return int(onnx.helper.np_dtype_to_tensor_dtype(dtype))


def outline_of(graph: ConvertedGraph) -> Any:
    """A model for ONNX's tools. Its weights are inputs, or they would be copied three times."""
    onnx = import_onnx()
    outline = _without_initializers(onnx, graph, {})
    for name, values in graph.initializers.items():
        if values.nbytes < _SMALL_BYTES:
            outline.graph.initializer.append(onnx.numpy_helper.from_array(values, name))
        else:
            kind = _element_type(onnx, values.dtype)
            outline.graph.input.append(onnx.helper.make_tensor_value_info(name, kind, values.shape))
    return outline


def _check(onnx: Any, outline: Any) -> None:
    try:
        onnx.checker.check_model(outline, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        raise Unsupported(
            f"ONNX's checker refuses the graph: {' '.join(str(error).split())}"
        ) from None


def _header(onnx: Any, name: str, values: Array) -> Any:
    return onnx.TensorProto(
        name=name, dims=values.shape, data_type=_element_type(onnx, values.dtype)
    )


def _raw(values: Array) -> memoryview:
    return np.ascontiguousarray(values, values.dtype.newbyteorder("<")).reshape(-1).data.cast("B")


def _inline(onnx: Any, name: str, values: Array) -> Chunks:
    header = _header(onnx, name, values).SerializeToString()
    return [header, *delimited_field(onnx.TensorProto.RAW_DATA_FIELD_NUMBER, [_raw(values)])]


def _write_data(onnx: Any, graph: ConvertedGraph, path: Path) -> list[Chunks]:
    tensors = []
    with path.open("wb") as file:
        for name, values in graph.initializers.items():
            if values.nbytes < _SMALL_BYTES:
                tensors.append(_inline(onnx, name, values))
                continue
            if values.nbytes >= _DATA_ALIGNMENT:
                file.write(bytes(-file.tell() % _DATA_ALIGNMENT))
            header = _header(onnx, name, values)
            header.data_location = onnx.TensorProto.EXTERNAL
            place = {"location": path.name, "offset": file.tell(), "length": values.nbytes}
            for key, value in place.items():
                header.external_data.add(key=key, value=str(value))
            file.write(_raw(values))
            tensors.append([header.SerializeToString()])
    return tensors


def _serialised(onnx: Any, model: Any, tensors: Iterable[Chunks]) -> Chunks:
    """The model with these initializers. The protobuf library would hold three more copies."""
    number = onnx.GraphProto.INITIALIZER_FIELD_NUMBER
    initializers = (chunk for tensor in tensors for chunk in delimited_field(number, tensor))
    rest = onnx.ModelProto()
    rest.CopyFrom(model)
    rest.ClearField("graph")
    graph = [model.graph.SerializeToString(), *initializers]
    return [rest.SerializeToString(), *delimited_field(onnx.ModelProto.GRAPH_FIELD_NUMBER, graph)]
