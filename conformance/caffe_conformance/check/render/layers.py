"""The cells of the layer table. Shapes are written as Caffe logs them: `100 20 24 24 (1152000)`."""

from typing import NamedTuple

from caffe_conformance.check import own_parameters
from caffe_conformance.net.layers.sizes import InferredShape, count
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.text import shape_text

HEADERS = ("#", "layer", "type", "bottoms", "tops", "top shapes", "parameters")


class LayerCells(NamedTuple):
    """Each cell is a tuple of lines."""

    number: tuple[str, ...]
    name: tuple[str, ...]
    type: tuple[str, ...]
    bottoms: tuple[str, ...]
    tops: tuple[str, ...]
    shapes: tuple[str, ...]
    parameters: tuple[str, ...]


def layer_rows(net: Net) -> list[LayerCells]:
    return [
        LayerCells(
            (str(number),),
            (layer.name,),
            (layer.type,),
            layer.bottoms,
            tuple(_top(layer, index) for index in range(len(layer.tops))),
            tuple(map(_shape, layer.top_shapes)),
            _parameters(layer),
        )
        for number, layer in enumerate(net.layers, start=1)
    ]


def _top(layer: NetLayer, index: int) -> str:
    name = layer.tops[index]
    return f"{name} (in place)" if layer.bottoms[index : index + 1] == (name,) else name


def _shape(shape: InferredShape) -> str:
    if shape is None:
        return "?"
    sizes = ["?" if size is None else str(size) for size in shape]
    elements = count(shape)
    return " ".join(sizes if elements is None else [*sizes, f"({elements})"])


def _parameters(layer: NetLayer) -> tuple[str, ...]:
    if layer.param_shapes is None:
        return ("?",)
    if not layer.param_shapes:
        return ()
    shapes = " + ".join(
        "?" if one is None else shape_text(one or (1,)) for one in layer.param_shapes
    )
    if any(layer.shared_params):
        return (f"{shapes} (shared)",)
    values = own_parameters(layer)
    return (shapes if values is None else f"{shapes} ({values})",)
