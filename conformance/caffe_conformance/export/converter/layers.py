"""Converting a net layer by layer, as the forward pass would run it."""

import importlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import cast

from caffe_conformance.export.converter.caffe import (
    convolution,
    dense,
    elementwise,
    layout,
    normalisation,
    pooling,
    reshaping,
    sources,
)
from caffe_conformance.export.converter.call import Converter, ConverterCall, as_tensor
from caffe_conformance.export.converter.extremes import Extremes, extremes_by_layer
from caffe_conformance.export.converter.forks import ssd
from caffe_conformance.export.converter.ops import reshape, sizes
from caffe_conformance.export.converter.refusals import naming_the_layer
from caffe_conformance.export.converter.shapes import top_shapes
from caffe_conformance.export.converter.tensor import Input, Tensor, constant
from caffe_conformance.inference.engine.inputs import dummy_filler, is_source
from caffe_conformance.inference.engine.outputs import is_evaluation
from caffe_conformance.inference.engine.parameters import filled, parameters
from caffe_conformance.inference.engine.plan import RunPlan
from caffe_conformance.inference.engine.run import check_in_place
from caffe_conformance.net.model import Net, NetLayer, Slot
from caffe_conformance.spec.contract import Array, Shape, Unsupported
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.finding import errors_in
from caffe_conformance.spec.option_names import option

_FAMILIES = (
    convolution,
    dense,
    elementwise,
    layout,
    normalisation,
    pooling,
    reshaping,
    sources,
    ssd,
)


@cache
def converters_for(dialect: Dialect) -> Mapping[str, Converter]:
    """An extension's converter replaces the stock one of the same name."""
    bundled = (each.module for each in dialect.extensions if each.path is None)
    forks = (importlib.import_module(f"{__package__}.forks.{module}") for module in bundled)
    return {name: each for file in (*_FAMILIES, *forks) for name, each in file.CONVERTERS.items()}


@dataclass(frozen=True, eq=False)
class ConvertedLayer:
    layer: NetLayer
    tops: Sequence[Tensor]


def converter_of(net: Net, layer: NetLayer) -> Converter:
    """Raises Unsupported if the layer's type has none."""
    kind = layer.kind
    if kind is None:
        errors = (each for each in errors_in(net.findings) if each.layer == (layer.name or None))
        cause = next((f"{each.message} ({each.help})" for each in errors), "its type is unknown")
        raise Unsupported(cause.replace(f"{layer.label} has ", "it has ", 1))
    if kind.onnx:
        return kind.onnx
    # A user's type may take a stock type's name, and then means something else.
    is_bundled = kind.function is None and not kind.needs_user_code
    if is_bundled and (converter := converters_for(net.options.dialect).get(layer.type)):
        return converter
    if is_evaluation(kind):
        raise Unsupported("losses and scores are no part of an exported model")
    flag = option("--layers")
    raise Unsupported(f"its type has no ONNX form; a class in {flag} may bring an `onnx` method")


@dataclass(frozen=True, eq=False)
class Blobs:
    """The value of each blob so far. Several blobs may share one memory, each in its own shape."""

    owners: Mapping[str, str]
    written: dict[str, Tensor] = field(default_factory=dict)
    memories: dict[str, Tensor] = field(default_factory=dict)
    # By blob: what its memory held when the blob was written.
    seen: dict[str, Tensor] = field(default_factory=dict)

    def read(self, name: str) -> Tensor:
        blob, memory = self.written[name], self.memories[self.owners[name]]
        if self.seen[name] is memory:
            return blob
        return reshape(memory, *sizes(blob)).with_shape(blob.shape)

    def write(self, name: str, tensor: Tensor, *, is_view: bool) -> None:
        if not is_view:
            self.memories[self.owners[name]] = tensor
        self.written[name], self.seen[name] = tensor, self.memories[self.owners[name]]


def convert_layers(
    net: Net, plan: RunPlan, weights: Mapping[Slot, Array], inputs: Mapping[str, Tensor], opset: int
) -> tuple[list[ConvertedLayer], Blobs]:
    blobs, converted = Blobs(plan.owners), []
    for index, extremes in extremes_by_layer(net, plan.steps).items():
        layer = net.layers[index]
        with naming_the_layer(net, index):
            if is_source(layer):
                tops = [_source(net, layer, top, inputs) for top in range(len(layer.tops))]
            else:
                tops = _convert(net, index, blobs, weights, extremes, opset)
        for name, top in zip(layer.tops, tops, strict=True):
            blobs.write(name, top, is_view=layer.known_kind.shares_memory)
        converted.append(ConvertedLayer(layer, tops))
    return converted, blobs


def _source(net: Net, layer: NetLayer, position: int, inputs: Mapping[str, Tensor]) -> Tensor:
    name, shape = layer.tops[position], cast("Shape", layer.top_shapes[position])
    if name not in inputs and layer.type == "DummyData":
        values = filled(dummy_filler(layer, position), shape, net.options.dialect)
        if values is not None:
            return constant(values, role="values")
    return inputs.get(name) or Tensor(Input(name), dims=shape)


def _convert(
    net: Net,
    index: int,
    blobs: Blobs,
    weights: Mapping[Slot, Array],
    extremes: Extremes,
    opset: int,
) -> list[Tensor]:
    layer, converter = net.layers[index], converter_of(net, net.layers[index])
    check_in_place(
        layer, cast("list[Shape]", layer.bottom_shapes), cast("list[Shape]", layer.top_shapes)
    )
    bottoms = [blobs.read(name) for name in layer.bottoms]
    shapes = top_shapes(layer, tuple(bottom.shape for bottom in bottoms), net.options, {})
    if any(0 in shape for shape in (*shapes, *(bottom.shape for bottom in bottoms))):
        raise Unsupported("it has a blob with no elements, on which runtimes disagree")
    call = ConverterCall(
        message=layer.message,
        bottoms=bottoms,
        declared=cast("list[Shape]", layer.bottom_shapes),
        params=parameters(net, index, weights),
        top_shapes=shapes,
        overwritten=[blobs.owners[name] == blobs.owners[layer.tops[0]] for name in layer.bottoms],
        phase=layer.phase,
        dialect=net.options.dialect,
        extremes=extremes,
        opset=opset,
    )
    tops = zip(map(as_tensor, converter(call)), shapes, strict=True)
    return [top if top.values is not None else top.with_shape(shape) for top, shape in tops]
