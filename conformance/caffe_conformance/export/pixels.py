"""Making a graph take uint8 pictures as N x H x W x C, and prepare them itself."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np

from caffe_conformance.export.converter.conversion import Conversion
from caffe_conformance.export.converter.free_axes import PLANE_AXES
from caffe_conformance.export.converter.graph import ConvertedGraph, NamedNode, unused_names
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pictures import Preprocessing
from caffe_conformance.inference.pixels import Pixels, pixels_for
from caffe_conformance.spec.contract import Array, Blobs, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import listed, shape_text

_CHANNELS_LAST, _CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)


def pixels_to_export(
    whole: LoadedNet, part: LoadedNet, steps: Preprocessing, inputs: Blobs, *, dynamic_size: bool
) -> dict[str, Pixels]:
    """`whole` still has its data layers. Raises InputError for what no such file could do."""
    found, flag = pixels_for(whole, part.inputs, steps), option("--pixels", True)
    if not found:
        shapes = [f"`{name}` is {shape_text(shape)}" for name, shape in part.inputs.items()]
        given = listed(shapes or ["the net has no input"])
        message = f"{flag} needs a picture input of N x 1 or 3 x H x W, and {given}"
        raise InputError(message, path=whole.check.path, hint=f"leave out {flag}")
    for name, pixels in found.items():
        shape = cast("Shape", part.inputs[name])
        pixels.mean(shape)  # raises if it does not fit
        if pixels.transform.rgb and shape[1] == 1:
            raise InputError(f"`{name}` is grey, so it has no {option('--channel-order')}")
        if dynamic_size and pixels.transform.mean_image is not None:
            frees = option("--dynamic-size", True)
            message = f"a mean image fixes the height and width, and {frees} frees them"
            raise InputError(message, hint=f"give each channel's mean as {option('--mean')}")
        if name in inputs and pixels.from_blob(inputs[name]) is None:
            message = f"no picture gives these values of `{name}`, with {pixels}"
            raise InputError(message, hint=f"with {flag}, give pictures as {option('--input')}")
    return found


def at_the_means_size(
    conversion: Conversion, model: LoadedNet, pixels: Mapping[str, Pixels]
) -> Conversion:
    """A mean image holds its input to one height and width."""
    names = [name for name, each in pixels.items() if each.transform.mean_image is not None]
    if not names:
        return conversion
    graph, declared = conversion.graph, cast("dict[str, Shape]", model.inputs)
    sizes = {graph.inputs[x][at]: declared[x][at] for x in names for at in PLANE_AXES}
    inputs = {name: tuple(sizes.get(n, n) for n in shape) for name, shape in graph.inputs.items()}
    samples = [s for s in conversion.samples if all(s[x][2:] == declared[x][2:] for x in names)]
    return replace(
        conversion,
        graph=replace(graph, inputs=inputs),
        samples=samples or [{name: declared[name] for name in inputs}],
        fixed_by={**conversion.fixed_by, **dict.fromkeys(PLANE_AXES.values(), "the mean image")},
    )


def notes_on_pixels(pixels: Mapping[str, Pixels]) -> Iterator[str]:
    for name, each in pixels.items():
        yield f"`{name}` takes uint8 pictures, BGR if in colour, and the model applies {each}"


def taking_pixels(
    graph: ConvertedGraph, model: LoadedNet, pixels: Mapping[str, Pixels]
) -> ConvertedGraph:
    for name, each in pixels.items():
        graph = _with_steps(graph, each, cast("Shape", model.inputs[name]))
    return graph


def _with_steps(graph: ConvertedGraph, pixels: Pixels, shape: Shape) -> ConvertedGraph:
    name, unused = pixels.name, unused_names(graph)
    nodes: list[NamedNode] = []
    stored = dict(graph.initializers)

    def add(op_type: str, operand: Mapping[str, Array], **attributes: Any) -> None:
        constants = {unused.new(f"{name}/{role}"): values for role, values in operand.items()}
        stored.update(constants)
        source, result = nodes[-1].outputs[0] if nodes else name, unused.new(f"{name}/{op_type}")
        nodes.append(NamedNode(result, op_type, (source, *constants), (result,), attributes))

    mean, order = pixels.mean(shape), pixels.order(shape[1])
    add("Cast", {}, to=np.dtype(np.float32))
    add("Transpose", {}, perm=list(_CHANNELS_FIRST))
    is_swapped = bool((order != np.arange(shape[1])).any())
    # OpenCV ignores declared sizes, and these steps would bring a wrong size to the right one.
    for axis in (axis for axis in (1, 2, 3) if mean.shape[axis] > 1 or (axis == 1 and is_swapped)):
        add("Reshape", {"size": np.where(np.arange(4) == axis, shape, 0).astype(np.int64)})
        add("Identity", {})  # OpenCV drops the first of two Reshapes
    if is_swapped:
        add("Gather", {"order": order.astype(np.int64)}, axis=1)
    if mean.any():
        add("Sub", {"mean": mean})
    if pixels.transform.scale != 1:
        add("Mul", {"scale": np.array([pixels.transform.scale], np.float32)})
    (blob,) = nodes[-1].outputs
    for node in graph.nodes:
        inputs = tuple(blob if each == name else each for each in node.inputs)
        nodes.append(replace(node, inputs=inputs))
    return replace(
        graph,
        inputs={**graph.inputs, name: tuple(graph.inputs[name][axis] for axis in _CHANNELS_LAST)},
        input_types={**graph.input_types, name: np.dtype(np.uint8)},
        nodes=nodes,
        initializers=stored,
    )
