"""The steps from raw pixels to a net's input, for an ONNX file that takes those steps itself."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from caffe_conformance.files.data.transform import Transform
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pictures import Preprocessing, layer_transform, picture_inputs
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, listed, shape_text

_COLOURS = 3
# How far float32 may leave a value from its pixel, on the way to a blob and back.
_MOST_ROUNDING = 0.01


@dataclass(frozen=True, eq=False)
class Pixels:
    """Here pixels are N x C x H x W, and have the blob's size: the caller resizes and crops."""

    name: str  # the blob's
    transform: Transform  # `rgb` says that the net's order of colours is not the pixels'

    def order(self, channels: int) -> Array:
        """For each of the net's channels, the picture's. It is its own inverse."""
        places = np.arange(channels)
        is_swapped = self.transform.rgb and channels % _COLOURS == 0
        return places.reshape(-1, _COLOURS)[:, ::-1].ravel() if is_swapped else places

    def mean(self, shape: Shape) -> Array:
        """1 x C x H x W for a blob of this shape, with 1 for an axis along which it is constant."""
        image, values = self.transform.mean_image, self.transform.mean_values
        if image is None:
            if len(values) not in (0, 1, shape[1]):
                raise self._misfit(f"there are {counted(len(values), 'mean value')}", shape)
            return np.array(values or [0], np.float32).reshape(1, -1, 1, 1)
        if len(image) != shape[1] or any(np.less(image.shape[1:], shape[2:])):
            raise self._misfit(f"the mean is {shape_text(image.shape)}", shape)
        return Transform(crop=(shape[2], shape[3])).fitted(image)[None].astype(np.float32)

    def to_blob(self, pixels: Array) -> Array:
        ordered = pixels[:, self.order(pixels.shape[1])].astype(np.float32)
        return np.asarray((ordered - self.mean(pixels.shape)) * np.float32(self.transform.scale))

    def from_blob(self, blob: Array) -> Array | None:
        """None if no pixels give this blob."""
        with np.errstate(all="ignore"):
            values = blob / np.float32(self.transform.scale) + self.mean(blob.shape)
            pixels = np.rint(values).clip(0, 255)
            if not (np.abs(values - pixels) <= _MOST_ROUNDING).all():
                return None
        return np.asarray(pixels[:, self.order(blob.shape[1])])

    def reversed(self) -> "Pixels":
        """The same steps, from pixels in the other order of colours."""
        return replace(self, transform=replace(self.transform, rgb=not self.transform.rgb))

    def __str__(self) -> str:
        transform = self.transform
        values = ", ".join(f"{value:g}" for value in transform.mean_values)
        mean = f"the mean {values}" if values else "no mean"
        mean = mean if transform.mean_image is None else "a mean image"
        scale = "no scale" if transform.scale == 1 else f"the scale {transform.scale:g}"
        return listed([*(["a swap of red and blue"] if transform.rgb else []), mean, scale])

    def _misfit(self, mean: str, shape: Shape) -> InputError:
        return InputError(f"{mean}, and the input `{self.name}` is {shape_text(shape)}")


def pixel_inputs(model: LoadedNet) -> dict[str, NetLayer]:
    """The picture inputs, or else those that could be several colour pictures in one."""
    return picture_inputs(model) or {
        top: layer
        for layer in model.net.layers
        for top, shape in zip(layer.tops, layer.top_shapes, strict=True)
        if top in model.inputs and not layer.bottoms and shape and len(shape) == 4
        if shape[1] and shape[1] % _COLOURS == 0 and 1 not in shape[2:]
    }


def pixels_for(model: LoadedNet, names: Collection[str], steps: Preprocessing) -> dict[str, Pixels]:
    """For each of these inputs that holds pictures. What `steps` leave out is the net's own."""
    dialect = model.net.options.dialect
    found = {
        name: Pixels(name, replace(layer_transform(layer, steps, dialect), rgb=steps.rgb))
        for name, layer in pixel_inputs(model).items()
        if name in names
    }
    if any(not np.float32(each.transform.scale) for each in found.values()):
        raise InputError(f"a scale of 0 leaves nothing of a picture: give {option('--scale')}")
    return found
