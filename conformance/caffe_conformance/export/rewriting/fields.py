"""The fields of a layer that change nothing in a forward pass with all its weights."""

from collections.abc import Iterator
from copy import deepcopy

from caffe_conformance.files.source import Message
from caffe_conformance.net.model import NetLayer

_FOR_TRAINING = ("param", "propagate_down", "loss_weight")
_FOR_CHOOSING_LAYERS = ("include", "exclude")
_IN_ANY_BLOCK = ("engine", "moving_average_fraction")
_FILLER = "FillerParameter"


def without_idle_fields(layer: NetLayer) -> tuple[Message, list[str]]:
    """A copy of the layer's message, and the names of the fields that the copy lacks.

    A setting that only repeats its default stays, since some toolchains have other defaults.
    """
    message = deepcopy(layer.message)
    idle = list(_idle_fields(layer, message))
    for owner, name in idle:
        owner.ClearField(name)
    for field, block in message.ListFields():
        if field.name in layer.known_kind.blocks and not block.ListFields():
            message.ClearField(field.name)
    return message, [name for _, name in idle]


def _idle_fields(layer: NetLayer, message: Message) -> Iterator[tuple[Message, str]]:
    blocks = layer.known_kind.blocks
    for field, value in message.ListFields():
        if field.name in blocks:
            yield from (
                (value, inner.name)
                for inner, _ in value.ListFields()
                if inner.name in _IN_ANY_BLOCK
                # DummyData has no parameters, and its fillers make its tops.
                or (
                    layer.param_shapes and inner.message_type and inner.message_type.name == _FILLER
                )
            )
        elif (
            field.name in (*_FOR_TRAINING, *_FOR_CHOOSING_LAYERS)
            or (field.name == "phase" and layer.phase == "TEST")
            or field.name.endswith("_param")
        ):
            yield message, field.name
