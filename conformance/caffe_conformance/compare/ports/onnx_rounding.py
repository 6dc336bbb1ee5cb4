"""Where an ONNX model leaves float32: its narrow types, and its quantisers with their ranges."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.ports.onnx_nodes import OnnxNode
from caffe_conformance.compare.ports.port import InputRange
from caffe_conformance.spec.contract import Array

# ONNX's own, and those that ONNX Runtime fuses them into, such as QGemm and DynamicQuantizeMatMul.
_QUANTISED_OPERATOR = re.compile(r"[Qq]uantize|Integer|NBits|^Q[A-Z]")
_COPYING_OPERATORS = (
    *("Cast", "Concat", "Flatten", "Identity", "Reshape", "Slice", "Split"),
    *("Squeeze", "Transpose", "Unsqueeze"),
)
_SAME_VALUES = ("Cast", "Identity", "Reshape", "Squeeze", "Unsqueeze")
_LONGEST_CHAIN = 16  # of such operators, from a constant to its quantiser
_MOST_SCALES = 2**16


@dataclass(frozen=True, eq=False)
class Rounding:
    onnx: Any
    nodes: Sequence[OnnxNode]
    folder: Path  # of the external data

    @property
    def has_fixed_ranges(self) -> bool:
        return any(node.op_type.startswith(("QuantizeLinear", "QLinear")) for node in self.nodes)

    def precisions(self, input_types: Mapping[str, int]) -> Mapping[str, Precision]:
        """For each tensor, the narrowest numbers that have gone into it."""
        types = self.onnx.TensorProto
        by_type = {types.FLOAT16: Precision.FLOAT16, types.BFLOAT16: Precision.BFLOAT16}
        waiting = [(name, by_type[kind]) for name, kind in input_types.items() if kind in by_type]
        for node in self.nodes:
            made = [x.i if key == "to" else x.t.data_type for key, x in node.attributes.items()]
            made += [node.stored.data_type] if node.stored else []
            own = [by_type[kind] for kind in made if kind in by_type]
            if _QUANTISED_OPERATOR.search(node.op_type):
                own.append(Precision.INT8)
            waiting += ((name, narrowest(own)) for name in node.outputs)
        # Tools that insert casts leave the nodes out of order, so one pass in order would not do.
        found: defaultdict[str, Precision] = defaultdict(lambda: Precision.FLOAT32)
        while waiting:
            name, precision = waiting.pop()
            if name and narrowest((found[name], precision)) is not found[name]:
                found[name] = precision
                readers = self._readers.get(name, ())
                waiting += ((each, precision) for node in readers for each in node.outputs)
        return found

    def after_quantising(self, name: str) -> str:
        """The tensor that later nodes read in its place."""
        tensor = name
        for operator in ("QuantizeLinear", "DequantizeLinear"):
            nodes = self._readers.get(tensor, [])
            if not nodes or any(node.op_type != operator or not node.outputs for node in nodes):
                return name
            tensor = nodes[0].outputs[0]
        return tensor

    def calibrated_range(self, name: str) -> InputRange | None:
        """What every quantiser can hold that reads the tensor, or a rearranged copy of it."""
        ranges = [found for node in self._quantisers_of(name) if (found := self._range(node))]
        if not ranges:
            return None
        low, high = max(each.low for each in ranges), min(each.high for each in ranges)
        return InputRange(low, high, is_whole=False) if low < high else ranges[0]

    @cached_property
    def _readers(self) -> Mapping[str, list[OnnxNode]]:
        readers = defaultdict(list)
        for node in self.nodes:
            for name in node.inputs:
                readers[name].append(node)
        return readers

    @cached_property
    def _writers(self) -> Mapping[str, OnnxNode]:
        return {name: node for node in self.nodes for name in node.outputs if name}

    def _quantisers_of(self, name: str) -> Iterator[OnnxNode]:
        waiting, seen = [name], {name, ""}
        while waiting:
            for node in self._readers.get(waiting.pop(), ()):
                if node.op_type == "QuantizeLinear":
                    yield node
                elif node.op_type in _COPYING_OPERATORS:
                    waiting += (each for each in node.outputs if each not in seen)
                    seen.update(node.outputs)

    def _range(self, quantiser: OnnxNode) -> InputRange | None:
        _, scale_name, zero_name, *_ = *quantiser.inputs, "", ""
        scale, zero = self._constant(scale_name), self._constant(zero_name)
        if not zero_name:
            stated = quantiser.attributes.get("output_dtype")
            zero = np.zeros(1, self._dtype(stated.i) if stated and stated.i else np.uint8)
        if scale is None or zero is None or zero.dtype.kind not in "iu":
            return None
        if not scale.size or zero.size not in (1, scale.size):
            return None
        steps, zeros = np.iinfo(zero.dtype), zero.ravel().astype(float)
        low, high = ((end - zeros) * scale.ravel().astype(float) for end in (steps.min, steps.max))
        return InputRange(float(low.max()), float(high.min()), is_whole=False)

    def _constant(self, name: str, steps: int = _LONGEST_CHAIN) -> Array | None:
        """A scale or zero point, in any shape. None if it is computed as the model runs."""
        if not steps or (node := self._writers.get(name)) is None:
            return None
        if node.op_type in ("Constant", "ConstantOfShape"):
            return self._value(node)
        if node.op_type not in _SAME_VALUES or not node.inputs:
            return None
        values, to = self._constant(node.inputs[0], steps - 1), node.attributes.get("to")
        return values if values is None or to is None else values.astype(self._dtype(to.i))

    def _value(self, constant: OnnxNode) -> Array | None:
        stated = map(self.onnx.helper.get_attribute_value, constant.attributes.values())
        value = constant.stored or next(stated, 0.0)
        if not isinstance(value, self.onnx.TensorProto):
            return numbers if (numbers := np.asarray(value)).dtype.kind in "fi" else None
        if math.prod(value.dims) > _MOST_SCALES:
            return None
        try:
            return np.asarray(self.onnx.numpy_helper.to_array(value, str(self.folder)))
        except (OSError, TypeError, ValueError, self.onnx.checker.ValidationError):
            return None  # the runtime will say what is wrong with the file

    def _dtype(self, number: int) -> Any:
        known = self.onnx.helper.get_all_tensor_dtypes()
        return self.onnx.helper.tensor_dtype_to_np_dtype(number) if number in known else float


def narrowest(precisions: Iterable[Precision]) -> Precision:
    return max(precisions, key=list(Precision).index, default=Precision.FLOAT32)
