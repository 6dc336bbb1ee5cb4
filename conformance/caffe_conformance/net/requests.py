"""The builder as backends use it: a request in, and a table or an exception out."""

from collections.abc import Mapping, Sequence
from typing import cast

from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.limits import stored_shapes
from caffe_conformance.net.layers.registry import load_dialect
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext, ShapeRule
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.contract import LayerRow, Rejected, Shape, ShapesRequest, Unsupported
from caffe_conformance.spec.findings.finding import Family, errors_in
from caffe_conformance.spec.options import NetOptions


def options_of(request: ShapesRequest) -> NetOptions:
    dialect, stages = load_dialect(request.dialect), tuple(request.stages)
    return NetOptions(dialect, request.phase, stages, request.level, request.data_shapes)


def net_for(request: ShapesRequest, rules: Mapping[str, ShapeRule] | None = None) -> Net:
    """A net that loads, with every shape known."""
    options = options_of(request)
    return require_loadable(build_net(parse_net(request.prototxt, options.dialect), options, rules))


def require_loadable(net: Net) -> Net:
    """The net itself if Caffe would load it. Raises Rejected if not, and Unsupported if unknown."""
    if errors := errors_in(net.findings):
        raise Rejected(errors[0].message, reason=errors[0].code.name)
    if not net.ok:
        unknown = (
            finding.message for finding in net.findings if finding.code.family is Family.UNKNOWN
        )
        raise Unsupported(next(unknown, "the files do not fix every shape"))
    return net


def layer_table(
    request: ShapesRequest, rules: Mapping[str, ShapeRule] | None = None
) -> tuple[LayerRow, ...]:
    return tuple(
        LayerRow(
            layer.name,
            layer.type,
            layer.bottoms,
            layer.tops,
            cast("tuple[Shape, ...]", layer.top_shapes),
            cast("tuple[Shape, ...]", layer.param_shapes),
        )
        for layer in net_for(request, rules).layers
    )


def top_shapes_for(
    layer: NetLayer, bottom_shapes: Sequence[Shape], options: NetOptions
) -> tuple[Shape, ...]:
    """The tops of a layer of a loaded net, when its bottoms change shape at run time."""
    in_place = bool(layer.bottoms) and layer.tops[:1] == layer.bottoms[:1]
    stored = stored_shapes(layer.message)
    setup = ShapeContext(
        layer.message, tuple(bottom_shapes), len(layer.tops), options, in_place, stored
    )
    try:
        return cast("tuple[Shape, ...]", layer.known_kind.rule(setup).tops)
    except Refusal as refusal:
        raise Rejected(f"{layer.label} {refusal.says}", reason=refusal.code.name) from None
