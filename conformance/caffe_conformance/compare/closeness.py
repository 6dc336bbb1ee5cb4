"""Showing in one reference pass that a float32 blob is right, with no perturbed runs.

Where a sum cancels, its rounding error follows the size of its terms and not of its result. A
perturbed run gives a convolution's top an error of up to 2^-15 of each plane's mean size, and a
port is allowed ten times what such runs move a value. The bound here is that error once. A blob
that misses it has not failed: the perturbed runs then judge it.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from caffe_conformance.compare.criteria import Criteria
from caffe_conformance.compare.difference import NEGLIGIBLE, BlobDifference, Errors, measure
from caffe_conformance.compare.rounding import Expected, ReferenceRuns, is_whole, plane_sizes
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.spec.contract import Array

_CANCELLATION = 2.0**-15
# This share of a blob's values may be this many times as far off.
_STRAY_SHARE, _STRAY_FACTOR = 1e-3, 4
_BLOCK = 2**15
# Between these sizes, float32 can add up the squares of the values and of their errors.
_SMALLEST, _LARGEST = 1e-9, 1e12


@dataclass(eq=False)
class PlainRun(ReferenceRuns):
    """The reference run alone. An output has the size of its terms, where that is known."""

    outputs: Iterable[Write] = ()

    def __iter__(self) -> Iterator[tuple[Write, Expected]]:
        lineage = lineage_of(self.model.net.layers)
        copied = traced_back(lineage, self.outputs, lambda kind: kind.copies_values)
        kinds = {write: lineage.layers[write.layer].known_kind for write in copied}
        scores = {lineage.reads[w.layer][0] for w in copied if kinds[w].gives_probabilities}
        terms: dict[Write, Array] = {}
        score_sizes: dict[Write, Array] = {}
        for write, expected in super().__iter__():
            values, reads = expected.values, lineage.reads[write.layer]
            if write in scores:
                score_sizes[write] = np.where(np.abs(values) < _LARGEST, np.abs(values), 0)
            if write not in copied:
                yield write, expected
                continue
            if kinds[write].copies_values and reads:
                tops = self.model.run_layer(write.layer, [terms[each] for each in reads])
                terms[write] = tops[write.top]
            elif kinds[write].gives_probabilities:
                # A perturbed run moves a score by 2^-16 of its size, and this is the slope.
                terms[write] = values * (1 - values) * score_sizes[reads[0]] / 2
            else:
                sizes = plane_sizes(values) if kinds[write].convolves else np.float32(0)
                terms[write] = np.broadcast_to(sizes, values.shape)
            yield write, replace(expected, terms=terms[write])


def traced_back(
    lineage: Lineage, starts: Iterable[Write], through: Callable[[LayerType], bool]
) -> set[Write]:
    """These values, and those that they are made from by layers of some kinds only."""
    found, waiting = set(), list(starts)
    while waiting:
        if (write := waiting.pop()) not in found:
            found.add(write)
            if through(lineage.layers[write.layer].known_kind):
                waiting += lineage.reads[write.layer]
    return found


def measure_if_close(
    expected: Expected, actual: Array, criteria: Criteria, *, is_output: bool
) -> BlobDifference:
    """The difference matches if the blob is within the bound. If not, its figures mean nothing."""
    values = expected.values
    terms: Array | np.float32 = np.float32(0)
    if not values.size or is_whole(values):
        return measure(expected, actual, criteria, stop_early=True)
    if not is_output:
        terms = np.float32(expected.usual_size)
    elif expected.terms is not None:  # an output may mix small values with large ones
        terms = expected.terms
    slack = terms * np.float32(_CANCELLATION * criteria.strictness)
    lowest, highest = expected.extremes
    is_ordinary = expected.usual_size > _SMALLEST and -_LARGEST < lowest <= highest < _LARGEST
    if is_ordinary and (values.shape, values.dtype) == (actual.shape, actual.dtype):
        with np.errstate(all="ignore"):
            errors = _errors(expected, actual, criteria, np.broadcast_to(slack, values.shape))
        found = BlobDifference(values.shape, actual.shape, True, errors)
    else:
        loose = replace(criteria, absolute=criteria.absolute + float(np.nan_to_num(slack).min()))
        found = measure(expected, actual, loose, stop_early=True)
    # Huge terms allow any result, and only perturbed runs can tell that nothing was proven.
    is_far = found.errors is not None and found.errors.rms > criteria.relative
    return replace(found, errors=None) if is_far else found


def _errors(expected: Expected, actual: Array, criteria: Criteria, slack: Array) -> Errors | None:
    """What `measure` gives for a blob that matches, several times as fast. None for any other."""
    values, usual = expected.values, np.float32(expected.usual_size)
    wanted, found, slacks = (each.reshape(-1) for each in (values, actual, slack))
    strays, largest, worst, sums = int(_STRAY_SHARE * values.size), 0.0, (0.0, 0), np.zeros(3)
    for start in range(0, values.size, _BLOCK):
        block = slice(start, start + _BLOCK)
        want = wanted[block]
        gap = found[block] - want
        error, size = np.abs(gap), np.abs(want)
        excess = error - np.float32(criteria.absolute + NEGLIGIBLE)
        allowed = np.maximum(np.float32(criteria.relative) * size, slacks[block])
        if not (is_within := excess <= allowed).all():
            strays -= is_within.size - int(np.count_nonzero(is_within))
            if strays < 0 or not (is_within | (excess <= _STRAY_FACTOR * slacks[block])).all():
                return None
        largest = max(largest, float(error.max()))
        error /= np.maximum(size, usual, out=size)
        if error[at := int(error.argmax())] > worst[0]:
            worst = (float(error[at]), start + at)
        sums += (want @ want, want @ gap, gap @ gap)
    squares, products, gaps = map(float, sums)
    lengths = math.sqrt(squares * max(squares + 2 * products + gaps, 0))
    return Errors(
        largest,
        worst[0],
        math.sqrt(gaps / squares),
        min((squares + products) / lengths, 1.0) if lengths else None,
        values.size,
        worst_index=tuple(map(int, np.unravel_index(worst[1], values.shape))),
        worst_expected=float(wanted[worst[1]]),
        worst_actual=float(found[worst[1]]),
    )
