"""A layer's settings as Caffe reads them, with the defaults filled in."""

import copy
from collections.abc import Iterator
from typing import Any

from google.protobuf import text_format

from caffe_conformance.files.source import Message
from caffe_conformance.net.model import NetLayer

# These defaults choose an implementation, matter only in training, or are another field's twin.
_IDLE_FIELDS = ("engine", "force_nd_im2col", "moving_average_fraction", "stable_prod_grad")
_TWIN_ENDINGS = ("_h", "_w", "_dim")
# Caffe's code supplies these, since a repeated field cannot declare a default.
_WINDOW_DEFAULTS = {"pad": 0, "stride": 1, "dilation": 1}


def own_block(layer: NetLayer, message: Message) -> Message:
    """The block of `message` that holds the settings of the layer's type, or None."""
    return getattr(message, layer.known_kind.blocks[0], None) if layer.known_kind.blocks else None


def tunable_fields(block: Message) -> Iterator[Any]:
    """The single-valued fields that can change a forward pass."""
    for field in block.DESCRIPTOR.fields if block is not None else ():
        is_single = not field.message_type and not hasattr(getattr(block, field.name), "extend")
        if is_single and field.name not in _IDLE_FIELDS:
            yield field


def effective_parameters(layer: NetLayer) -> str:
    """On one line, and without the fillers, which no forward pass reads."""
    message = copy.deepcopy(layer.message)
    own = own_block(layer, message)
    for field in tunable_fields(own):
        if field.has_default_value and not _is_overridden(own, field.name):
            setattr(own, field.name, getattr(own, field.name))
    if own is not None and own.DESCRIPTOR.name == "ConvolutionParameter":
        for name, value in _WINDOW_DEFAULTS.items():
            if not getattr(own, name) and not _is_overridden(own, name):
                getattr(own, name).append(value)
    if layer.type == "BatchNorm" and not own.HasField("use_global_stats"):
        own.use_global_stats = layer.phase == "TEST"
    blocks = []
    for field, block in message.ListFields():
        if field.name.endswith("_param"):
            for inner, _ in block.ListFields():
                if inner.name.endswith("filler"):
                    block.ClearField(inner.name)
            words = text_format.MessageToString(block, as_one_line=True)
            blocks.append(f"{field.name} {{ {words} }}")
    return " ".join(blocks)


def _is_overridden(block: Message, name: str) -> bool:
    written = {field.name for field, _ in block.ListFields()}
    older_axis = name == "axis" and not written.isdisjoint(("concat_dim", "slice_dim"))
    return name.endswith(_TWIN_ENDINGS) or f"{name}_h" in written or older_axis
