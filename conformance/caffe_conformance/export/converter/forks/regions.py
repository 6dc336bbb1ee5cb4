"""What the layers that pool over regions share."""

from caffe_conformance.export.converter.ops import (
    Size,
    as_float,
    checked_indices,
    count_up,
    cut,
    to,
)
from caffe_conformance.export.converter.tensor import FLOAT, INT, Tensor, op

COLUMNS = 5  # image, x1, y1, x2, y2


def column(regions: Tensor, index: int) -> Tensor:
    return cut(regions, 1, index, index + 1)


def image_numbers(regions: Tensor, images: Size) -> Tensor:
    """A number outside the batch stops the run."""
    numbers = column(regions, 0)
    return op("Gather", count_up(images, INT), checked_indices(numbers, numbers > -1), axis=0)


def rounded(x: Tensor) -> Tensor:
    """Halves go away from zero, as in C. ONNX's Round takes them to the even neighbour."""
    magnitude = op("Abs", x)
    whole = op("Floor", magnitude)
    return op("Sign", x) * (whole + to(~(magnitude - whole < 0.5), FLOAT))


def bin_edges(length: Tensor, bins: int) -> tuple[Tensor, Tensor]:
    """Where each bin of each region begins and ends, in float32 steps as Caffe takes them."""
    # A divisor that is no constant, since some runtimes multiply by a constant's rounded inverse.
    step = length / (length * 0 + bins)
    return step * count_up(bins), step * (count_up(bins) + 1)


def clipped(edge: Tensor, limit: Size) -> Tensor:
    return op("Min", op("Max", edge, 0), as_float(limit))
