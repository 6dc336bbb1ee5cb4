"""Values for inputs and weights: on a coarse grid, so that ties are common and cases readable."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from caffe_conformance.spec.contract import Array, Shape

Fill: TypeAlias = Callable[[np.random.Generator, Shape], Array]


def among(*values: float) -> Fill:
    return lambda generator, shape: generator.choice(np.array(values, np.float32), shape)


def indices(count: int, *others: int) -> Fill:
    return among(*range(count), *others)


GRID = among(*np.arange(-8, 9) / 4)
POSITIVE = among(0.25, 0.5, 0.75, 1)
MARKERS = among(0, 1, 1, 0.5)
# Enough to overflow a careless `exp`.
STEEP = among(-100, -50, -10, 0, 10, 50, 100)


def rows(*columns: Fill) -> Fill:
    """Rows whose columns each have their own values, in an array of any shape."""

    def fill(generator: np.random.Generator, shape: Shape) -> Array:
        count = (math.prod(shape) // len(columns),)
        return np.column_stack([column(generator, count) for column in columns]).reshape(shape)

    return fill


def regions(images: int) -> Fill:
    """Rows of image number, x1, y1, x2, y2: some reversed, and some outside the map."""
    near, far = among(*np.arange(-3, 10) / 2), among(*np.arange(0, 20) / 2)
    return rows(indices(images), near, near, far, far)


def distinct(generator: np.random.Generator, shape: Shape) -> Array:
    """No two alike, so that no group has a variance of zero."""
    count = math.prod(shape)
    return ((generator.permutation(count) - count // 2) / _power_of_two(count / 4)).reshape(shape)


def weights(generator: np.random.Generator, shape: Shape) -> Array:
    """Scaled by the size of a filter, so that sums stay near 1."""
    return GRID(generator, shape) / _power_of_two(math.sqrt(math.prod(shape[1:])))


def _power_of_two(at_least: float) -> float:
    return 2.0 ** math.ceil(math.log2(max(at_least, 1)))
