"""Positions that follow from a layer's settings and sizes alone: SSD's priors and Interp's grid.

The reference and the exporter share these, so they cannot disagree on a position.
"""

import math

import numpy as np

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.forks import faceboxes, opencv
from caffe_conformance.net.layers.forks.ssd import aspect_ratios
from caffe_conformance.spec.contract import Array, Rejected, Shape, Unsupported

_DEFAULT_VARIANCE = 0.1


def prior_boxes(
    settings: Message,
    feature_shape: Shape,
    image_shape: Shape | None,
    priors: Array | None = None,
    shifts: Array | None = None,
) -> Array:
    """PriorBox's top, from the shapes of its first two bottoms. The second may be absent.

    `priors` takes the place of `centred_priors`, and `shifts` moves each by an x and y in steps.
    """
    rows, columns = (*feature_shape, 1, 1, 1, 1)[2:4]
    image = np.array(prior_image_size(settings, image_shape), np.float32)
    step = np.array(_pair(settings, "step", "step") or image / (columns, rows), np.float32)
    cells = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1).astype(np.float32)
    centres = (
        cells[:, :, None] + (np.float32(settings.offset) + (0 if shifts is None else shifts))
    ) * step
    # Caffe's centres and sides are float32, and the steps after them are in double precision.
    reaches = (centred_priors(settings) if priors is None else priors).astype(np.float64)
    corners = (np.tile(centres, 2) + reaches) / np.tile(image, 2)
    top = np.empty((1, 2, corners.size // 4, 4), np.float32)
    top[0, 0] = (corners.clip(0, 1) if settings.clip else corners).reshape(-1, 4)
    top[0, 1] = list(settings.variance) or _DEFAULT_VARIANCE
    return top.reshape(1, 2, -1)


def prior_image_size(settings: Message, image_shape: Shape | None) -> tuple[float, ...]:
    """The width and height by which the corners are divided."""
    if size := _pair(settings, "img", "img_size"):
        return size
    if image_shape is None:
        raise Rejected(
            "it has neither `img_size` nor an image as its second bottom", reason="image"
        )
    if len(image_shape) > 4:
        raise Rejected("its image has more than 4 axes", reason="too-many-axes")
    return (*image_shape, 1, 1, 1, 1)[3:1:-1]


def prior_sides(settings: Message) -> Array:
    """The width and height, in pixels, of each prior at one position."""
    roots = np.sqrt(aspect_ratios(settings)[1:])
    sides = []
    for index, least in enumerate(np.trunc(list(settings.min_size))):
        sides.append((least, least))
        if settings.max_size:
            sides.append((math.sqrt(least * np.trunc(settings.max_size[index])),) * 2)
        sides += zip(least * roots, least / roots, strict=True)
    return np.array(sides, np.float32)


def centred_priors(settings: Message) -> Array:
    """The left, top, right and bottom of each of SSD's priors, in pixels from their position."""
    halves = prior_sides(settings) / 2
    return np.concatenate([-halves, halves], axis=1)


def dense_priors(settings: Message) -> Array:
    """The same for FaceBoxes, whose squares of `min_size` are repeated, and a pixel smaller."""
    rows = []
    by_size = np.split(centred_priors(settings), len(settings.min_size))
    for size, (square, *others) in zip(settings.min_size, by_size, strict=True):
        smaller = square + np.array([0.5, 0.5, -0.5, -0.5])
        rows += [*(smaller + np.tile(shift, 2) for shift in faceboxes.square_shifts(size)), *others]
    if len(rows) != (reserved := faceboxes.priors_per_position(settings)):
        raise Unsupported(
            f"FaceBoxes' PriorBox writes {len(rows)} priors at each position, "
            f"where it has room for {reserved}"
        )
    return np.array(rows, np.float32)


def repeated_priors(settings: Message) -> tuple[Array, Array]:
    """The same for OpenCV, which repeats each prior at each offset, and then those offsets."""
    offsets = np.array(opencv.prior_offsets(settings), np.float32)
    halves = np.array(opencv.prior_sides(settings), np.float32) / 2
    priors = np.concatenate([-halves, halves], axis=1)
    return priors.repeat(len(offsets), axis=0), np.tile(offsets, (len(halves), 1))


def _pair(settings: Message, stem: str, both: str) -> tuple[float, ...]:
    """The width and height that the settings give, or nothing."""
    names = (both, both) if settings.HasField(both) else (f"{stem}_w", f"{stem}_h")
    return tuple(getattr(settings, name) for name in names if settings.HasField(name))


def bilinear_grid(size: int, outputs: int) -> tuple[Array, Array, Array]:
    """For each of Interp's outputs on an axis: its two neighbours, and the second one's weight."""
    ratio = np.float32(size - 1) / np.float32(outputs - 1) if outputs > 1 else np.float32(0)
    places = ratio * np.arange(outputs, dtype=np.float32)
    before = places.astype(np.intp)
    return before, np.minimum(before + 1, size - 1), places - before.astype(np.float32)
