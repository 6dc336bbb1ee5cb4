"""Why stored blobs do not fit a layer: the setting that explains the difference."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from caffe_conformance.files.caffemodel.blobs import StoredBlob
from caffe_conformance.net.layers.sizes import Dim
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.channel_order import channels_last_advice
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.text import shape_text

_LEGACY_RANK = 4
_RETRAIN = "rename the layer only if you will retrain it"


class MismatchCause(NamedTuple):
    why: str
    fix: str
    field: str = "name"  # the path in the layer to point at
    from_input: bool = False  # the layer's own settings are right, and its bottom is not


def fits(blob: StoredBlob, shape: tuple[Dim, ...]) -> bool:
    """Sizes that are unknown fit any."""
    stored = comparable(blob, len(shape))
    return len(stored) == len(shape) and all(
        size in (None, stored_size) for size, stored_size in zip(shape, stored, strict=True)
    )


def comparable(blob: StoredBlob, rank: int) -> Shape:
    """The stored shape, without the leading 1s that the legacy form adds."""
    padding = _LEGACY_RANK - rank
    if blob.legacy and padding > 0 and set(blob.shape[:padding]) == {1}:
        return blob.shape[padding:]
    return blob.shape


def count_cause(layer: NetLayer, needed: int, stored: int) -> MismatchCause:
    if layer.type == "BatchNorm" and stored > needed:
        return MismatchCause(
            "NVCaffe and the forks of Intel and Xilinx keep a BatchNorm's scale and bias as extra "
            "blobs",
            "for NVCaffe, set `scale_bias: true` and add `+nvcaffe-bn` to the dialect; "
            "for Xilinx's fork, add `+xilinx`; "
            "or move the extra blobs into a Scale layer after this one",
        )
    if {needed, stored} == {1, 2} and _has_optional_bias(layer):
        trained, setting = ("with", "true") if stored > needed else ("without", "false")
        field = f"{layer.known_kind.blocks[0]}.bias_term"
        return MismatchCause(
            f"it was trained {trained} a bias", f"set `bias_term: {setting}`", field
        )
    return MismatchCause(
        "the stored layer of that name is of another type, or from a fork",
        "use the prototxt that the weights were trained with, or give this layer another name",
    )


def shape_cause(
    layer: NetLayer, index: int, needed: tuple[Dim, ...], blob: StoredBlob
) -> MismatchCause:
    stored = comparable(blob, len(needed))
    if len(stored) != len(needed):
        return _rank_cause(layer, needed, stored)
    differs = [size not in (None, other) for size, other in zip(needed, stored, strict=True)]
    if layer.kind and layer.kind.convolves and index == 0:
        return _convolution_cause(layer, stored, differs)
    if layer.type == "InnerProduct" and index == 0:
        return _inner_product_cause(layer, needed, stored, differs)
    if layer.type == "Embed" and index == 0:
        setting = "input_dim" if differs[0] else "num_output"
        return _setting(layer, setting, stored[differs.index(True)])
    if layer.type in ("LSTM", "RNN") and differs[0]:
        return _setting(layer, "num_output", stored[0] // (4 if layer.type == "LSTM" else 1))
    if layer.type in ("BatchNorm", "Bias", "Normalize", "PReLU", "Scale") and len(stored) == 1:
        return _input_cause(layer, f"{stored[0]:,} channels")
    return MismatchCause("", f"use the prototxt that the weights were trained with; {_RETRAIN}")


def _rank_cause(layer: NetLayer, needed: Sequence[Dim], stored: Shape) -> MismatchCause:
    if layer.type in ("Normalize", "PReLU"):
        setting = "false" if math.prod(stored) > 1 else "true"
        field = f"{layer.known_kind.blocks[0]}.channel_shared"
        return MismatchCause("`channel_shared` differs", f"set `channel_shared: {setting}`", field)
    if None not in needed and math.prod(size or 0 for size in needed) == math.prod(stored):
        return MismatchCause(
            "the counts agree, but Caffe does not reshape, as from InnerProduct to Convolution",
            "restore the layer's type, or save the weights again in the new shape",
            "type",
        )
    return MismatchCause(
        "the stored layer is of another type", "give this layer another name", "type"
    )


def _convolution_cause(layer: NetLayer, stored: Shape, differs: Sequence[bool]) -> MismatchCause:
    block, group = "convolution_param", layer.message.convolution_param.group
    transposed = layer.known_kind.is_transposed
    if any(differs[2:]):
        sides = stored[2:]
        fix = f"set the kernel to {shape_text(sides)}"
        if len(set(sides)) == 1:
            fix = f"set `kernel_size: {sides[0]}`"
        why = f"it was trained with a {shape_text(sides)} kernel"
        return MismatchCause(why, f"{fix}; {_RETRAIN}", f"{block}.kernel_size")
    if differs[transposed]:
        outputs = stored[1] * group if transposed else stored[0]
        return _setting(layer, "num_output", outputs)
    channels = stored[0] if transposed else stored[1] * group
    cause = _input_cause(layer, f"{channels:,} input channel{'s' * (channels != 1)}")
    given = _channels(layer)
    if not transposed and given and stored[1] and given % stored[1] == 0:
        groups = given // stored[1]
        if stored[0] % groups == 0:
            return cause._replace(fix=f"{cause.fix}; or, if that is right, set `group: {groups}`")
    return cause


def _inner_product_cause(
    layer: NetLayer, needed: Sequence[Dim], stored: Shape, differs: Sequence[bool]
) -> MismatchCause:
    block, transposed = "inner_product_param", layer.message.inner_product_param.transpose
    if stored[::-1] == tuple(needed):
        fix = f"set `transpose: {str(not transposed).lower()}`"
        return MismatchCause("the stored matrix is transposed", fix, f"{block}.transpose")
    if differs[transposed]:
        return _setting(layer, "num_output", stored[transposed])
    inputs, channels = stored[not transposed], _channels(layer)
    trained = f"{inputs:,} values per sample"
    if channels and inputs > 0 and len(layer.bottom_shapes[0] or ()) == _LEGACY_RANK:
        side = math.isqrt(inputs // channels)
        if channels * side * side == inputs:
            trained += f" ({channels}x{side}x{side})"
    fix = "restore the input size that the net was trained at, or the earlier layer that changed"
    return _input_cause(layer, trained)._replace(fix=fix)


def _has_optional_bias(layer: NetLayer) -> bool:
    blocks = layer.known_kind.blocks
    return bool(blocks) and hasattr(getattr(layer.message, blocks[0]), "bias_term")


def _setting(layer: NetLayer, name: str, trained: int) -> MismatchCause:
    block = layer.known_kind.blocks[0]
    given = getattr(getattr(layer.message, block), name)
    return MismatchCause(
        f"`{name}` is {given} here, and was {trained} in training",
        f"to run the model, set `{name}: {trained}`; {_RETRAIN}",
        f"{block}.{name}",
    )


def _input_cause(layer: NetLayer, trained: str) -> MismatchCause:
    bottom = layer.bottom_shapes[0] if layer.bottom_shapes else None
    return MismatchCause(
        f"it was trained on {trained}, and its bottom is {shape_text(bottom)}",
        channels_last_advice((bottom or ())[1:])
        or "restore the input's channels, or the `num_output` of the layer before",
        "bottom",
        from_input=True,
    )


def _channels(layer: NetLayer) -> Dim:
    shape = layer.bottom_shapes[0] if layer.bottom_shapes else None
    return shape[1] if shape and len(shape) > 1 else None
