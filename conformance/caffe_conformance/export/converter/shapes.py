"""A net's shapes for other input sizes, or for sizes that are left free."""

from collections.abc import Iterable, Mapping
from typing import cast

from caffe_conformance.export.converter.call import FixesSize
from caffe_conformance.export.converter.refusals import naming_the_layer
from caffe_conformance.net.layers.limits import stored_shapes
from caffe_conformance.net.layers.shape_rule import RankUnknown, Refusal, ShapeContext
from caffe_conformance.net.layers.sizes import Dims, is_known, replaced
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import shape_text


def top_shapes(
    layer: NetLayer, bottoms: tuple[Dims, ...], options: NetOptions, inputs: Mapping[str, Dims]
) -> tuple[Dims, ...]:
    """Raises FixesSize if Caffe would refuse such bottoms, or would need other parameters."""
    tops = cast("tuple[Dims, ...]", layer.top_shapes)
    if not bottoms:
        return tuple(inputs.get(name, shape) for name, shape in zip(layer.tops, tops, strict=True))
    if bottoms != layer.bottom_shapes:
        tops = _reshaped(layer, bottoms, options)
    if not layer.known_kind.size_depends_on_data:
        return tops
    if (axis := layer.known_kind.resized_axis) is not None:
        return tuple(replaced(top[: layer.known_kind.resized_rank], axis, None) for top in tops)
    return tuple((None,) * len(top) for top in tops)


def _reshaped(layer: NetLayer, bottoms: tuple[Dims, ...], options: NetOptions) -> tuple[Dims, ...]:
    in_place, stored = layer.tops[:1] == layer.bottoms[:1], stored_shapes(layer.message)
    context = ShapeContext(layer.message, bottoms, len(layer.tops), options, in_place, stored)
    try:
        shapes = layer.known_kind.rule(context)
    except Refusal as refusal:
        raise FixesSize(f"at another size it {refusal.says}") from None
    except RankUnknown:
        if all(map(is_known, bottoms)):
            raise FixesSize("its shapes are known for one size only") from None
        return _by_trial(layer, bottoms, options)
    for needed, declared in zip(shapes.params, layer.param_shapes or (), strict=False):
        if needed.shape != declared:
            raise FixesSize(f"its {shape_text(declared)} parameter fits one size of its bottom")
    return tuple(
        (None,) * len(declared or ()) if shape is None else shape
        for shape, declared in zip(shapes.tops, layer.top_shapes, strict=True)
    )


def _by_trial(layer: NetLayer, bottoms: tuple[Dims, ...], options: NetOptions) -> tuple[Dims, ...]:
    """A user's rule takes only numbers. A top's size is free if it changes with the bottoms'."""
    declared = cast("tuple[Shape, ...]", layer.bottom_shapes)
    doubled = tuple(
        tuple(size or 2 * before for size, before in zip(bottom, shape, strict=True))
        for bottom, shape in zip(bottoms, declared, strict=True)
    )
    tops = zip(_reshaped(layer, doubled, options), layer.top_shapes, strict=True)
    return tuple(
        tuple(
            size if size == before else None for size, before in zip(top, shape or (), strict=False)
        )
        for top, shape in tops
    )


def blob_shapes(net: Net, layers: Iterable[int], inputs: Mapping[str, Dims]) -> dict[str, Dims]:
    """Each blob's last shape, when the layers of these indices run on inputs of these shapes."""
    shapes: dict[str, Dims] = {}
    for index in layers:
        layer = net.layers[index]
        with naming_the_layer(net, index):
            tops = top_shapes(
                layer, tuple(map(shapes.__getitem__, layer.bottoms)), net.options, inputs
            )
            if any(0 in top for top in tops):
                raise FixesSize("its top has no elements")
        shapes.update(zip(layer.tops, tops, strict=True))
    return shapes
