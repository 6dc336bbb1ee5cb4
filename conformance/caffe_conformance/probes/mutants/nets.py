"""Builders of mutants for the `nets` suite, each made from the correct `shapes`."""

import math
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, TypeAlias

from caffe_conformance.files.source import Message
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.geometry import (
    Window,
    canonical_axis,
    convolution_window,
    pooling_window,
)
from caffe_conformance.net.layers.registry import registry_for
from caffe_conformance.net.layers.shape_rule import ShapeContext, ShapeRule, Shapes
from caffe_conformance.net.model import Net
from caffe_conformance.net.requests import layer_table, options_of
from caffe_conformance.probes.mutants.mutant import Mutant, defaulting, ignoring
from caffe_conformance.probes.mutants.rewriting import Edit, each_layer, has_any, source_of
from caffe_conformance.spec.contract import LayerRow, Rejected, Shape, ShapesRequest, Suite
from caffe_conformance.spec.findings.codes import shapes as shape_codes
from caffe_conformance.spec.findings.finding import Code, errors_in

Table: TypeAlias = tuple[LayerRow, ...]
# The size of one spatial axis, from the window, the axis, its input size and the right answer.
SpatialSize = Callable[[Window, int, int, int], int]


@lru_cache(maxsize=4096)
def right_net(request: ShapesRequest) -> Net:
    return build_net(source_of(request), options_of(request))


def _rows(net: Net) -> Table:
    """A layer whose check was skipped gets some shape; any answer fails a must-refuse case."""

    def known(shapes: Any) -> Any:
        return tuple(tuple(size or 0 for size in shape or ()) for shape in shapes or ())

    return tuple(
        LayerRow(x.name, x.type, x.bottoms, x.tops, known(x.top_shapes), known(x.param_shapes))
        for x in net.layers
    )


def misreads(clause: str, mistake: str, read: Callable[[ShapesRequest], ShapesRequest]) -> Mutant:
    """`read` must return the same request object if it changes nothing."""
    return Mutant(
        Suite.NETS,
        clause,
        mistake,
        lambda request: layer_table(read(request)),
        lambda request: read(request) is not request,
    )


def edits(clause: str, mistake: str, types: str, edit: Edit) -> Mutant:
    mutant = misreads(clause, mistake, each_layer(edit, types))
    return replace(mutant, touches=has_any(types), layers=tuple(types.split())) if types else mutant


ignores, defaults = partial(ignoring, edits), partial(defaulting, edits)


def rules(clause: str, mistake: str, types: str, wrong: Callable[[Any, Any], Shapes]) -> Mutant:
    """`wrong` is given the layer, and the shapes that the right rule gives it."""

    def around(right: ShapeRule) -> ShapeRule:
        return lambda layer: wrong(layer, right(layer))

    def answer(request: ShapesRequest) -> Table:
        kinds = registry_for(options_of(request).dialect)
        wrong_rules = {name: around(kinds[name].rule) for name in kinds.keys() & types.split()}
        return layer_table(request, wrong_rules)

    return Mutant(Suite.NETS, clause, mistake, answer, has_any(types), layers=tuple(types.split()))


def tops(
    clause: str, mistake: str, types: str, wrong: Callable[[Any, Any], Sequence[int]]
) -> Mutant:
    """`wrong` is given the layer and a top's right shape."""

    def shapes(context: ShapeContext, right: Shapes) -> Shapes:
        return replace(right, tops=tuple(tuple(wrong(context, top)) for top in right.tops))

    return rules(clause, mistake, types, shapes)


def params(clause: str, mistake: str, types: str, wrong: Callable[[Any, Any], Any]) -> Mutant:
    """`wrong` is given the layer's message and the right shapes of its parameters."""

    def answer(request: ShapesRequest) -> Table:
        layers = zip(right_net(request).layers, layer_table(request), strict=True)
        return tuple(
            replace(row, param_shapes=tuple(wrong(deepcopy(layer.message), row.param_shapes)))
            if row.type in types.split()
            else row
            for layer, row in layers
        )

    def touches(request: ShapesRequest) -> bool:
        return has_any(types)(request) and bool(right_net(request).ok)

    return Mutant(Suite.NETS, clause, mistake, answer, touches, layers=tuple(types.split()))


def reports(clause: str, mistake: str, wrong: Callable[[Table], Sequence[LayerRow]]) -> Mutant:
    """Changes the finished table of a net that loads."""

    def answer(request: ShapesRequest) -> Table:
        return tuple(wrong(_rows(right_net(request))))

    def touches(request: ShapesRequest) -> bool:
        return bool(right_net(request).ok) and answer(request) != _rows(right_net(request))

    return Mutant(Suite.NETS, clause, mistake, answer, touches)


def refuses(clause: str, what: str, condition: Callable[[Net], object]) -> Mutant:
    """A check that Caffe does not make."""

    def touches(request: ShapesRequest) -> bool:
        return bool(right_net(request).ok and condition(right_net(request)))

    def answer(request: ShapesRequest) -> Table:
        if touches(request):
            raise Rejected(what)
        return layer_table(request)

    return Mutant(Suite.NETS, clause, f"refuses {what}", answer, touches)


def accepts(clause: str, what: str, *codes: Code, types: str = "") -> Mutant:
    """Leaves out the check that gives these findings, in layers of these types."""

    def touches(request: ShapesRequest) -> bool:
        net = right_net(request)
        errors = errors_in(net.findings)
        names = {layer.name for layer in net.layers if layer.type in types.split()}
        return bool(errors) and all(
            error.code in codes and (not types or error.layer in names) for error in errors
        )

    def answer(request: ShapesRequest) -> Table:
        return _rows(right_net(request)) if touches(request) else layer_table(request)

    return Mutant(
        Suite.NETS, clause, f"accepts {what}", answer, touches, layers=tuple(types.split())
    )


def unchecked(clause: str, **types_by_code: str) -> Iterator[Mutant]:
    """For each named finding, a mutant for each layer type that should refuse a net with it."""
    for name, types in types_by_code.items():
        code = getattr(shape_codes, name)
        for layer_type in types.split():
            yield accepts(clause, f"{code.name} in {layer_type}", code, types=layer_type)


def sized(clause: str, mistake: str, layer_type: str, size: SpatialSize) -> Mutant:
    def shape(layer: Any, top: Shape) -> Shape:
        bottom, message = layer.bottoms[0], layer.message
        if layer_type == "Pooling":
            first, window = 2, pooling_window(message.pooling_param, *bottom[2:])
        else:
            first = canonical_axis(message.convolution_param.axis, len(bottom)) + 1
            window = convolution_window(message.convolution_param, len(bottom) - first)
        sizes = enumerate(zip(bottom[first:], top[first:], strict=True))
        return (*top[:first], *(size(window, axis, *both) for axis, both in sizes))

    return tops(clause, mistake, layer_type, shape)


def floored(w: Window, axis: int, size: int, _: int) -> int:
    return w.slack(axis, size) // w.stride[axis] + 1


def ceiled(w: Window, axis: int, size: int, _: int) -> int:
    return math.ceil(w.slack(axis, size) / w.stride[axis]) + 1


def first_axes_swapped(_: Message, shapes: tuple[Shape, ...]) -> list[Shape]:
    return [(*shapes[0][:2][::-1], *shapes[0][2:]), *shapes[1:]]


def like_bottom(index: int) -> Callable[[Any, Shape], Shape]:
    return lambda layer, _: layer.bottoms[index]
