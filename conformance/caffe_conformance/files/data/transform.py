"""Caffe's DataTransformer in the TEST phase: resize, subtract the mean, crop, then scale."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from caffe_conformance.files.data.means import read_mean
from caffe_conformance.files.data.resizing import Resize
from caffe_conformance.files.source import Message
from caffe_conformance.spec.boxes import areas
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.text import counted, shape_text


@dataclass(frozen=True, eq=False)
class Transform:
    scale: float = 1.0
    mean_values: tuple[float, ...] = ()  # one for all channels, or one for each
    mean_image: Array | None = None  # C x H x W, before the crop
    crop: tuple[int, int] | None = None
    resize: Resize | None = None
    rgb: bool = False  # the net takes its colours in the reverse of OpenCV's order
    emit_constraint: Message | None = None

    @staticmethod
    def of(settings: Message, dialect: Dialect, mean_file: Path | None = None) -> "Transform":
        """From a `transform_param`. `mean_file` replaces the file that it names."""
        mean_image = None
        if settings.HasField("mean_file"):
            mean_image = read_mean(mean_file or Path(settings.mean_file), dialect)
        crop = (settings.crop_size,) * 2 if settings.crop_size else None
        transform = Transform(settings.scale, tuple(settings.mean_value), mean_image, crop)
        if not dialect.transform_resizes:
            return transform
        sides = settings.crop_h, settings.crop_w
        return replace(
            transform,
            crop=crop or (sides if all(sides) else None),
            resize=Resize.of(settings.resize_param) if settings.HasField("resize_param") else None,
            emit_constraint=settings.emit_constraint
            if settings.HasField("emit_constraint")
            else None,
        )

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
        """Why Caffe could not transform a sample that is stored in this shape."""
        if self.resize:
            if problem := self.resize.mismatch(shape):
                return problem
            shape = (shape[0], *self.resize.result_size(shape[1:]))
        if self.crop and (shape[1] < self.crop[0] or shape[2] < self.crop[1]):
            return f"the sample is {shape_text(shape)}, too small to crop {shape_text(self.crop)}"
        return self.mean_mismatch(shape)

    def fitted(self, image: Array) -> Array:
        """A stored C x H x W sample, at the net's size and in its order of colours."""
        image = self.resize.picture(image) if self.resize else image
        return self._cropped(image[::-1] if self.rgb else image)

    def fitted_objects(self, objects: Array, size: Shape) -> Array:
        """A sample's objects, with their boxes in shares of the fitted picture, and cut to it.

        Those with no area in it are gone. Derived from the SSD fork's data_transformer.cpp.
        """
        boxes, resize = objects[:, 2:6], self.resize
        height, width = resize.result_size(size) if resize else size
        top, left, bottom, right = self._window(height, width)
        window = np.array([left, top, right, bottom], np.float32)
        window /= np.array([width, height] * 2, np.float32)
        sides = np.tile(window[2:] - window[:2], 2)
        boxes = resize.boxes(boxes, size) if resize else boxes
        inside = ((boxes - np.tile(window[:2], 2)) / sides).clip(0, 1)
        kept = (areas(inside.T) > 0) & self._meets_constraint(boxes, window)
        if resize and resize.box_unit:
            inside *= np.array(resize.exact_size(size)[::-1] * 2, np.float32) * sides
            inside /= np.array(resize.box_unit[::-1] * 2, np.float32)
        return np.hstack([objects[:, :2], inside, objects[:, 6:]])[kept]

    def _meets_constraint(self, boxes: Array, window: Array) -> Array:
        if (constraint := self.emit_constraint) is None:
            return np.ones(len(boxes), bool)
        if constraint.emit_type == constraint.CENTER:
            centres = (boxes[:, :2] + boxes[:, 2:]) / 2
            return np.asarray(((centres >= window[:2]) & (centres <= window[2:])).all(axis=1))
        shared = boxes.clip(np.tile(window[:2], 2), np.tile(window[2:], 2))
        with np.errstate(all="ignore"):
            return np.asarray(areas(shared.T) / areas(boxes.T) > constraint.emit_overlap)

    def _window(self, height: int, width: int) -> tuple[int, int, int, int]:
        rows, columns = self.crop or (height, width)
        top, left = (height - rows) // 2, (width - columns) // 2
        return top, left, top + rows, left + columns

    def _cropped(self, image: Array) -> Array:
        top, left, bottom, right = self._window(*image.shape[1:])
        return image[:, top:bottom, left:right]

    def normalised(self, crops: Array) -> Array:
        """A float32 batch of cropped samples, centred and scaled in place."""
        with np.errstate(all="ignore"):
            if self.mean_image is not None:
                crops -= self._cropped(self.mean_image)
            elif self.mean_values:
                crops -= np.array(self.mean_values, np.float32)[:, None, None]
            crops *= np.float32(self.scale)
        return crops
