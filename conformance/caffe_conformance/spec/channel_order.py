"""Recognising pictures that were stored as height x width x channels."""

from collections.abc import Sequence

from caffe_conformance.spec.text import shape_text

_MOST_CHANNELS = 4


def channels_last_advice(sample: Sequence[int | None], *, is_picture: bool = False) -> str | None:
    """What to do about such a sample, or None for any other.

    Sequences are often C x length x 1, so only a sample that is known to be a picture, because it
    is cropped, may have other than three channels or a square of one.
    """
    if len(sample) != 3 or min(sample[0] or 0, sample[1] or 0) <= _MOST_CHANNELS:
        return None
    height, width, channels = sample
    if channels not in ((1, 3, 4) if is_picture else (1, 3) if height == width else (3,)):
        return None
    return (
        f"samples of {shape_text(sample)} look like height x width x channels, and Caffe reads "
        f"the height as {height} channels; write them again channels first, as "
        f"{shape_text((channels, height, width))}, with `transpose(2, 0, 1)`"
    )
