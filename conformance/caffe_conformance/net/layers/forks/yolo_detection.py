"""MobileNet-YOLO's detection layers, which turn maps of predictions into SSD's rows."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.layer_type import SOME, InPlace, LayerType
from caffe_conformance.net.layers.shape_rule import ShapeContext, Shapes, bad_setting, missing
from caffe_conformance.spec.contract import Rejected, Shape, Unsupported

_V2, _V3 = "yolo_detection_output_param", "yolov3_detection_output_param"
BOX_VALUES = 5  # x, y, width, height and objectness, which come before a box's classes


class Head(NamedTuple):
    """How one bottom's channels are read."""

    values: int  # the channels from one box to the next
    anchors: Sequence[tuple[float, float]]  # each box's width and height
    cell: int  # the side of a position, in the anchors' unit


def _detections(context: ShapeContext, block: str) -> Shapes:
    if not getattr(context.message, block).HasField("num_classes"):
        raise missing(f"{block}.num_classes")
    context.as_nchw()
    return Shapes(((1, 1, 1, 7),))


def yolo_detection_output(context: ShapeContext) -> Shapes:
    return _detections(context, _V2)


def yolov3_detection_output(context: ShapeContext) -> Shapes:
    shapes, groups = _detections(context, _V3), getattr(context.message, _V3).mask_group_num
    if groups != len(context.bottoms):
        allowed = f"the number of its bottoms, {len(context.bottoms)}"
        raise bad_setting(f"{_V3}.mask_group_num", groups, allowed)
    return shapes


def map_count(message: Message) -> int:
    """How many of its bottoms a layer reads as maps. 0 for a layer of another type."""
    most = {"YoloDetectionOutput": 2, "Yolov3DetectionOutput": len(message.bottom)}
    return min(most.get(message.type, 0), len(message.bottom))


def heads_of(message: Message, shapes: Sequence[Shape]) -> list[Head]:
    """For each of those bottoms, given as N x C x H x W."""
    maps = shapes[: map_count(message)]
    if message.type == "YoloDetectionOutput":
        return [v2_head(getattr(message, _V2), *shape[1:]) for shape in maps]
    return [v3_head(getattr(message, _V3), index, shape[1]) for index, shape in enumerate(maps)]


def v2_head(settings: Message, channels: int, height: int, width: int) -> Head:
    if width > height:
        says = f"Caffe aborts on a map that is wider than high, as {height}x{width} is"
        raise Rejected(says, reason="wide-map")
    boxes = settings.num_box
    if not boxes or channels % boxes:
        raise Unsupported(f"`num_box: {boxes}` does not divide {channels} channels")
    _require_channels(settings, channels)
    return Head(channels // boxes, _anchors(settings, range(boxes)), 1)


def v3_head(settings: Message, index: int, channels: int) -> Head:
    """For the bottom of this index."""
    if settings.gaussian_box:
        raise Unsupported("with `gaussian_box`, Caffe's CPU code writes past the end of a buffer")
    _require_channels(settings, channels)
    first = index * (len(settings.mask) // settings.mask_group_num)
    masks = settings.mask[first : first + settings.num_box]
    if len(masks) < settings.num_box or index >= len(settings.anchors_scale):
        raise Unsupported("Caffe reads past the end of `mask` or of `anchors_scale`")
    if not settings.anchors_scale[index]:
        raise Unsupported("Caffe divides by its `anchors_scale` of 0")
    values = BOX_VALUES + settings.num_classes
    return Head(values, _anchors(settings, masks), settings.anchors_scale[index])


def _require_channels(settings: Message, channels: int) -> None:
    if not (settings.num_box and settings.num_classes):
        raise Unsupported("it has no boxes or no classes")
    if channels < (needed := settings.num_box * (BOX_VALUES + settings.num_classes)):
        raise Unsupported(
            f"`num_box` and `num_classes` need {needed} channels, and a bottom has {channels}"
        )


def _anchors(settings: Message, numbers: Sequence[int]) -> list[tuple[float, float]]:
    if 2 * max(numbers) + 2 > len(settings.biases):
        raise Unsupported("Caffe reads past the end of `biases`")
    return [(settings.biases[2 * number], settings.biases[2 * number + 1]) for number in numbers]


_detector = partial(
    LayerType,
    bottoms=SOME,
    in_place=InPlace.UNDEFINED,
    size_depends_on_data=True,
    resized_axis=2,
    holds_detections=True,
    has_batch_axis=False,
)
TYPES = (
    _detector("YoloDetectionOutput", yolo_detection_output, (_V2,)),
    _detector("Yolov3DetectionOutput", yolov3_detection_output, (_V3,)),
)
