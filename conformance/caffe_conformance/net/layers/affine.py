"""Layers that multiply each channel by one number and add another, as a stored BatchNorm does."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from caffe_conformance.files.source import Message


class Affine(NamedTuple):
    """Each is one number, or an array with a value for each channel."""

    factor: Any = 1.0
    offset: Any = 0.0

    def then(self, later: "Affine") -> "Affine":
        return Affine(self.factor * later.factor, self.offset * later.factor + later.offset)


class AffineCall(NamedTuple):
    message: Message  # the LayerParameter
    phase: str
    rank: int  # of the bottom
    params: Sequence[Any]  # arrays


# Gives None for settings with which the layer does something else.
AffineRule: TypeAlias = Callable[[AffineCall], Affine | None]


def standardising(mean: Any, variance: Any, eps: float) -> Affine:
    factor = (variance + eps) ** -0.5
    return Affine(factor, -mean * factor)
