"""Resizing as the SSD fork's `resize_param` says: of a picture, and of the boxes in it.

The rules are derived from the fork's im_transforms.cpp, and follow its float32 arithmetic.
"""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from caffe_conformance.files.data.images import padded, resized
from caffe_conformance.files.source import Message
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.text import counted, shape_text

_BORDERS = {"CONSTANT": "CONSTANT", "MIRRORED": "REFLECT_101", "REPEAT_NEAREST": "REPLICATE"}


class ResizeMode(Enum):
    WARP = auto()  # to the size, whatever the aspect ratio
    FIT_SMALL_SIZE = auto()  # keeps the aspect ratio, and covers the size
    FIT_LARGE_SIZE_AND_PAD = auto()  # keeps the aspect ratio, and is centred within the size


@dataclass(frozen=True)
class Resize:
    """Sizes are a height and a width. Boxes are rows of xmin, ymin, xmax and ymax."""

    height: int
    width: int
    mode: ResizeMode = ResizeMode.WARP
    interpolation: str = "LINEAR"  # this and the border are named as in OpenCV
    border: str = "CONSTANT"
    pad_values: tuple[float, ...] = ()
    box_unit: tuple[int, int] | None = None  # boxes are given in this size, not in the picture's

    @staticmethod
    def of(settings: Message) -> "Resize":
        """Of several `interp_mode`, among which Caffe draws at random, the first is taken."""
        mode = ResizeMode[settings.Resize_mode.Name(settings.resize_mode)]
        unit = settings.height_scale, settings.width_scale
        return Resize(
            settings.height,
            settings.width,
            mode,
            next(map(settings.Interp_mode.Name, settings.interp_mode), "LINEAR"),
            _BORDERS[settings.Pad_mode.Name(settings.pad_mode)],
            tuple(settings.pad_value),
            unit if all(unit) and mode is ResizeMode.FIT_SMALL_SIZE else None,
        )

    def result_size(self, size: Shape) -> Shape:
        if self.mode is ResizeMode.FIT_SMALL_SIZE:
            return self._whole_size(size)
        return self.height, self.width

    def mismatch(self, shape: Shape) -> str | None:
        """Why Caffe could not resize a picture of this C x H x W."""
        if len(self.pad_values) not in (0, 1, shape[0]):
            values = counted(len(self.pad_values), "pad value")
            return f"there are {values}, and the sample has {counted(shape[0], 'channel')}"
        if not all(self._whole_size(shape[1:])):
            return f"the sample is {shape_text(shape)}, so narrow that resizing leaves nothing"
        return None

    def picture(self, image: Array) -> Array:
        """From C x H x W to C x H x W."""
        height, width = self._whole_size(image.shape[1:])
        result = resized(image.transpose(1, 2, 0), height, width, self.interpolation)
        if self.mode is ResizeMode.FIT_LARGE_SIZE_AND_PAD:
            values = self.pad_values * (len(image) if len(self.pad_values) == 1 else 1)
            result = padded(result, self.height, self.width, self.border, values[:3])
        return result.transpose(2, 0, 1)

    def boxes(self, boxes: Array, size: Shape) -> Array:
        """From shares of the stored picture to shares of the resized one."""
        old, frame = _corners(size), _corners((self.height, self.width))
        filled, padding = _corners(self.exact_size(size)), np.zeros(4, np.float32)
        if self.mode is ResizeMode.FIT_LARGE_SIZE_AND_PAD:
            padding = (frame - filled) / 2
            filled = frame - 2 * padding
        else:
            frame = filled
        pixels = boxes * old * filled / old
        pixels = np.hstack([np.maximum(pixels[:, :2], 0), np.minimum(pixels[:, 2:], frame[2:])])
        return np.asarray((padding + pixels) / frame)

    def exact_size(self, size: Shape) -> tuple[float, float]:
        """The picture's own new size, without padding and with its fractions."""
        height, width = np.float32(self.height), np.float32(self.width)
        if self.mode is ResizeMode.WARP:
            return self.height, self.width
        aspect, wanted = np.float32(size[1]) / np.float32(size[0]), width / height
        if aspect < wanted if self.mode is ResizeMode.FIT_SMALL_SIZE else aspect > wanted:
            return float(width / aspect), self.width
        return self.height, float(aspect * height)

    def _whole_size(self, size: Shape) -> Shape:
        return tuple(map(int, self.exact_size(size)))


def _corners(size: tuple[float, ...]) -> Array:
    return np.array(size[::-1] * 2, np.float32)
