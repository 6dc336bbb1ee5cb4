"""What a comparison needs to know of an ONNX file, read without keeping its weights."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from google.protobuf.message import DecodeError

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.ports.port import InputRange
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.extras import import_extra
from caffe_conformance.support.files import os_errors_as_input_errors
from caffe_conformance.support.overwriting import note_inputs

_NUMBER_TYPES = (
    *("FLOAT", "FLOAT16", "DOUBLE"),
    *(f"{sign}INT{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64)),
)
_QUANTISED_OPERATORS = ("QuantizeLinear", "DequantizeLinear", "Integer")
_COPYING_OPERATORS = ("Concat", "Flatten", "Identity", "Reshape", "Slice", "Split", "Transpose")
_PIXELS = InputRange(0, 255, is_whole=True)

_Readers: TypeAlias = Mapping[str, list[Any]]  # the nodes that read each tensor


@dataclass(frozen=True)
class GraphInput:
    dtype: np.dtype[Any]
    shape: tuple[int | None, ...] | None
    range: InputRange | None


@dataclass(frozen=True, eq=False)
class Graph:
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


def read_graph(path: Path) -> Graph:
    onnx = import_extra("onnx", "reading an ONNX file")
    try:
        with os_errors_as_input_errors("read", path):
            model = onnx.load(path, format="protobuf", load_external_data=False)
    except DecodeError as error:
        raise InputError(f"not a readable ONNX model: {error}", path=path) from error
    graph = model.graph
    if not graph.output:
        raise InputError("not a readable ONNX model: it has no outputs", path=path)
    constants = {tensor.name: tensor for tensor in graph.initializer}
    readers = defaultdict(list)
    for node in graph.node:
        for name in node.input:
            readers[name].append(node)
    for value in graph.output:
        _require_numbers(onnx, path, "output", value, ("BOOL", "UNDEFINED"))
    inputs = {
        value.name: _input(onnx, path, value, readers, constants)
        for value in graph.input
        if value.name not in constants  # older models list their weights as inputs
    }
    outputs = tuple(value.name for value in graph.output)
    made = (name for node in graph.node for name in node.output if name and name not in outputs)
    tensors = [
        *constants.values(),
        *(a.t for n in graph.node for a in n.attribute if a.HasField("t")),
    ]
    data_files = frozenset(e.value for t in tensors for e in t.external_data if e.key == "location")
    note_inputs(path.parent / name for name in data_files)
    inner = {name: _after_quantising(name, readers) for name in made}
    precisions = _precisions(onnx, graph, readers)
    return Graph(
        path,
        inputs,
        outputs,
        inner,
        _narrowest(precisions[name] for name in outputs),
        frozenset(
            name
            for name in (*outputs, *inner)
            if precisions[inner.get(name, name)] is Precision.FLOAT32
        ),
        any(node.op_type == "QuantizeLinear" for node in graph.node),
        data_files,
        next((each.version for each in model.opset_import if each.domain in ("", "ai.onnx")), None),
    )


def copy_with_outputs(graph: Graph, names: Iterable[str], copy: Path) -> None:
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


def _input(
    onnx: Any, path: Path, value: Any, readers: _Readers, constants: Mapping[str, Any]
) -> GraphInput:
    _require_numbers(onnx, path, "input", value, ())
    tensor = value.type.tensor_type
    dtype = np.dtype(onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))
    sizes = tuple(dim.dim_value if dim.dim_value > 0 else None for dim in tensor.shape.dim)
    if dtype.kind == "f":
        limits = next(_calibrated_ranges(onnx, value.name, readers, constants), None)
    elif dtype == np.uint8:
        limits = _PIXELS
    else:
        limits = InputRange(np.iinfo(dtype).min, np.iinfo(dtype).max, is_whole=True)
    return GraphInput(dtype, sizes if tensor.HasField("shape") else None, limits)


def _calibrated_ranges(
    onnx: Any, tensor: str, readers: _Readers, constants: Mapping[str, Any]
) -> Iterator[InputRange]:
    """The ranges of the quantisers that read the tensor, or a rearranged copy of it."""
    for node in readers.get(tensor, ()):
        for copy in node.output if node.op_type in _COPYING_OPERATORS else ():
            yield from _calibrated_ranges(onnx, copy, readers, constants)
        settings = [constants.get(name) for name in node.input[1:]]
        is_stored = len(settings) == 2 and all(each and not each.external_data for each in settings)
        if node.op_type == "QuantizeLinear" and is_stored:
            scale, zero = map(onnx.numpy_helper.to_array, settings)
            if scale.size == 1 and zero.dtype.kind in "iu":
                steps = np.iinfo(zero.dtype)
                low, high = ((end - zero.item()) * scale.item() for end in (steps.min, steps.max))
                yield InputRange(low, high, is_whole=False)


def _after_quantising(name: str, readers: _Readers) -> str:
    tensor = name
    for operator in ("QuantizeLinear", "DequantizeLinear"):
        nodes = readers.get(tensor, [])
        if not nodes or any(node.op_type != operator for node in nodes):
            return name
        tensor = nodes[0].output[0]
    return tensor


def _precisions(onnx: Any, graph: Any, readers: _Readers) -> Mapping[str, Precision]:
    """For each tensor, the narrowest numbers that have gone into it."""
    by_type = {
        onnx.TensorProto.FLOAT16: Precision.FLOAT16,
        onnx.TensorProto.BFLOAT16: Precision.BFLOAT16,
    }
    types = {value.name: value.type.tensor_type.elem_type for value in graph.input}
    types |= {tensor.name: tensor.data_type for tensor in graph.initializer}
    waiting = [(name, by_type[kind]) for name, kind in types.items() if kind in by_type]
    for node in graph.node:
        made = (each.i if each.name == "to" else each.t.data_type for each in node.attribute)
        own = [by_type[kind] for kind in made if kind in by_type]
        if node.op_type.endswith(_QUANTISED_OPERATORS):
            own.append(Precision.INT8)
        waiting += ((name, _narrowest(own)) for name in node.output)
    # Tools that insert casts leave the nodes out of order, so one pass in order would not do.
    found: defaultdict[str, Precision] = defaultdict(lambda: Precision.FLOAT32)
    while waiting:
        name, precision = waiting.pop()
        if name and _narrowest((found[name], precision)) is not found[name]:
            found[name] = precision
            waiting += ((each, precision) for node in readers.get(name, ()) for each in node.output)
    return found


def _narrowest(precisions: Iterable[Precision]) -> Precision:
    return max(precisions, key=list(Precision).index, default=Precision.FLOAT32)
