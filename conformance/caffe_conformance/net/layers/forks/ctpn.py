"""The layers by which CTPN reads a feature map as sequences: Transpose, Reverse and Lstm."""

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.forks import text_proposals
from caffe_conformance.net.layers.layer_type import (
    SOME,
    BottomRole,
    InPlace,
    LayerType,
    ParamRole,
)
from caffe_conformance.net.layers.shape_rule import (
    Param,
    ShapeContext,
    Shapes,
    bad_setting,
    positive,
    wrong_count,
)
from caffe_conformance.net.layers.sizes import NEVER_SHAPED, Dim, product
from caffe_conformance.spec.contract import Rejected, Shape, Unsupported


def transpose(context: ShapeContext) -> Shapes:
    context.not_in_place()
    order, shape = context.message.transpose_param.dim, context.bottoms[0]
    if shape is None:
        shape = (None,) * len(order)
    elif not shape:
        raise context.wrong_rank("at least 1 axis")
    if len(order) != len(shape):
        allowed = f"once for each axis of {context.describe()}"
        raise wrong_count("transpose_param.dim", len(order), allowed)
    for index, axis in enumerate(order):
        if not 0 <= axis < len(shape):  # the fork writes outside its tables
            raise bad_setting(f"transpose_param.dim[{index}]", axis, f"from 0 to {len(shape) - 1}")
    return Shapes((tuple(shape[axis] for axis in order),))


def axis_order(message: Message) -> list[int]:
    """The bottom's axis for each axis of Transpose's top."""
    order = list(message.transpose_param.dim)
    if len(set(order)) < len(order):
        raise Unsupported("`dim` repeats an axis, so Caffe leaves a part of its top unwritten")
    return order


def reverse(context: ShapeContext) -> Shapes:
    context.not_in_place()
    axis = context.message.reverse_param.axis
    if axis < 0:
        raise bad_setting("reverse_param.axis", axis, "0 or more")
    context.axis(axis, "reverse_param.axis")
    return Shapes((context.bottom(),))


def lstm(context: ShapeContext) -> Shapes:
    if context.bottoms[0] is None:
        return lstm_shapes(context, None)
    context.axis(1)
    return lstm_shapes(context, product(context.bottom()[2:]))


def lstm_shapes(context: ShapeContext, features: Dim) -> Shapes:
    hidden = positive(context.message, "lstm_param.num_output")
    steps, streams = (context.bottoms[0] or (None, None))[:2]
    context.needs_elements(product((steps, streams, features)))
    params = context.parameters(
        Param((4 * hidden, features), "lstm_param.weight_filler"),
        Param((4 * hidden, hidden), "lstm_param.weight_filler"),
        Param((4 * hidden,), "lstm_param.bias_filler"),
    )
    # The layer counts neither its bottoms nor its tops.
    return Shapes(((steps, streams, hidden), *[NEVER_SHAPED] * (context.top_count - 1)), params)


def as_stock_lstm(message: Message) -> Message:
    """An LSTM layer that computes what this Lstm does, if its last two blobs change places."""
    if len(message.top) > 1:
        raise Unsupported("Caffe writes only its first top")
    settings = {"num_output": message.lstm_param.num_output}
    return type(message)(name=message.name, type="LSTM", recurrent_param=settings)


def mark_positions(steps: int, streams: int, marks: Shape) -> list[list[int]]:
    """For each step and stream, the value of the second bottom that says whether it continues."""
    if product(marks[1:]) != 1:
        raise Rejected("its second bottom must have one value in each row", reason="marks")
    if (*marks, 1)[0] < steps + streams - 1:
        raise Unsupported("stream n reads mark t + n, so Caffe reads past the end of the marks")
    return [list(range(step, step + streams)) for step in range(steps)]


TRANSPOSE = LayerType(
    "Transpose", transpose, ("transpose_param",), copies_values=True, keeps_rank=True
)
REVERSE = LayerType("Reverse", reverse, ("reverse_param",), copies_values=True, keeps_rank=True)
LSTM = LayerType(
    "Lstm",
    lstm,
    ("lstm_param",),
    SOME,
    SOME,
    learns=True,
    reads_sequences=True,
    in_place=InPlace.UNDEFINED,
    is_approximated=True,
    bottom_roles=(BottomRole.VALUES, BottomRole.FLAGS),
    param_roles=(ParamRole.WEIGHTS, ParamRole.WEIGHTS, ParamRole.BIAS),
)
TYPES = (TRANSPOSE, REVERSE, LSTM, text_proposals.PYTHON)
