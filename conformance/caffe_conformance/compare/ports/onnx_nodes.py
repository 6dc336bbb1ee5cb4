"""All that an ONNX model computes and stores, wherever in the file it lies."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Any

from caffe_conformance.spec.errors import InputError

_MAX_DEPTH = 64
_MAX_NODES = 1_000_000


@dataclass(frozen=True, eq=False)
class OnnxNode:
    op_type: str
    inputs: tuple[str, ...]  # an omitted one is ""
    outputs: tuple[str, ...]
    attributes: Mapping[str, Any] = field(default_factory=dict)  # AttributeProto
    stored: Any = None  # the TensorProto of an initializer


def flat_nodes(model: Any, path: Path) -> list[OnnxNode]:
    """With local functions and the bodies of If, Loop and Scan unfolded, for tracing values.

    The main graph's tensors keep their names. An initializer is a Constant.
    """
    functions = {_identity(each, each.name): each for each in model.functions}
    unfolding = _Unfolding(functions, path)
    nodes = list(islice(unfolding.graph(model.graph, {}, {}, 0), _MAX_NODES + 1))
    if len(nodes) > _MAX_NODES:
        raise InputError(f"it unfolds to more than {_MAX_NODES:,} nodes", path=path)
    return nodes


def stored_tensors(message: Any) -> Iterator[Any]:
    """Every TensorProto in a model."""
    if message.DESCRIPTOR.name == "TensorProto":
        yield message
        return
    for descriptor, value in message.ListFields():
        if descriptor.message_type is not None:
            for each in [value] if hasattr(value, "ListFields") else value:
                yield from stored_tensors(each)


@dataclass(frozen=True, eq=False)
class _Unfolding:
    """`names` renames the tensors of a body, and `given` holds the attributes of its call."""

    functions: Mapping[tuple[str, str, str], Any]
    path: Path
    numbers: Iterator[int] = field(default_factory=count)

    def graph(
        self, graph: Any, names: Mapping[str, str], given: Mapping[str, Any], depth: int
    ) -> Iterator[OnnxNode]:
        for tensor in graph.initializer:
            yield OnnxNode("Constant", (), _renamed([tensor.name], names), stored=tensor)
        yield from self._nodes(graph.node, names, given, depth)

    def _nodes(
        self, nodes: Iterable[Any], names: Mapping[str, str], given: Mapping[str, Any], depth: int
    ) -> Iterator[OnnxNode]:
        if depth > _MAX_DEPTH:
            message = f"its functions and subgraphs nest more than {_MAX_DEPTH} deep"
            raise InputError(message, path=self.path)
        for node in nodes:
            inputs, outputs = _renamed(node.input, names), _renamed(node.output, names)
            attributes = {
                each.name: given[each.ref_attr_name] if each.ref_attr_name else each
                for each in node.attribute
                if not each.ref_attr_name or each.ref_attr_name in given
            }
            if function := self.functions.get(_identity(node, node.op_type)):
                yield from self._call(
                    function, OnnxNode("", inputs, outputs, attributes), depth + 1
                )
                continue
            results: list[str] = []
            for body in (each.g for each in attributes.values() if each.HasField("g")):
                taken = [value.name for value in body.input]
                own = self._new_names(body.node, [*taken, *(x.name for x in body.initializer)])
                inner = ChainMap(own, names)  # type: ignore[arg-type]
                yield OnnxNode(node.op_type, inputs, _renamed(taken, inner))
                yield from self.graph(body, inner, given, depth + 1)
                results += _renamed((value.name for value in body.output), inner)
            yield OnnxNode(node.op_type, (*inputs, *results), outputs, attributes)

    def _call(self, function: Any, call: OnnxNode, depth: int) -> Iterator[OnnxNode]:
        names = self._new_names(function.node, ())
        names |= dict.fromkeys(function.input, "")
        names |= zip(function.input, call.inputs, strict=False)
        names |= (pair for pair in zip(function.output, call.outputs, strict=False) if pair[1])
        defaults = {each.name: each for each in function.attribute_proto}
        yield OnnxNode("", (), ())  # a call counts towards the limit, even if its body is empty
        yield from self._nodes(function.node, names, {**defaults, **call.attributes}, depth)

    def _new_names(self, nodes: Iterable[Any], others: Iterable[str]) -> dict[str, str]:
        number = next(self.numbers)
        own = (*others, *(name for node in nodes for name in node.output))
        return {name: f"\0{number}/{name}" for name in own if name}


def _identity(message: Any, name: str) -> tuple[str, str, str]:
    return message.domain, name, message.overload


def _renamed(old: Iterable[str], names: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(names.get(name, name) for name in old)
