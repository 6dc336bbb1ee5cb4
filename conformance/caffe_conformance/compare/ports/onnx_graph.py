"""What a comparison needs to know of an ONNX file, read without keeping its weights."""

import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.ports.onnx_nodes import flat_nodes, stored_tensors
from caffe_conformance.compare.ports.onnx_outline import read_outline
from caffe_conformance.compare.ports.onnx_rounding import Rounding, narrowest
from caffe_conformance.compare.ports.port import InputRange
from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.files.overwriting import note_inputs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extras import import_extra

_NUMBER_TYPES = (
    *("FLOAT", "FLOAT16", "DOUBLE"),
    *(f"{sign}INT{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64)),
)
_PIXELS = InputRange(0, 255, is_whole=True)


@dataclass(frozen=True)
class GraphInput:
    dtype: np.dtype[Any]
    shape: tuple[int | None, ...] | None
    range: InputRange | None


@dataclass(frozen=True, eq=False)
class OnnxGraph:
    path: Path
    inputs: Mapping[str, GraphInput]
    outputs: tuple[str, ...]
    # By inner tensor: the tensor that later nodes really read. They differ in a quantised model,
    # where a ReLU may exist only as the range of the quantiser that follows a convolution.
    inner: Mapping[str, str]
    precision: Precision  # the narrowest that goes into an output
    float32: frozenset[str]  # the outputs and inner tensors that no narrower number goes into
    has_fixed_ranges: bool  # some quantiser was calibrated, and does not follow its input
    data_files: frozenset[str]
    opset: int | None


def read_graph(path: Path) -> OnnxGraph:
    onnx = import_extra("onnx", "reading an ONNX file")
    try:
        with os_errors_as_input_errors("read", path):
            model = read_outline(onnx, path)
    except DecodeError as error:
        raise InputError(f"not a readable ONNX model: {error}", path=path) from error
    graph = model.graph
    if not graph.output:
        raise InputError("not a readable ONNX model: it has no outputs", path=path)
    constants = {tensor.name for tensor in graph.initializer}
    rounding = Rounding(onnx, flat_nodes(model, path), path.parent)
    for value in graph.output:
        _require_numbers(onnx, path, "output", value, ("BOOL", "UNDEFINED"))
    inputs = {
        value.name: _input(onnx, path, value, rounding)
        for value in graph.input
        if value.name not in constants  # older models list their weights as inputs
    }
    outputs = tuple(value.name for value in graph.output)
    made = dict.fromkeys(name for node in graph.node for name in node.output if name)
    read = ((name, rounding.after_quantising(name)) for name in made if name not in outputs)
    # What lies inside a function or a subgraph cannot be made an output.
    inner = {name: later if later in made else name for name, later in read}
    precisions = rounding.precisions({x.name: x.type.tensor_type.elem_type for x in graph.input})
    entries = (entry for tensor in stored_tensors(model) for entry in tensor.external_data)
    data_files = frozenset(entry.value for entry in entries if entry.key == "location")
    note_inputs(path.parent / name for name in data_files)
    return OnnxGraph(
        path,
        inputs,
        outputs,
        inner,
        narrowest(precisions[name] for name in outputs),
        frozenset(
            name
            for name in (*outputs, *inner)
            if precisions[inner.get(name, name)] is Precision.FLOAT32
        ),
        rounding.has_fixed_ranges,
        data_files,
        next((each.version for each in model.opset_import if each.domain in ("", "ai.onnx")), None),
    )


def copy_with_outputs(graph: OnnxGraph, names: Iterable[str], copy: Path) -> None:
    """Writes the model with these tensors as further outputs, beside a copy of its data files."""
    onnx = import_extra("onnx", "reading an ONNX file")
    addition = onnx.ModelProto()
    addition.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    shutil.copyfile(graph.path, copy)
    with copy.open("ab") as file:  # protobuf merges messages that follow one another
        file.write(addition.SerializeToString())
    for name in graph.data_files:
        target = (copy.parent / name).resolve()
        if target.is_relative_to(copy.parent.resolve()) and not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(graph.path.parent / name, target)


def _require_numbers(onnx: Any, path: Path, role: str, value: Any, also: tuple[str, ...]) -> None:
    if value.type.WhichOneof("value") not in ("tensor_type", None):
        message = f"its {role} `{value.name}` is a sequence or a map, such as ZipMap makes"
        hint = "only tensors can be compared: export the model without that node"
        raise InputError(message, path=path, hint=hint)
    types = {number: name for name, number in onnx.TensorProto.DataType.items()}
    kind = types.get(value.type.tensor_type.elem_type, "an unknown type")
    if kind not in (*_NUMBER_TYPES, *also):
        message = f"its {role} `{value.name}` is {kind.lower()}, which cannot be compared"
        raise InputError(message, path=path, hint=f"put a Cast at the {role}, so that it is float")


def _input(onnx: Any, path: Path, value: Any, rounding: Rounding) -> GraphInput:
    _require_numbers(onnx, path, "input", value, ())
    tensor = value.type.tensor_type
    dtype = np.dtype(onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))
    sizes = tuple(dim.dim_value if dim.dim_value > 0 else None for dim in tensor.shape.dim)
    if dtype.kind == "f":
        limits = rounding.calibrated_range(value.name)
    elif dtype == np.uint8:
        limits = _PIXELS
    else:
        limits = InputRange(np.iinfo(dtype).min, np.iinfo(dtype).max, is_whole=True)
    return GraphInput(dtype, sizes if tensor.HasField("shape") else None, limits)
