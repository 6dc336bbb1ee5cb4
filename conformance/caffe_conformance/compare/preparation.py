"""A way to prepare a picture for a net, and finding it from the pictures before and after."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from caffe_conformance.spec.contract import Array

_MOST_CHANNELS_SHUFFLED = 4
_DIGITS = (2, 3, 4, 5, 6)


@dataclass(frozen=True)
class Preparation:
    """The steps, in order. A scale or an offset is given once, or for each reordered channel."""

    order: tuple[int, ...] | None = None  # the channel that each channel is taken from
    is_transposed: bool = False
    scales: tuple[float, ...] = (1.0,)
    offsets: tuple[float, ...] = (0.0,)

    def __call__(self, pictures: Array) -> Array:
        moved = pictures[:, list(self.order)] if self.order else pictures
        moved = moved.swapaxes(2, 3) if self.is_transposed else moved
        scales, offsets = (np.reshape(each, (-1, 1, 1)) for each in (self.scales, self.offsets))
        return np.ascontiguousarray(moved * scales + offsets, np.float32)

    @property
    def fitted_numbers(self) -> int:
        return sum(n != 1 for n in self.scales) + sum(n != 0 for n in self.offsets)

    def with_numbers(self, scales: Array, offsets: Array) -> "Preparation":
        return replace(self, scales=tuple(scales.tolist()), offsets=tuple(offsets.tolist()))


def arrangements(channels: int, *, any_order: bool) -> list[Preparation]:
    """Each way to move a picture's values about, the plainest first."""
    same = tuple(range(channels))
    orders = [same, same[::-1]]
    if any_order and channels <= _MOST_CHANNELS_SHUFFLED:
        orders += itertools.permutations(same)
    return [
        Preparation(None if order == same else order, is_transposed)
        for is_transposed in (False, True)
        for order in dict.fromkeys(orders)
    ]


def least_squares(given: Array, shown: Array) -> Iterator[Preparation]:
    """The best numbers for each arrangement, first with one scale and then with one per channel."""
    for has_one_scale, moves in itertools.product(
        (True, False), arrangements(given.shape[1], any_order=True)
    ):
        if (moved := moves(given)).shape == shown.shape:
            x, y = (a.swapaxes(0, 1).reshape(a.shape[1], -1).astype(float) for a in (moved, shown))
            centred = x - x.mean(axis=1, keepdims=True)
            products, squares = (centred * y).sum(axis=1), (centred * centred).sum(axis=1)
            if has_one_scale:
                products, squares = products.sum(keepdims=True), squares.sum(keepdims=True)
            if squares.all():
                scales = products / squares
                yield moves.with_numbers(scales, y.mean(axis=1) - scales * x.mean(axis=1))


def simpler_forms(found: Preparation) -> Iterator[Preparation]:
    """With fewer numbers or rounder ones, the plainest first."""
    scales, offsets = np.array(found.scales), np.array(found.offsets)
    forms = itertools.product(
        (np.ones(1), scales.mean(keepdims=True), scales),
        (np.zeros(1), offsets.mean(keepdims=True), offsets),
    )
    for own_scales, own_offsets in sorted(forms, key=lambda form: form[0].size + form[1].size):
        for digits in _DIGITS:
            # People write a small scale as a divisor, and subtract a mean before they scale.
            divisors = _rounded(1 / own_scales, digits)
            plain = _rounded(own_scales, digits)
            for rounded in (1 / divisors, plain) if abs(divisors).max() > 1 else (plain,):
                yield found.with_numbers(rounded, _rounded(own_offsets / rounded, digits) * rounded)
    yield found


def _rounded(numbers: Array, digits: int) -> Array:
    return np.array([float(f"{number:.{digits}g}") for number in numbers])
