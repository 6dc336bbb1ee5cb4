"""R-FCN's position-sensitive pooling."""

from collections.abc import Mapping

from caffe_conformance.export.converter.call import Converter, ConverterCall
from caffe_conformance.export.converter.forks.regions import (
    COLUMNS,
    bin_edges,
    clipped,
    column,
    image_numbers,
    rounded,
)
from caffe_conformance.export.converter.ops import (
    Size,
    as_nchw,
    count_up,
    cut,
    equal,
    reduce,
    reshape,
    size,
    sizes,
    to,
    transpose,
)
from caffe_conformance.export.converter.tensor import FLOAT, Tensor, op

_SHORTEST_SIDE = 0.1


def psroi_pooling(call: ConverterCall) -> list[Tensor]:
    """A bin's sum is a product with two masks: one of the batch's rows, and one of the columns."""
    settings, x = call.message.psroi_pooling_param, as_nchw(call.x)
    bins, outputs, (images, _, height, width) = settings.group_size, settings.output_dim, sizes(x)
    count = size(call.bottoms[1], 0)
    regions = reshape(cut(reshape(call.bottoms[1], -1), 0, 0, count * COLUMNS), count, COLUMNS)
    corners = rounded(regions)
    rows, tall = _masks(corners, 2, settings.spatial_scale, (count, bins, height))
    columns, wide = _masks(corners, 1, settings.spatial_scale, (count, bins, width))
    numbers = to(image_numbers(regions, images), FLOAT)
    is_image = reshape(to(equal(numbers, count_up(images)), FLOAT), count, 1, images, 1)
    rows = reshape(is_image * reshape(rows, count, bins, 1, height), count, bins, images * height)
    # By bin row: the batch's rows against each output, bin column and column.
    maps = transpose(reshape(x, images, outputs, bins, bins, height, width), 2, 0, 4, 1, 3, 5)
    sums = transpose(rows, 1, 0, 2) @ reshape(maps, bins, images * height, outputs * bins * width)
    sums = reshape(sums, bins, count, outputs, bins, width) * reshape(
        columns, count, 1, bins, width
    )
    sums = transpose(reduce("ReduceSum", sums, 4, keep=False), 1, 2, 0, 3)
    areas = reshape(tall, count, 1, bins, 1) * reshape(wide, count, 1, 1, bins)
    return [sums / op("Max", areas, 1)]


def _masks(
    corners: Tensor, near: int, scale: float, shape: tuple[Size, int, Size]
) -> tuple[Tensor, Tensor]:
    """Along one axis: which cells each bin of each region holds, and how many."""
    count, bins, limit = shape
    start, end = column(corners, near) * scale, (column(corners, near + 2) + 1) * scale
    low, high = bin_edges(op("Max", end - start, _SHORTEST_SIDE), bins)
    low, high = (
        reshape(clipped(edge, limit), count, bins, 1)
        for edge in (op("Floor", low + start), op("Ceil", high + start))
    )
    cells = count_up(limit)
    return to(~(cells < low) & (cells < high), FLOAT), high - low


CONVERTERS: Mapping[str, Converter] = {"PSROIPooling": psroi_pooling}
