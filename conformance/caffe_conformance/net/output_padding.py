"""The fix for a Deconvolution that lost PyTorch's `output_padding` in conversion."""

from collections.abc import Sequence

from caffe_conformance.net.model import NetLayer
from caffe_conformance.net.size_history import SizeChange, window_of


def output_padding_fix(
    layer: NetLayer, bottoms: Sequence[int], changes: Sequence[SizeChange]
) -> str:
    """The start of a fix, if `output_padding` would make two of the layer's bottoms agree.

    The missing rows are among those that `pad` trims from the end. Without `pad` they are kept,
    and a Crop removes the rest.
    """
    (_, short), (other, long) = sorted(
        zip(bottoms, changes, strict=True), key=lambda pair: pair[1].size or 0
    )
    window = window_of(short.layer) if short.layer.type == "Deconvolution" else None
    if window is None or not (short.size and long.size):
        return ""
    first_spatial = len(short.layer.top_shapes[short.top] or ()) - len(window.kernel)
    axis, missing = short.axis - first_spatial, long.size - short.size
    if axis < 0 or missing > window.pad[axis] or missing >= window.stride[axis]:
        return ""
    pads = window.pad[:1] if len(set(window.pad)) == 1 else window.pad
    offsets = " ".join(f"offset: {pad}" for pad in pads)
    return (
        f"Caffe has no `output_padding`; if {short.layer.label} had one in PyTorch, keep its "
        f"weights and values with `pad: 0` and, straight after it, a Crop to the size of "
        f"`{layer.message.bottom[other]}` with `crop_param {{ axis: {first_spatial} {offsets} }}`; "
        "otherwise "
    )
