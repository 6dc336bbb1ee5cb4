"""Putting the nodes that the outputs need in order, and giving everything a recognisable name.

A blob's last value has the blob's name. Any other tensor is `LAYER/Operator` or `LAYER/role`.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from caffe_conformance.export.converter.layers import ConvertedLayer
from caffe_conformance.export.converter.tensor import Constant, Input, Node, Tensor
from caffe_conformance.spec.contract import Array

# What converters write. It is the first opset in which a scatter may repeat an index.
OPSET = 18
# A free size has a name.
NamedShape: TypeAlias = tuple[int | str, ...]
Source: TypeAlias = Node | Constant | Input


@dataclass(frozen=True, eq=False)
class NamedNode:
    name: str
    op_type: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    attributes: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class ConvertedGraph:
    name: str
    inputs: Mapping[str, NamedShape]
    outputs: Mapping[str, NamedShape]
    # By blob. The two names differ if the blob is an input too, as ONNX allows one writer.
    output_names: Mapping[str, str]
    nodes: Sequence[NamedNode]
    initializers: Mapping[str, Array]
    # The tensors that hold each blob's last value and each layer's first top, where there is one.
    blob_tensors: Mapping[str, str] = field(default_factory=dict)
    layer_tensors: Mapping[str, str] = field(default_factory=dict)
    opset: int = OPSET
    input_types: Mapping[str, np.dtype[Any]] = field(default_factory=dict)  # unless float32


class Names:
    """Hands out each name once."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = {"", *reserved}
        self._uses: Counter[str] = Counter()

    def new(self, wanted: str) -> str:
        name = wanted
        while name in self._taken:
            self._uses[wanted] += 1
            name = f"{wanted}_{self._uses[wanted]}"
        self._taken.add(name)
        return name


def unused_names(graph: ConvertedGraph) -> Names:
    made = (name for node in graph.nodes for name in (node.name, *node.outputs))
    return Names((*graph.inputs, *graph.initializers, *made))


def build_graph(
    name: str,
    layers: Sequence[ConvertedLayer],
    inputs: Mapping[str, NamedShape],
    outputs: Mapping[str, tuple[Tensor, NamedShape]],
    opset: int,
) -> ConvertedGraph:
    declared = [each for each in layers if each.layer.source]
    blobs = {
        blob: (each.layer.name, top)
        for each in declared
        for blob, top in zip(each.layer.tops, each.tops, strict=True)
    }
    builder = _GraphBuilder(Names((*blobs, *outputs)))
    output_names, results = {}, []
    for blob, (tensor, _) in outputs.items():
        output_names[blob] = (
            builder.names.new(f"{blob}_out") if blob in inputs or not blob else blob
        )
        is_own = isinstance(tensor.source, Node) and tensor.key not in builder.chosen
        result = tensor if is_own else Tensor(Node("Identity", (tensor,), {}))
        builder.chosen[result.key] = output_names[blob]
        results.append((blobs.get(blob, (blob,))[0], result))
    for blob, (_, top) in blobs.items():
        if blob and blob not in inputs and blob not in outputs:
            builder.chosen.setdefault(top.key, blob)
    needed = set(in_order((result for _, result in results), set()))
    visited: set[Source] = set()
    scopes = [(each.layer.name or each.layer.type, each.tops) for each in layers]
    for scope, tops in (*scopes, *((scope, [result]) for scope, result in results)):
        builder.add(scope, tops, filter(needed.__contains__, in_order(tops, visited)))
    last_values = {blob: top for blob, (_, top) in blobs.items()}
    last_values |= {blob: tensor for blob, (tensor, _) in outputs.items()}
    first_tops: dict[str, Tensor] = {}
    for each in declared:
        if each.tops:
            first_tops.setdefault(each.layer.name, each.tops[0])
    return ConvertedGraph(
        name or "caffe",
        inputs,
        {output_names[blob]: shape for blob, (_, shape) in outputs.items()},
        output_names,
        builder.nodes,
        builder.initializers,
        builder.names_of(last_values),
        builder.names_of(first_tops),
        opset,
    )


def in_order(tensors: Iterable[Tensor], visited: set[Source]) -> Iterator[Source]:
    """What the tensors are made from, inputs before their readers. Nets are too deep to recurse."""
    stack = [(tensor.source, False) for tensor in tensors][::-1]
    while stack:
        source, is_ready = stack.pop()
        if is_ready:
            yield source
        elif source not in visited:
            visited.add(source)
            stack.append((source, True))
            if isinstance(source, Node):
                stack += [(each.source, False) for each in reversed(source.inputs) if each]


@dataclass(eq=False)
class _GraphBuilder:
    names: Names
    chosen: dict[tuple[Source, int], str] = field(default_factory=dict)
    node_names: Names = field(default_factory=Names)
    nodes: list[NamedNode] = field(default_factory=list)
    initializers: dict[str, Array] = field(default_factory=dict)
    assigned: dict[Source, tuple[str, ...]] = field(default_factory=dict)
    known: dict[Hashable, tuple[str, ...]] = field(default_factory=dict)

    def add(self, scope: str, tops: Sequence[Tensor], sources: Iterable[Source]) -> None:
        for source in sources:
            if isinstance(source, Input):
                self.assigned[source] = (source.name,)
            elif isinstance(source, Constant):
                self._add_constant(scope, source)
            else:
                self._add_node(scope, source, is_last=source is tops[0].source)

    def names_of(self, tensors: Mapping[str, Tensor]) -> dict[str, str]:
        return {
            key: self.assigned[tensor.source][tensor.index]
            for key, tensor in tensors.items()
            if tensor.source in self.assigned
        }

    def _once(self, source: Source, key: Hashable, make: Callable[[], tuple[str, ...]]) -> None:
        if key not in self.known:
            self.known[key] = make()
        self.assigned[source] = self.known[key]

    def _add_constant(self, scope: str, constant: Constant) -> None:
        values = constant.values

        def make() -> tuple[str]:
            name = self.chosen.get((constant, 0))
            name = name or self.names.new(f"{scope}/{constant.role or 'constant'}")
            self.initializers[name] = values
            return (name,)

        # Layers that share a parameter share its memory. A layer's equal constants are one too.
        content = values.ctypes.data if constant.role else (scope, values.tobytes())
        self._once(constant, (content, values.dtype, values.shape, values.strides), make)

    def _add_node(self, scope: str, node: Node, *, is_last: bool) -> None:
        inputs = tuple(self.assigned[x.source][x.index] if x else "" for x in node.inputs)
        chosen = tuple(self.chosen.get((node, index)) for index in range(node.output_count))

        def make() -> tuple[str, ...]:
            inner = f"{scope}/{node.op_type}"
            outputs = tuple(name or self.names.new(inner) for name in chosen)
            name = self.node_names.new(scope if is_last else inner)
            self.nodes.append(NamedNode(name, node.op_type, inputs, outputs, node.attributes))
            return outputs

        self._once(node, (scope, node.op_type, inputs, chosen, repr(node.attributes)), make)
