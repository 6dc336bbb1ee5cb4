"""InnerProduct, Embed and the recurrent layers."""

from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.layer_type import (
    WEIGHTS_AND_BIAS,
    BottomRole,
    InPlace,
    LayerType,
    ParamRole,
)
from caffe_conformance.net.layers.shape_rule import (
    Param,
    Refusal,
    ShapeContext,
    Shapes,
    bad_setting,
    positive,
)
from caffe_conformance.net.layers.sizes import (
    Dim,
    Dims,
    count,
    exceeds,
    int32,
    product,
    shapes_differ,
)
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.limits import INT_MAX, MOST_AXES
from caffe_conformance.spec.text import shape_text

# How many state blobs each type adds to its bottoms and its tops under `expose_hidden`.
HIDDEN_STATES = {"RNN": 1, "LSTM": 2}


def inner_product(context: ShapeContext) -> Shapes:
    block, settings = "inner_product_param", context.message.inner_product_param
    outputs = int32(settings.num_output)
    if not context.stored or outputs < 0:
        positive(context.message, f"{block}.num_output")
    bottom = context.bottoms[0]
    if bottom is None:
        inputs = None
        top = (*(None,) * settings.axis, outputs) if 0 <= settings.axis < MOST_AXES else None
    else:
        axis = context.axis(settings.axis, f"{block}.axis")
        inputs, top = product(bottom[axis:]), (*bottom[:axis], outputs)
        if settings.bias_term:
            context.needs_elements(product(bottom[:axis]))
    weights = (inputs, outputs) if settings.transpose else (outputs, inputs)
    bias = [Param((outputs,), f"{block}.bias_filler")] * settings.bias_term
    return Shapes((top,), context.parameters(Param(weights, f"{block}.weight_filler"), *bias))


def embed(context: ShapeContext) -> Shapes:
    outputs = positive(context.message, "embed_param.num_output")
    entries = positive(context.message, "embed_param.input_dim")
    bottom = context.bottoms[0]
    params = [Param((entries, outputs), "embed_param.weight_filler")]
    if context.message.embed_param.bias_term:
        context.needs_elements(count(bottom))
        params.append(Param((outputs,), "embed_param.bias_filler"))
    return Shapes((None if bottom is None else (*bottom, outputs),), context.parameters(*params))


def rnn(context: ShapeContext) -> Shapes:
    hidden = positive(context.message, "recurrent_param.num_output")
    shapes = _recurrent(context, hidden, hidden)
    return Shapes(shapes.tops, (*shapes.params, _weights(hidden, hidden), _bias(hidden)))


def lstm(context: ShapeContext) -> Shapes:
    hidden = positive(context.message, "recurrent_param.num_output")
    if 4 * hidden > INT_MAX:
        raise bad_setting("recurrent_param.num_output", hidden, "below 2^29")
    return _recurrent(context, hidden, 4 * hidden)


def _weights(rows: int, columns: Dim) -> Param:
    return Param((rows, columns), "recurrent_param.weight_filler")


def _bias(rows: int) -> Param:
    return Param((rows,), "recurrent_param.bias_filler")


def _recurrent(context: ShapeContext, hidden: int, gates: int) -> Shapes:
    """What RNN and LSTM have in common. Caffe discards any blobs written inside them."""
    sequence = _sequence_input(context, 0, 3, "time, stream, features")
    steps, streams = sequence[:2]
    _require_shape(context, 1, (steps, streams), "sequence markers")
    exposed = context.top_count - 1
    params = [_weights(gates, product(sequence[2:])), _bias(gates)]
    if len(context.bottoms) > 2 + exposed:
        static = _sequence_input(context, 2, 2, "stream, features")
        _require_shape(context, 2, (streams, *static[1:]), "a static input")
        params.append(_weights(gates, product(static[1:])))
    for index in range(len(context.bottoms) - exposed, len(context.bottoms)):
        _require_shape(context, index, (1, streams, hidden), "an initial state")
    if exceeds(product((steps, streams, gates)), INT_MAX):
        raise Refusal(
            codes.SCRATCH_TOO_LARGE,
            f"needs a hidden buffer of {shape_text((steps, streams, gates))}, "
            "over Caffe's limit of 2^31 - 1 elements",
            "use fewer time steps or streams",
            "recurrent_param.num_output",
        )
    tops = ((steps, streams, hidden), *[(1, streams, hidden)] * exposed)
    return Shapes(tops, (*params, _weights(gates, hidden)))


def _sequence_input(context: ShapeContext, index: int, least_axes: int, layout: str) -> Dims:
    shape = context.bottoms[index]
    if shape is None:
        return (None,) * least_axes
    if len(shape) < least_axes:
        raise context.wrong_rank(f"at least {least_axes} axes ({layout})", index)
    context.needs_elements(count(shape), index)
    return shape


def _require_shape(context: ShapeContext, index: int, wanted: Dims, role: str) -> None:
    if shapes_differ(context.bottoms[index], wanted):
        raise Refusal(
            codes.SHAPE_MISMATCH,
            f"needs {role} of {shape_text(wanted)} to go with {context.describe()}, "
            f"but reads {context.describe(index)}",
            "correct that blob's shape; in recurrent layers axis 0 is time and axis 1 the stream",
            f"bottom[{index}]",
        )


def lstm_unit(context: ShapeContext) -> Shapes:
    _, streams, hidden = context.with_rank(3, "1, stream, hidden")
    cell = (1, streams, hidden)
    _require_shape(context, 0, cell, "a cell state")
    _require_shape(context, 1, (1, streams, product((4, hidden))), "gate inputs")
    _require_shape(context, 2, (1, streams), "sequence markers")
    return Shapes((cell, cell))


def _with_exposed_states(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    states = HIDDEN_STATES[kind.name] * message.recurrent_param.expose_hidden
    return replace(kind, bottoms=(2 + states, 3 + states), tops=(1 + states,) * 2)


_RNN = LayerType(
    "RNN",
    rnn,
    ("recurrent_param",),
    (2, 3),
    adjust=_with_exposed_states,
    reads_sequences=True,
    is_approximated=True,
    learns=True,
    in_place=InPlace.UNDEFINED,
    bottom_roles=(BottomRole.VALUES, BottomRole.FLAGS),
    bottoms_fix="give the input, then the sequence markers; `expose_hidden` adds a state",
)
TYPES = (
    LayerType(
        "InnerProduct",
        inner_product,
        ("inner_product_param",),
        learns=True,
        in_place=InPlace.UNDEFINED,
        is_linear=True,
        param_roles=WEIGHTS_AND_BIAS,
    ),
    LayerType(
        "Embed",
        embed,
        ("embed_param",),
        learns=True,
        in_place=InPlace.UNSAFE,
        bottom_roles=(BottomRole.TABLE_INDICES,),
        param_roles=(ParamRole.TABLE, ParamRole.BIAS),
    ),
    _RNN,
    replace(
        _RNN, name="LSTM", rule=lstm, bottoms_fix=_RNN.bottoms_fix.replace("a state", "two states")
    ),
    LayerType("LSTMUnit", lstm_unit, (), (3, 3), (2, 2)),
)
