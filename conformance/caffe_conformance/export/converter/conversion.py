"""From a net and its weights to a graph, with as many sizes left free as Caffe allows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from caffe_conformance.export.converter.constants import precomputed
from caffe_conformance.export.converter.free_axes import (
    PLANE_AXES,
    FreeAxis,
    InputShapes,
    Sizing,
    batch_axes,
    plane_axes,
)
from caffe_conformance.export.converter.graph import OPSET, ConvertedGraph, NamedShape, build_graph
from caffe_conformance.export.converter.guards import guarded_inputs
from caffe_conformance.export.converter.layers import (
    Blobs,
    ConvertedLayer,
    convert_layers,
    converter_of,
)
from caffe_conformance.export.converter.opsets import restated
from caffe_conformance.export.converter.refusals import LayerRefused, naming_the_layer
from caffe_conformance.export.converter.shapes import blob_shapes
from caffe_conformance.inference.engine.inputs import is_source, net_inputs
from caffe_conformance.inference.engine.parameters import placed_weights
from caffe_conformance.inference.engine.plan import RunPlan, plan
from caffe_conformance.net.layers.sizes import Dims
from caffe_conformance.net.model import Net, Slot
from caffe_conformance.spec.contract import Array, Shape, Unsupported, Weights

# The axes to free, best first. A reader of text lines has one height, and any width.
_PLANE_CHOICES = ((2, 3), (3,), (2,))


@dataclass(frozen=True, eq=False)
class Conversion:
    graph: ConvertedGraph
    samples: Sequence[InputShapes]  # input shapes that exercise every free axis
    # For each of "batch", "height" and "width" that is not free: the layer that fixes it, and how.
    fixed_by: Mapping[str, str]


def convert(
    net: Net,
    weights: Weights,
    outputs: Sequence[str],
    *,
    supplied: Collection[str] = (),
    dynamic_size: bool = False,
    static: bool = False,
    opset: int = OPSET,
) -> Conversion:
    """Convert what `outputs` need. `supplied` names DummyData tops that become inputs.

    With `static`, no size is free. Raises LayerRefused for a layer with no exact form or, with
    `dynamic_size`, for one that fixes the height or width. Raises Rejected where Caffe would abort.
    """
    require_forms(net, outputs, static=static)
    planned = plan(net, outputs, every_layer=False)
    sizing = Sizing(net, planned.steps, _needed_inputs(net, planned.steps, outputs, supplied))
    placed = placed_weights(net, weights)
    batches, batch_obstacle = ([], None) if static else batch_axes(sizing)
    # At the declared size first: its constants show what Caffe aborts on, such as an empty prior.
    layers, blobs, refusal = _converted(sizing, planned, placed, batches, (), opset)
    planes: list[FreeAxis] = []
    size_obstacle: LayerRefused | None = None
    for axes in () if static else _PLANE_CHOICES:
        try:
            wanted = plane_axes(sizing, axes)
            layers, blobs, refusal = _converted(sizing, planned, placed, batches, wanted, opset)
            planes = wanted
            break
        except Unsupported as error:
            if dynamic_size:
                raise
            if isinstance(error, LayerRefused) and not size_obstacle:
                size_obstacle = error
    if refusal:
        batches, batch_obstacle = [], refusal
    free = [*batches, *planes]
    tensors = {name: blobs.read(name) for name in outputs}
    shapes = _output_shapes(sizing, batches, {name: each.shape for name, each in tensors.items()})
    if opset != OPSET:
        layers, tensors = restated(net, layers, tensors, opset)
    graph = build_graph(
        net.name,
        layers,
        {name: _input_shape(name, shape, free) for name, shape in sizing.declared.items()},
        {name: (tensors[name], shapes[name]) for name in outputs},
        opset,
    )
    fixed = {}
    if batch_obstacle:
        fixed["batch"] = str(batch_obstacle)
    if size_obstacle:
        sides = (name for name in PLANE_AXES.values() if all(name != each.name for each in planes))
        fixed |= dict.fromkeys(sides, str(size_obstacle))
    return Conversion(precomputed(graph) if static else graph, sizing.samples(free), fixed)


def _converted(
    sizing: Sizing,
    planned: RunPlan,
    weights: Mapping[Slot, Array],
    batches: Sequence[FreeAxis],
    planes: Sequence[FreeAxis],
    opset: int,
) -> tuple[list[ConvertedLayer], Blobs, LayerRefused | None]:
    """The layers and blobs, and the refusal for which the batches had to be fixed, if any."""

    def with_free(*free: FreeAxis) -> tuple[list[ConvertedLayer], Blobs]:
        inputs = guarded_inputs(sizing.with_free(free), free)
        return convert_layers(sizing.net, planned, weights, inputs, opset)

    try:
        return *with_free(*batches, *planes), None
    except LayerRefused as refusal:
        if not (refusal.fixes_size and batches):
            raise
        return *with_free(*planes), refusal


def require_forms(net: Net, outputs: Sequence[str], *, static: bool = False) -> None:
    """Raise LayerRefused for the first needed layer whose type has no such ONNX form at all."""
    for index in plan(net, outputs, every_layer=False).steps:
        if not is_source(net.layers[index]):
            with naming_the_layer(net, index):
                converter_of(net, net.layers[index])
                if static and net.layers[index].known_kind.size_depends_on_data:
                    raise Unsupported("its sizes depend on the data, so it has no static form")


def _needed_inputs(
    net: Net, layers: Collection[int], outputs: Sequence[str], supplied: Collection[str]
) -> dict[str, Shape]:
    read = {*outputs, *(name for index in layers for name in net.layers[index].bottoms)}
    open_tops = read & {*net_inputs(net), *supplied}
    return {
        name: cast("Shape", shape)
        for layer in filter(is_source, net.layers)
        for name, shape in zip(layer.tops, layer.top_shapes, strict=True)
        if name in open_tops
    }


def _input_shape(name: str, shape: Shape, free: Sequence[FreeAxis]) -> NamedShape:
    names = {each.axis: each.name for each in free if name in each.inputs}
    return tuple(names.get(axis, size) for axis, size in enumerate(shape))


def _output_shapes(
    sizing: Sizing, batches: Sequence[FreeAxis], shapes: Mapping[str, Dims]
) -> dict[str, NamedShape]:
    """A free size is named after the batch that it equals, or else after its own place."""
    names = {}
    for batch in batches:
        trials = [
            blob_shapes(sizing.net, sizing.layers, batch.applied(sizing.declared, size))
            for size in batch.sizes
        ]
        for blob, shape in shapes.items():
            for axis in range(len(shape)):
                if tuple(trial[blob][axis] for trial in trials) == batch.sizes:
                    names[blob, axis] = batch.name
    return {
        blob: tuple(
            names.get((blob, axis), f"{blob}_axis_{axis}") if size is None else size
            for axis, size in enumerate(shape)
        )
        for blob, shape in shapes.items()
    }
