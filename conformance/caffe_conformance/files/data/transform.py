"""Caffe's DataTransformer in the TEST phase: subtract the mean, crop the centre, then scale."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from caffe_conformance.files.data.means import read_mean
from caffe_conformance.files.source import Message
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.text import counted, shape_text


@dataclass(frozen=True, eq=False)
class Transform:
    scale: float = 1.0
    mean_values: tuple[float, ...] = ()  # one for all channels, or one for each
    mean_image: Array | None = None  # C x H x W, before the crop
    crop: tuple[int, int] | None = None

    @staticmethod
    def of(settings: Message, dialect: Dialect, mean_file: Path | None = None) -> "Transform":
        """From a `transform_param`. `mean_file` replaces the file that it names."""
        mean_image = None
        if settings.HasField("mean_file"):
            mean_image = read_mean(mean_file or Path(settings.mean_file), dialect)
        crop = (settings.crop_size,) * 2 if settings.crop_size else None
        return Transform(settings.scale, tuple(settings.mean_value), mean_image, crop)

    def mean_mismatch(self, shape: Shape) -> str | None:
        """Why Caffe could not subtract the mean from a sample of this shape."""
        if self.mean_image is not None and self.mean_image.shape != shape:
            mean = shape_text(self.mean_image.shape)
            return f"the mean is {mean}, and the sample before cropping is {shape_text(shape)}"
        if len(self.mean_values) not in (0, 1, shape[0]):
            means = counted(len(self.mean_values), "mean value")
            return f"there are {means}, and the sample has {counted(shape[0], 'channel')}"
        return None

    def mismatch(self, shape: Shape) -> str | None:
        """Why Caffe could not transform a sample of this shape."""
        if self.crop and (shape[1] < self.crop[0] or shape[2] < self.crop[1]):
            return f"the sample is {shape_text(shape)}, too small to crop {shape_text(self.crop)}"
        return self.mean_mismatch(shape)

    def cropped(self, image: Array) -> Array:
        if self.crop is None:
            return image
        height, width = self.crop
        top, left = (image.shape[1] - height) // 2, (image.shape[2] - width) // 2
        return image[:, top : top + height, left : left + width]

    def normalised(self, crops: Array) -> Array:
        """A float32 batch of cropped samples, centred and scaled in place."""
        with np.errstate(all="ignore"):
            if self.mean_image is not None:
                crops -= self.cropped(self.mean_image)
            elif self.mean_values:
                crops -= np.array(self.mean_values, np.float32)[:, None, None]
            crops *= np.float32(self.scale)
        return crops
