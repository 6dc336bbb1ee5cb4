"""Comparing a detector's output as a set of detections.

A row is an image, a label, a score and four corners. Near-equal scores may change places, and
runtimes order and pad their rows in their own ways, so neither order nor padding counts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.difference import BlobDifference, Errors
from caffe_conformance.compare.rounding import Expected
from caffe_conformance.compare.settings import own_block
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.text import counted

_COLUMNS = 7
_IMAGE, _LABEL, _SCORE, _BOX = 0, 1, 2, slice(3, 7)
# How far a score or a corner may move, as a share of the score or of the box's size.
_REDUCED_TOLERANCE = {Precision.FLOAT16: 0.03, Precision.BFLOAT16: 0.15, Precision.INT8: 0.2}
# With reduced precision, this share of the detections may be lost or gained among the weaker half.
_REDUCED_SHARE = 0.1
_PAIRS_AT_ONCE = 2**15


@dataclass(frozen=True, eq=False)
class _Matching:
    pairs: Sequence[tuple[int, int]]
    missing: Sequence[int]  # Caffe's rows
    extra: Sequence[int]  # the other side's rows


def is_detection_stage(layer: NetLayer | None) -> bool:
    return bool(layer and layer.kind and layer.kind.holds_detections)


def has_limits(layer: NetLayer) -> bool:
    """Whether thresholds and counts decide which boxes it gives."""
    return is_detection_stage(layer) or bool(layer.kind and layer.kind.proposes_regions)


def holds_detections(expected: Expected) -> bool:
    return is_detection_stage(expected.layer) and expected.values.shape[-1:] == (_COLUMNS,)


def detections_in(blob: Array) -> Array:
    """Without OpenCV's rows of zeros, and the row of -1 that stands for no detection."""
    rows = blob.reshape(-1, _COLUMNS).astype(np.float64)
    is_padding = ~rows[:, _LABEL:].any(axis=1) | (rows[:, _LABEL:] == -1).all(axis=1)
    return np.asarray(rows[~is_padding])


def measure_detections(expected: Expected, actual: Array, criteria: Criteria) -> BlobDifference:
    shapes = expected.values.shape, actual.shape
    if actual.shape[-1:] != (_COLUMNS,):
        return BlobDifference(*shapes, False, None)
    want, got = detections_in(expected.values), detections_in(actual)
    tolerance = max(
        criteria.relative, _REDUCED_TOLERANCE.get(criteria.precision or Precision.FLOAT32, 0)
    )
    with np.errstate(all="ignore"):
        found = _match(want, got, tolerance, criteria.absolute)
        missing, extra = _unexplained(expected, want, got, found, tolerance, criteria)
        paired_want, paired_got = (
            rows[[pair[side] for pair in found.pairs]] for side, rows in enumerate((want, got))
        )
        gaps = np.nan_to_num(np.abs(paired_got - paired_want)[:, _SCORE:], posinf=0)
        relative = np.nan_to_num(gaps / _sizes(paired_want))
    unpaired, mismatches = len(found.missing) + len(found.extra), len(missing) + len(extra)
    count = max(len(want), len(got), 1)
    errors = Errors(
        float(gaps.max(initial=0)),
        float(relative.max(initial=0)),
        rms=unpaired / (2 * count),
        count=count,
        mismatches=mismatches,
        rounded=unpaired - mismatches,
        summary=_summary(want, got, found, missing, extra),
    )
    return BlobDifference(*shapes, True, errors)


def _sizes(rows: Array) -> Array:
    """What the errors of the score and of each corner are relative to."""
    sides = np.abs(rows[..., 5:7] - rows[..., 3:5]).max(axis=-1, keepdims=True)
    sizes: Array = np.abs(rows[..., _SCORE:])
    sizes[..., 1:] = np.maximum(sides, sizes[..., 1:] / 8)
    return sizes


def _distances(rows: Array, others: Array, tolerance: float, absolute: float) -> Array:
    """Row by row, the largest error of the score and the corners, where 1 is the tolerance."""
    same = (others == rows) | (np.isnan(others) & np.isnan(rows))
    gaps = np.abs(others - rows)[:, _SCORE:] / (absolute + tolerance * _sizes(rows))
    distances = np.where(same[:, _SCORE:], 0, np.nan_to_num(gaps, nan=np.inf)).max(axis=1)
    return np.where(same[:, :_SCORE].all(axis=1), distances, np.inf)


def _match(want: Array, got: Array, tolerance: float, absolute: float) -> _Matching:
    """Each of Caffe's rows takes the nearest row that is free and within the tolerance."""
    pairs: dict[int, int] = {}
    free = set(range(len(got)))
    for own, other in _close_rows(want, got, tolerance, absolute):
        if own not in pairs and other in free:
            pairs[own] = other
            free.remove(other)
    missing = [index for index in range(len(want)) if index not in pairs]
    return _Matching(list(pairs.items()), missing, sorted(free))


def _close_rows(
    want: Array, got: Array, tolerance: float, absolute: float
) -> Iterator[tuple[int, int]]:
    """Each of Caffe's rows in turn with those that are within the tolerance, the nearest first."""
    order = np.argsort(got[:, _SCORE])
    scores, reach = got[order, _SCORE], absolute + tolerance * np.abs(want[:, _SCORE])
    firsts = np.searchsorted(scores, want[:, _SCORE] - reach)
    counts = (np.searchsorted(scores, want[:, _SCORE] + reach, "right") - firsts).clip(0)
    step = _PAIRS_AT_ONCE // int(counts.max(initial=1)) + 1
    for start in range(0, len(want), step):
        rows = np.arange(start, min(start + step, len(want)))
        own = np.repeat(rows, counts[rows])
        other = order[firsts[own] + np.arange(len(own)) - np.searchsorted(own, own)]
        distances = _distances(want[own], got[other], tolerance, absolute)
        close = np.flatnonzero(distances <= 1)
        close = close[np.lexsort((distances[close], own[close]))]
        yield from zip(own[close].tolist(), other[close].tolist(), strict=True)


def _unexplained(
    expected: Expected,
    want: Array,
    got: Array,
    found: _Matching,
    tolerance: float,
    criteria: Criteria,
) -> tuple[list[int], list[int]]:
    """The missing and extra rows that no perturbed run loses or gains too."""
    missing, extra = list(found.missing), list(found.extra)
    for blob in expected.perturbed if criteria.strictness == 1 else ():
        if not missing and not extra:
            break
        variant = detections_in(blob)
        moved = _match(want, variant, tolerance, criteria.absolute)
        missing = sorted(set(missing).difference(moved.missing))
        gained = _match(got[extra], variant[list(moved.extra)], tolerance, criteria.absolute)
        extra = [extra[index] for index in gained.missing]
    if extra and (unstable := sorted(set(found.missing).difference(missing))):
        # The same box with a score that rounding moves by more than the tolerance.
        boxes = [np.array(rows) for rows in (got[extra], want[unstable])]
        for rows in boxes:
            rows[:, _SCORE] = 1
        extra = [extra[index] for index in _match(boxes[0], boxes[1], tolerance, 0).missing]
    missing, extra = _without_ties_at_the_cut(expected, want, got, missing, extra)
    if criteria.is_reduced and len(want) and len(missing + extra) <= _REDUCED_SHARE * len(want):
        middle = np.median(want[:, _SCORE])
        missing = [index for index in missing if not want[index, _SCORE] < middle]
        extra = [index for index in extra if not got[index, _SCORE] < middle]
    return missing, extra


def _without_ties_at_the_cut(
    expected: Expected, want: Array, got: Array, missing: list[int], extra: list[int]
) -> tuple[list[int], list[int]]:
    """Which of many equal scores `keep_top_k` keeps depends on Caffe's C++ library."""
    assert expected.layer is not None  # holds_detections has seen it
    limit = getattr(own_block(expected.layer, expected.layer.message), "keep_top_k", -1)
    for image in np.unique(want[missing, _IMAGE]):
        kept, theirs = (rows[rows[:, _IMAGE] == image, _SCORE] for rows in (want, got))
        if len(kept) == len(theirs) == limit and np.count_nonzero(kept == kept.min()) > 1:
            missing = [i for i in missing if tuple(want[i, [0, 2]]) != (image, kept.min())]
            is_tied = np.isclose(got[:, _SCORE], kept.min(), 1e-5, 0) & (got[:, _IMAGE] == image)
            extra = [index for index in extra if not is_tied[index]]
    return missing, extra


def _summary(
    want: Array, got: Array, found: _Matching, missing: Sequence[int], extra: Sequence[int]
) -> str:
    parts = [f"the port has {len(found.pairs):,} of Caffe's {counted(len(want), 'detection')}"]
    if found.extra:
        parts[0] += f", and {counted(len(found.extra), 'other')}"
    for word, rows in (("missing", want[list(missing)]), ("extra", got[list(extra)])):
        if len(rows):
            row = rows[np.nan_to_num(rows[:, _SCORE]).argmax()]
            box = ", ".join(f"{corner:.4g}" for corner in row[_BOX])
            parts.append(
                f"the strongest {word} one is label {row[_LABEL]:g} in image {row[_IMAGE]:g}, "
                f"with score {row[_SCORE]:.4g} at ({box})"
            )
    places = [place for _, place in found.pairs]
    if not missing and not extra and places != sorted(places):
        parts.append("their order differs")
    return "; ".join(parts)
