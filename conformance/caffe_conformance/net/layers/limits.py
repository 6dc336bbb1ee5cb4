"""What any blob must satisfy, be it a top, a parameter or one written inside a layer."""

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.caffe.sources import declared_shape
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeContext
from caffe_conformance.net.layers.sizes import Dims, InferredShape, count, int32
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.limits import INT_MAX, MOST_AXES
from caffe_conformance.spec.text import counted, shape_text


def check_size(context: ShapeContext, shape: InferredShape, top: int | None) -> None:
    """`top` is the index of the top that has this shape, or None for a parameter."""
    if shape is None:
        return
    role, field = ("a parameter", "") if top is None else ("a top", f"top[{top}]")
    if len(shape) > MOST_AXES:
        says = f"has {role} with {len(shape)} axes, over Caffe's limit of {MOST_AXES}"
        raise Refusal(codes.BLOB_TOO_LARGE, says, "merge some of the axes", field)
    # Caffe checks as it multiplies, so a 0 excuses only the sizes after it.
    elements = 1
    for size in shape:
        if size is not None and size < 0:
            says = f"has {role} of {shape_text(shape)}, and a size cannot be negative"
            fix = "give a real size: Caffe has no placeholder, but can reshape an input later"
            raise Refusal(codes.BAD_SETTING, says, fix, field)
        elements *= 1 if size is None else size
        if elements > INT_MAX:
            fix = "reduce the batch or the image size"
            if top is None and context.bottoms:
                fix = "reduce `num_output`, or pool the input down first"
            says = f"has {role} of {shape_text(shape)}: more than 2^31 - 1 elements, Caffe's limit"
            raise Refusal(codes.BLOB_TOO_LARGE, says, fix, field)


def stored_shapes(message: Message) -> tuple[Dims, ...]:
    """The shapes of the `blobs` written inside a layer."""
    return tuple(_stored_shape(blob, f"blobs[{index}]") for index, blob in enumerate(message.blobs))


def _stored_shape(blob: Message, field: str) -> Dims:
    # The readers of weights bring in NumPy, which most prototxts do not need.
    from caffe_conformance.files.caffemodel.blobs import stored_shape, value_count

    declared_shape(blob.shape)  # refuses too many axes
    shape = tuple(map(int32, stored_shape(blob)))
    values, gradients = value_count(blob), len(blob.double_diff or blob.diff)
    possible = all(size and size > 0 for size in shape)
    if not possible or values != count(shape) or gradients not in (0, values):
        held = counted(values, "value")
        held += f" and {counted(gradients, 'gradient')}" if gradients else ""
        raise Refusal(
            codes.BAD_INLINE_BLOB,
            f"has a blob written in it whose shape is {shape_text(shape)}, but which holds {held}",
            "give the blob a `shape` with no size of 0, and one `data` value for each element",
            field,
        )
    return shape
