"""Layers with no bottoms: inputs, dummy data and the data layers, whose sources stay unopened."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.fillers import check_filler, check_filler_type
from caffe_conformance.net.layers.layer_type import ANY, NONE, SOME, LayerType, data_type
from caffe_conformance.net.layers.shape_rule import (
    Param,
    RankUnknown,
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    conflict,
    missing,
    positive,
    wrong_count,
)
from caffe_conformance.net.layers.sizes import (
    NEVER_SHAPED,
    Dim,
    Dims,
    InferredShape,
    count,
    differ,
    exceeds,
    float32,
    int32,
)
from caffe_conformance.spec.channel_order import channels_last_advice
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.limits import LEGACY_AXES, MOST_AXES
from caffe_conformance.spec.text import shape_text

T = TypeVar("T")


def declared_shape(shape: Message) -> tuple[int, ...]:
    """A BlobShape as Caffe reads it, with each size cut to 32 bits."""
    if len(shape.dim) > MOST_AXES:
        says = f"states a shape of {len(shape.dim)} axes, over Caffe's limit of {MOST_AXES}"
        raise Refusal(codes.BLOB_TOO_LARGE, says, "merge some of the axes", "top")
    return tuple(map(int32, shape.dim))


def _per_top(message: Message, field: str, values: Sequence[T]) -> list[T]:
    tops = len(message.top)
    if not values:
        raise missing(field)
    if len(values) not in (1, tops):
        allowed = f"once, or once for each of the {tops} tops"
        raise wrong_count(field, len(values), allowed if tops > 1 else "once")
    return list(values) * (tops // len(values))


def input_(context: ShapeContext) -> Shapes:
    shapes = context.message.input_param.shape
    if not shapes:
        return Shapes((NEVER_SHAPED,) * context.top_count)
    return Shapes(
        tuple(map(declared_shape, _per_top(context.message, "input_param.shape", shapes)))
    )


def parameter(context: ShapeContext) -> Shapes:
    shape = declared_shape(context.message.parameter_param.shape)
    return Shapes((shape,), context.parameters(Param(shape)))


def dummy_data(context: ShapeContext) -> Shapes:
    block, settings = "dummy_data_param", context.message.dummy_data_param
    if legacy := [name for name in LEGACY_AXES if getattr(settings, name)]:
        if settings.shape:
            raise conflict(block, "shape", legacy[0])
        axes = [
            _per_top(context.message, f"{block}.{n}", getattr(settings, n)) for n in LEGACY_AXES
        ]
        tops: list[Dims] = [tuple(map(int32, sizes)) for sizes in zip(*axes, strict=True)]
    else:
        tops = list(
            map(declared_shape, _per_top(context.message, f"{block}.shape", settings.shape))
        )
    for top, (field, filler) in zip(tops, dummy_fillers(context.message), strict=True):
        if filler is not None:
            check_filler_type(filler, field)
        # Only constant fillers run at set-up. The others wait for the forward pass.
        if filler is None or filler.type == "constant":
            if count(top) == 0:
                says, fix = (
                    f"cannot fill an empty top ({shape_text(top)})",
                    "make every size at least 1",
                )
                raise Refusal(codes.EMPTY_BLOB, says, fix, f"{block}.shape")
            if filler is not None:
                check_filler(filler, field, top, context.options.dialect)
    return Shapes(tuple(tops))


def dummy_fillers(message: Message) -> list[tuple[str, Message | None]]:
    """For each top of a DummyData, the path of its filler and the filler, if it has one."""
    field, fillers = "dummy_data_param.data_filler", message.dummy_data_param.data_filler
    listed = [(f"{field}[{index}]", filler) for index, filler in enumerate(fillers or [None])]
    return _per_top(message, field, listed)


def memory_data(context: ShapeContext) -> Shapes:
    _check_transform(context)
    names = ("batch_size", "channels", "height", "width")
    shape = tuple(positive(context.message, f"memory_data_param.{name}") for name in names)
    return Shapes((shape, shape[:1]))


def hdf5_data(context: ShapeContext) -> Shapes:
    if context.message.HasField("transform_param"):
        says = "has a `transform_param`, which HDF5Data refuses"
        fix = "delete it, and scale or centre the data in the file or with a Power layer"
        raise Refusal(codes.BAD_SETTING, says, fix, "transform_param")
    batch = int32(context.message.hdf5_data_param.batch_size)
    given = context.options.data_shapes.get(context.message.name, {})
    by_top = given if isinstance(given, Mapping) else {context.message.top[0]: given}
    return Shapes(
        tuple((batch, *by_top[top]) if top in by_top else None for top in context.message.top)
    )


def hdf5_output(context: ShapeContext) -> Shapes:
    if not context.message.hdf5_output_param.file_name:
        raise missing("hdf5_output_param.file_name")
    return Shapes(())


def database(context: ShapeContext) -> Shapes:
    return _batch(context, "data_param", _sample(context))


def image_data(context: ShapeContext) -> Shapes:
    settings = context.message.image_data_param
    _, height, width = _sample(context)
    if settings.new_height or settings.new_width:
        height = positive(context.message, "image_data_param.new_height")
        width = positive(context.message, "image_data_param.new_width")
    return _batch(context, "image_data_param", (3 if settings.is_color else 1, height, width))


def window_data(context: ShapeContext) -> Shapes:
    _check_transform(context)
    side = positive(context.message, "transform_param.crop_size")
    batch = positive(context.message, "window_data_param.batch_size")
    channels, means = _sample(context)[0], len(context.message.transform_param.mean_value)
    if means > 1 and differ(means, channels):
        allowed = f"once, or once for each of the {channels} channels"
        raise wrong_count("transform_param.mean_value", means, allowed)
    return Shapes(((batch, channels, side, side), (batch,)))


def annotated_data(context: ShapeContext) -> Shapes:
    images = database(context).tops[0]
    resize, batch = (
        context.message.transform_param.resize_param,
        context.message.data_param.batch_size,
    )
    if resize.resize_mode == resize.FIT_SMALL_SIZE and batch != 1:
        raise bad_setting("data_param.batch_size", batch, "1 with `FIT_SMALL_SIZE`")
    # The first record's boxes make the labels 1x1xBx8; a record with none makes them Nx1x1x1.
    boxed = context.message.annotated_data_param.HasField("anno_type")
    return _with_labels(context, images, (1, 1, None, 8) if boxed else (None, 1, None, None))


def video_data(context: ShapeContext) -> Shapes:
    settings = context.message.video_data_param
    if settings.video_type == settings.VIDEO and not settings.HasField("video_file"):
        raise missing("video_data_param.video_file")
    return database(context)


def _sample(context: ShapeContext) -> Dims:
    given = context.options.data_shapes.get(context.message.name)
    if isinstance(given, Mapping):
        given = given.get(context.message.top[0])
    return (None, None, None) if given is None else tuple(given)


def _with_labels(context: ShapeContext, images: InferredShape, labels: Dims) -> Shapes:
    return Shapes((images, labels, *[NEVER_SHAPED] * (context.top_count - 2))[: context.top_count])


def _batch(context: ShapeContext, block: str, sample: Dims) -> Shapes:
    _check_transform(context)
    batch = positive(context.message, f"{block}.batch_size")
    transform = context.message.transform_param
    channels, height, width = sample
    crop = (transform.crop_size,) * 2
    if context.options.dialect.transform_resizes:
        crop = crop if transform.crop_size else (transform.crop_h, transform.crop_w)
        if transform.HasField("resize_param"):
            height, width = _resized(transform.resize_param, height, width)
    if exceeds(crop[0], height) or exceeds(crop[1], width):
        raise Refusal(
            codes.CROP_TOO_LARGE,
            f"crops {shape_text(crop)} out of samples that are only {shape_text((height, width))}",
            channels_last_advice(sample, is_picture=True)
            or "lower `crop_size`, or store larger images",
            "transform_param.crop_size",
        )
    return _with_labels(context, (batch, channels, crop[0] or height, crop[1] or width), (batch,))


def _resized(resize: Message, height: Dim, width: Dim) -> tuple[Dim, Dim]:
    if resize.resize_mode != resize.FIT_SMALL_SIZE:
        return resize.height, resize.width
    if height is None or width is None:
        return None, None
    aspect = float32(width / height)
    if aspect < float32(resize.width / resize.height):
        return int(float32(resize.width / aspect)), resize.width
    return resize.height, int(float32(aspect * resize.height))


def _check_transform(context: ShapeContext) -> None:
    transform = context.message.transform_param
    if transform.HasField("mean_file") and transform.mean_value:
        raise conflict("transform_param", "mean_file", "mean_value")
    if not context.options.dialect.transform_resizes:
        return
    for side in ("height", "width"):
        if transform.HasField("resize_param") and not getattr(transform.resize_param, side):
            raise missing(f"transform_param.resize_param.{side}")
    ratio = transform.expand_param.max_expand_ratio
    if transform.HasField("expand_param") and not ratio > 1:
        raise bad_setting("transform_param.expand_param.max_expand_ratio", ratio, "above 1")


def python(_: ShapeContext) -> Shapes:
    raise RankUnknown


PYTHON = LayerType(
    "Python", python, ("python_param",), (0, ANY), (0, ANY), learns=True, needs_user_code=True
)
TYPES = (
    LayerType("Input", input_, ("input_param",), NONE, SOME),
    LayerType("DummyData", dummy_data, ("dummy_data_param",), NONE, SOME),
    LayerType("Parameter", parameter, ("parameter_param",), NONE, learns=True),
    data_type("Data", database, "data_param", tops=(1, 2)),
    data_type("HDF5Data", hdf5_data, "hdf5_data_param", tops=SOME),
    data_type("ImageData", image_data, "image_data_param", tops=(2, 2)),
    data_type("MemoryData", memory_data, "memory_data_param", tops=(2, 2)),
    data_type("WindowData", window_data, "window_data_param", tops=(2, 2)),
    LayerType("HDF5Output", hdf5_output, ("hdf5_output_param",), (2, 2), NONE, is_sink=True),
    PYTHON,
)
