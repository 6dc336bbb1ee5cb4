"""The words for the way in which a port prepares its input."""

from collections.abc import Iterable, Iterator

import numpy as np

from caffe_conformance.compare.preparation import Preparation
from caffe_conformance.spec.text import listed


def preparation_text(preparation: Preparation) -> str:
    """`with red and blue swapped, then divided by 255`"""
    moves = listed(list(_moves(preparation)))
    steps = [f"with {moves}"] * bool(moves) + list(_arithmetic(preparation))
    return ", then ".join(steps)


def _moves(preparation: Preparation) -> Iterator[str]:
    if preparation.order == (2, 1, 0):
        yield "red and blue swapped"
    elif preparation.order:
        yield f"its channels in the order {_numbers(preparation.order)}"
    if preparation.is_transposed:
        yield "height and width swapped"


def _arithmetic(preparation: Preparation) -> Iterator[str]:
    """In the order of Caffe's `transform_param`: the mean, and then the scale."""
    scales = np.array(preparation.scales)
    means = -np.array(preparation.offsets) / scales
    if means.any():
        yield f"plus {_numbers(-means)}" if (means <= 0).all() else f"minus {_numbers(means)}"
    if (scales != 1).any():
        factors, divisors = _numbers(scales), _numbers(1 / scales)
        is_divided = (abs(scales) < 1).all() and len(divisors) <= len(factors)
        yield f"divided by {divisors}" if is_divided else f"multiplied by {factors}"


def _numbers(values: Iterable[float]) -> str:
    texts = [f"{value + 0:g}" for value in values]
    return texts[0] if len(set(texts)) == 1 else f"({', '.join(texts)})"
