"""From pictures to a net's input: resize, order the channels, subtract the mean, crop, scale."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from caffe_conformance.files.data.arrays import read_npy
from caffe_conformance.files.data.images import read_image
from caffe_conformance.files.data.means import read_mean
from caffe_conformance.files.data.resizing import Resize, ResizeMode
from caffe_conformance.files.data.samples import SOURCE_BLOCKS, is_present
from caffe_conformance.files.data.survey import survey
from caffe_conformance.files.data.transform import Transform
from caffe_conformance.inference.engine.memory import require_memory_for_input
from caffe_conformance.inference.image_info import described_inputs, image_info
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.layers.sizes import PLACEHOLDER, Dims, is_known
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Blobs, Rejected
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.progress import in_steps
from caffe_conformance.spec.text import shape_text, unknown_name


@dataclass(frozen=True)
class Preprocessing:
    """What is not given comes from a data layer's `transform_param`, or else is left undone."""

    mean: tuple[float, ...] | Array | Path | None = None  # in the net's channel order
    scale: float | None = None
    rgb: bool = False


def picture_inputs(model: LoadedNet) -> dict[str, NetLayer]:
    """The inputs that could be N x C x H x W images, each with the layer that provides it."""
    found = {
        top: layer
        for layer in model.net.layers
        for top, shape in zip(layer.tops, layer.top_shapes, strict=True)
        if top in model.inputs and not layer.bottoms and _may_be_images(shape)
    }
    # Beside a picture's input, one of 1 x 1 holds a few numbers.
    sized = {top: each for top, each in found.items() if not _is_placeholder(model.inputs[top])}
    return sized or found


def _is_placeholder(shape: Dims | None) -> bool:
    return shape is not None and shape[2:] == PLACEHOLDER


def _may_be_images(shape: Dims | None) -> bool:
    if shape is None:
        return True
    return len(shape) == 4 and shape[1] in (None, 1, 3) and (shape[2] != 1 or shape[3] == 1)


def with_pictures(
    model: LoadedNet, arrays: Blobs, pictures: Mapping[str, Sequence[Path]], steps: Preprocessing
) -> Blobs:
    """The arrays, and the pictures as blobs.

    Unless they are given, a data layer's labels are 0, and `im_info` describes the picture.
    """
    layers = picture_inputs(model)
    for name in pictures:
        if name not in model.inputs:
            raise unknown_name("input", name, model.inputs)
        if name not in layers:
            shape = shape_text(model.inputs[name])
            raise InputError(f"input `{name}` is {shape}, and a picture needs N x 1 or 3 x H x W")

    def read(*, colour: bool) -> Blobs:
        blobs = {}
        for name, paths in pictures.items():
            layer = layers[name]
            transform, is_colour = picture_transform(model, name, steps, colour=colour)
            blobs[name] = _batch(name, paths, transform, is_colour)
            blobs |= _described(model, name, paths[0], transform, blobs[name])
            if layer.type in ("Data", "ImageData", "MemoryData"):
                blobs |= {top: np.zeros(len(paths), np.float32) for top in layer.tops[1:]}
        return blobs | dict(arrays)

    inputs = read(colour=True)
    if all(is_known(model.inputs[name]) for name in pictures):
        return inputs
    try:
        model.for_inputs(inputs)
    except Rejected:  # only the weights can tell that the net is for grey pictures
        return read(colour=False)
    return inputs


def picture_transform(
    model: LoadedNet, name: str, steps: Preprocessing, *, colour: bool = True
) -> tuple[Transform, bool]:
    """For one of `picture_inputs`, with whether to read in colour. `colour` is a last resort."""
    layer = picture_inputs(model)[name]
    transform = layer_transform(layer, steps, model.net.options.dialect)
    _, channels, *size = model.inputs[name] or (None,) * 4
    if _is_placeholder(model.inputs[name]):  # the picture keeps its own size
        size = [None, None]
    stored = _stored_shape(model, layer, transform)
    channels = channels or stored[0] or (3 if colour else 1)
    if size[0] and size[1]:
        transform = replace(transform, crop=(size[0], size[1]))
    # As in training: resize to the size of the stored samples, and then crop the net's size.
    height, width = stored[1] or size[0], stored[2] or size[1]
    resize = Resize(height, width) if height and width else None
    require_memory_for_input((channels, height or 1, width or 1))
    return replace(transform, resize=resize, rgb=steps.rgb), channels == 3


def _batch(name: str, paths: Sequence[Path], transform: Transform, colour: bool) -> Array:
    crops: list[Array] = []
    for path in in_steps("reading", paths, len(paths), "pictures"):
        image = read_image(path, colour=colour).transpose(2, 0, 1)
        if problem := transform.mismatch(image.shape):
            raise InputError(f"cannot be input `{name}`: {problem}", path=path)
        crops.append(transform.fitted(image))
        if crops[-1].shape != crops[0].shape:
            hint = f"pass {option('--input-shape', {name: (1, len(image), 'H', 'W')})}"
            raise InputError("differs in size from the first picture", path=path, hint=hint)
        require_memory_for_input((len(paths), *crops[0].shape))
    return transform.normalised(np.array(crops, np.float32))


def _described(model: LoadedNet, name: str, path: Path, transform: Transform, blob: Array) -> Blobs:
    """The inputs that hold this blob's size, and the scale of its less stretched side."""
    layers, blobs = model.net.layers, {}
    for info, (index, top) in described_inputs(layers).items():
        if layers[index].tops[top] == name:
            height, width = read_image(path, colour=False).shape[:2]
            size = transform.resize
            scale = min(size.height / height, size.width / width) if size else 1
            shape = tuple(each or 1 for each in model.inputs[info] or (1, 3))
            blobs[info] = image_info(shape, blob.shape[2], blob.shape[3], scale)
    return blobs


def _stored_shape(model: LoadedNet, layer: NetLayer, transform: Transform) -> Dims:
    """C x H x W before the crop, as far as the mean, the options or the data set tell."""
    if transform.mean_image is not None:
        return transform.mean_image.shape
    settings, options = layer.message.image_data_param, model.net.options
    if settings.new_height and settings.new_width:
        return None, settings.new_height, settings.new_width
    if options.dialect.transform_resizes and layer.message.transform_param.HasField("resize_param"):
        resize = Resize.of(layer.message.transform_param.resize_param)
        if (
            resize.mode is not ResizeMode.FIT_SMALL_SIZE
            and layer.tops[0] not in options.input_shapes
        ):
            return None, resize.height, resize.width
    elif layer.type in SOURCE_BLOCKS and layer.tops[0] not in options.input_shapes:
        shape = options.data_shapes.get(layer.name)
        shape = shape or survey(layer.message, options.dialect).sample_shape
        if isinstance(shape, Sequence) and len(shape) == 3:
            return tuple(shape)
    return (3 if len(transform.mean_values) == 3 else None), None, None


def layer_transform(layer: NetLayer, steps: Preprocessing, dialect: Dialect) -> Transform:
    settings = layer.message.transform_param if layer.known_kind.is_data else None
    mean = steps.mean
    if mean is None and settings is not None:
        has_file = settings.HasField("mean_file")
        mean = Path(settings.mean_file) if has_file else tuple(settings.mean_value)
        if isinstance(mean, Path) and not is_present(mean):
            message = f"{layer.label} names this mean file, which does not exist"
            hint = f"pass the file, or its values, as {option('--mean')}"
            raise InputError(message, path=mean, hint=hint)
    own_scale = 1.0 if settings is None else settings.scale
    transform = Transform(own_scale if steps.scale is None else steps.scale)
    if mean is None or isinstance(mean, tuple):
        return replace(transform, mean_values=mean or ())
    if isinstance(mean, Path):
        values = read_npy(mean) if mean.suffix.lower() == ".npy" else read_mean(mean, dialect)
    else:
        values = mean
    if values.size in (1, 3):
        return replace(transform, mean_values=tuple(values.ravel().tolist()))
    if values.ndim < 3 or math.prod(values.shape[:-2]) not in (1, 3):
        message = f"the mean is {shape_text(values.shape)}, and a mean image is C x H x W"
        raise InputError(message, path=mean if isinstance(mean, Path) else None)
    return replace(transform, mean_image=values.reshape(-1, *values.shape[-2:]).astype(np.float32))
