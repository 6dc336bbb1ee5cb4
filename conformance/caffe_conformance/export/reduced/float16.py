"""Computing a graph's body in float16, between casts from and to float32.

ONNX Runtime's converter clamps what overflows, and rounds the values that pass between two of the
nodes that it is told to leave alone. So it cannot keep a stage exact.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.ports.port import pixel_range
from caffe_conformance.compare.trials import Trials
from caffe_conformance.export.converter.graph import ConvertedGraph, NamedNode, Names, unused_names
from caffe_conformance.export.reduced.body import (
    body_of,
    has_weights,
    largest_values,
    value_inputs,
)
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pixels import Pixels
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.text import counted, listed

_HALF, _FLOAT = np.dtype(np.float16), np.dtype(np.float32)
_LARGEST = float(np.finfo(_HALF).max)
# Other inputs may give larger values than those that were tried, and so may a partial sum.
_HEADROOM = 4
# In a tensor with no value above this, too many lie where float16 has lost digits.
_SMALLEST = 2.0**-10
_MOST_NAMED = 3


def trial_inputs(
    model: LoadedNet, given: Blobs, pixels: Mapping[str, Pixels], seed: int
) -> list[Blobs]:
    """The user's, and seeded ones as large as pixels, which any net may be given."""
    ranges = {name: pixel_range(each) for name, each in pixels.items()}
    trials = Trials(model, seed, Precision.FLOAT32, ranges).usual()
    return [*([given] if given else []), *(each.inputs for each in trials)]


def in_float16(
    graph: ConvertedGraph, feeds: Iterable[Blobs], folder: Path
) -> tuple[ConvertedGraph, list[str]]:
    """The graph, and notes. `feeds` show which values would not fit."""
    graph = _with_plain_statistics(graph)
    body = body_of(graph)
    largest = largest_values(graph, body, feeds, folder) if body else {}
    unfit = [node for node in body if not _fits(graph, node, largest)]
    # OpenCV 5 refuses a slope in float16.
    narrow = {node for node in body if node.op_type != "PRelu"}.difference(unfit)
    # A node that stays float32 can still have its weights stored in half the space.
    weights = [node.inputs[1] for node in body if has_weights(graph, node)]
    stored = {name for name in weights if _SMALLEST <= largest[name] <= _LARGEST}
    stored.update(_tables(graph))
    casting = _Casting(graph, unused_names(graph), stored)
    for node in graph.nodes:
        casting.add(node, _HALF if node in narrow else _FLOAT)
    notes = [
        f"{len(narrow):,} of {counted(len(graph.nodes), 'operator')} compute in float16; what "
        "comes before the first weights or after the last stays float32"
    ]
    if unfit:
        names = [f"`{node.name}`" for node in unfit[:_MOST_NAMED]]
        names += [f"{len(unfit) - _MOST_NAMED:,} more"] * (len(unfit) > _MOST_NAMED)
        notes.append(f"kept in float32, for values too large or small for float16: {listed(names)}")
    return replace(graph, nodes=casting.nodes, initializers=casting.initializers), notes


def _fits(graph: ConvertedGraph, node: NamedNode, largest: Mapping[str, float]) -> bool:
    for place, name in enumerate((*node.outputs, *value_inputs(node))):
        is_stored = name in graph.initializers
        # A tiny bias does no harm, and a tiny factor does.
        may_be_tiny = is_stored and (place > 2 or node.op_type in ("Add", "Sub", "Clip", "Pad"))
        if not largest[name] <= _LARGEST / (1 if is_stored else _HEADROOM):
            return False
        if 0 < largest[name] < _SMALLEST and not may_be_tiny:
            return False
    return True


def _tables(graph: ConvertedGraph) -> Iterable[str]:
    """Embed's weights."""
    for name in (node.inputs[0] for node in graph.nodes if node.op_type == "Gather"):
        values = graph.initializers.get(name)
        if values is not None and name.endswith("/weights"):
            yield from [name] * bool(_SMALLEST <= np.abs(values).max() <= _LARGEST)


def _with_plain_statistics(graph: ConvertedGraph) -> ConvertedGraph:
    """A variance seldom fits float16, so it is moved into the scale and becomes 1."""
    nodes, stored, unused = [], dict(graph.initializers), unused_names(graph)
    for node in graph.nodes:
        inputs = node.inputs
        if node.op_type == "BatchNormalization" and all(name in stored for name in inputs[1:]):
            eps, variance = node.attributes.get("epsilon", 1e-5), stored[inputs[4]]
            with np.errstate(all="ignore"):
                scale = stored[inputs[1]] * np.sqrt((1 + eps) / (variance.astype(float) + eps))
            new = unused.new(f"{node.name}/factor"), unused.new(f"{node.name}/ones")
            stored |= {new[0]: scale.astype(_FLOAT), new[1]: np.ones_like(variance)}
            inputs = (inputs[0], new[0], *inputs[2:4], new[1])
        nodes.append(replace(node, inputs=inputs))
    read = {name for node in nodes for name in node.inputs}
    return replace(graph, nodes=nodes, initializers={n: x for n, x in stored.items() if n in read})


@dataclass(eq=False)
class _Casting:
    """A value keeps its name where it is computed, and an output keeps it in float32."""

    graph: ConvertedGraph
    unused: Names
    stored_in_half: set[str]
    nodes: list[NamedNode] = field(default_factory=list)
    initializers: dict[str, Array] = field(default_factory=dict)
    # By the value's name and a type: the tensor that holds it in that type.
    _tensors: dict[tuple[str, np.dtype[np.generic]], str] = field(default_factory=dict)

    def add(self, node: NamedNode, dtype: np.dtype[np.generic]) -> None:
        values = value_inputs(node)
        if node.op_type == "Shape":  # it needs no copy in float32
            held = self._tensors.get((node.inputs[0], _HALF))
            self.nodes.append(replace(node, inputs=(held,)) if held else node)
            return
        inputs = tuple(self._read(x, dtype if x in values else _FLOAT) for x in node.inputs)
        if dtype == _FLOAT:
            self.nodes.append(replace(node, inputs=inputs))
            return
        (name,) = node.outputs
        is_output = name in self.graph.outputs
        result = self._tensors[name, _HALF] = self._new(name, _HALF) if is_output else name
        self.nodes.append(replace(node, inputs=inputs, outputs=(result,)))
        if is_output:
            self._tensors[name, _FLOAT] = self._cast(result, name, _FLOAT)

    def _read(self, name: str, dtype: np.dtype[np.generic]) -> str:
        """Float32 stands for the value's own type, which may be an integer's."""
        if (name, dtype) not in self._tensors:
            self._tensors[name, dtype] = self._made(name, dtype)
        return self._tensors[name, dtype]

    def _made(self, name: str, dtype: np.dtype[np.generic]) -> str:
        values = self.graph.initializers.get(name)
        if values is not None and (dtype == _HALF or name not in self.stored_in_half):
            tensor = self._new(name, dtype) if name in self.initializers else name
            self.initializers[tensor] = values.astype(_HALF) if dtype == _HALF else values
            return tensor
        if dtype == _HALF:
            return self._cast(name, self._new(name, dtype), dtype)
        if values is not None or self._tensors.get((name, _HALF)) == name:
            return self._cast(self._read(name, _HALF), self._new(name, dtype), dtype)
        return name

    def _new(self, name: str, dtype: np.dtype[np.generic]) -> str:
        return self.unused.new(f"{name}/{dtype}")

    def _cast(self, source: str, result: str, dtype: np.dtype[np.generic]) -> str:
        name = self.unused.new(f"{result}/Cast")
        self.nodes.append(NamedNode(name, "Cast", (source,), (result,), {"to": dtype}))
        return result
