"""Cuts inputs and answers down to the part that explains a difference."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from caffe_conformance.harness.document.model import (
    BlobExcerpt,
    Differing,
    DifferingValue,
    Nearby,
    NetExcerpt,
    ScoreRow,
    ScoresExcerpt,
)
from caffe_conformance.harness.library.case import Tolerance
from caffe_conformance.harness.matching import differing_offsets
from caffe_conformance.harness.matching import mismatches as mismatches_between
from caffe_conformance.harness.results import Mismatch
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Answer,
    Array,
    ForwardRequest,
    Request,
    ShapesRequest,
)
from caffe_conformance.spec.text import encodable, shape_text, shortened

_MAX_ROWS = 6
_MAX_CLASSES = 12
_MAX_VALUES = 8
_MAX_SUMMARY_VALUES = 3
_MAX_BLOBS = 4
_MAX_LINES = 40
_MAX_LINE_LENGTH = 240
_MAX_NAME_LENGTH = 80


def summary_of(answer: Answer) -> str:
    """An answer in one short line."""
    if isinstance(answer, AccuracyResult):
        text = f"accuracy {_number(answer.accuracy)}"
        if answer.per_class is None:
            return text
        values = np.ravel(answer.per_class)
        more = ", ..." if values.size > _MAX_VALUES else ""
        return f"{text}, per class [{', '.join(_numbers(values[:_MAX_VALUES]))}{more}]"
    if isinstance(answer, Mapping):
        blobs = [_blob_summary(name, np.asarray(blob)) for name, blob in answer.items()]
        return _last_few(blobs) or "no blobs"
    if not answer:
        return "no layers"
    last = _last_few(list(map(_shape_summary, answer[-1].tops, answer[-1].top_shapes)))
    return f"{len(answer)} layer{'s' * (len(answer) > 1)}, ending in {last or 'no top'}"


def input_excerpt(request: Request, mismatches: Sequence[Mismatch]) -> ScoresExcerpt | NetExcerpt:
    if isinstance(request, AccuracyRequest):
        return _scores_excerpt(request)
    return _net_excerpt(request, mismatches)


def nearby_values(expected: Answer, actual: Answer, mismatch: Mismatch) -> Nearby | None:
    """Both answers' values around the mismatch, if the array has more than one element."""
    wanted, given = _array_in(expected, mismatch.subject), _array_in(actual, mismatch.subject)
    index = mismatch.index
    if wanted is None or given is None or index is None:
        return None
    if wanted.size < 2 or wanted.shape != given.shape or len(index) != wanted.ndim:
        return None
    offset = int(np.ravel_multi_index(index, wanted.shape))
    start = max(0, min(offset - 2, wanted.size - _MAX_VALUES))
    window = slice(start, start + _MAX_VALUES)
    return Nearby(start, _numbers(wanted.flat[window]), _numbers(given.flat[window]), offset)


def differing_values(
    expected: Answer, actual: Answer, mismatch: Mismatch, tolerance: Tolerance
) -> Differing | None:
    wanted, given = _array_in(expected, mismatch.subject), _array_in(actual, mismatch.subject)
    if wanted is None or given is None or wanted.size < 2 or wanted.shape != given.shape:
        return None
    offsets = differing_offsets(wanted, given, tolerance)
    first = tuple(
        DifferingValue(
            tuple(map(int, np.unravel_index(offset, wanted.shape))),
            _number(wanted.flat[offset]),
            _number(given.flat[offset]),
        )
        for offset in offsets[:_MAX_VALUES]
    )
    return Differing(offsets.size, wanted.size, first)


def differs_only_in_rank(
    expected: Answer, actual: Answer, mismatch: Mismatch, tolerance: Tolerance
) -> bool:
    name = mismatch.subject
    wanted, given = _array_in(expected, name), _array_in(actual, name)
    if wanted is None or given is None or wanted.shape == given.shape:
        return False
    return not mismatches_between({name: wanted.squeeze()}, {name: given.squeeze()}, tolerance)


def _array_in(answer: Answer, name: str) -> "Array | None":
    if isinstance(answer, AccuracyResult):
        array = answer.per_class if name == "per_class" else None
    else:
        array = answer.get(name) if isinstance(answer, Mapping) else None
    return None if array is None else np.asarray(array)


def _number(value: float) -> str:
    """The shortest text that reads back as the same float32, in which cases are written."""
    with np.errstate(over="ignore"):
        return str(np.float32(value)).removesuffix(".0")


def _numbers(values: Iterable[float]) -> tuple[str, ...]:
    return tuple(map(_number, values))


def _shape_summary(name: str, shape: Sequence[int]) -> str:
    return f"{shortened(name, _MAX_NAME_LENGTH)} of shape {shape_text(shape)}"


def _blob_summary(name: str, blob: Array) -> str:
    first = [
        *_numbers(blob.flat[:_MAX_SUMMARY_VALUES]),
        *["..."] * (blob.size > _MAX_SUMMARY_VALUES),
    ]
    return f"{_shape_summary(name, blob.shape)} with values [{', '.join(first)}]"


def _last_few(summaries: Sequence[str]) -> str:
    return encodable(
        "; ".join([*["..."] * (len(summaries) > _MAX_BLOBS), *summaries[-_MAX_BLOBS:]])
    )


def _scores_excerpt(request: AccuracyRequest) -> ScoresExcerpt:
    scores = request.scores
    settings = (scores.shape, request.labels.shape, request.top_k, request.axis)
    if not scores.size or not -scores.ndim <= request.axis < scores.ndim:
        return ScoresExcerpt(*settings, request.ignore_label)
    table = np.moveaxis(scores, request.axis, -1).reshape(-1, scores.shape[request.axis])
    labels = np.ravel(request.labels)
    rows = tuple(
        _score_row(position, table[position], labels[position : position + 1], request)
        for position in _informative_positions(table, labels, request)
    )
    return ScoresExcerpt(*settings, request.ignore_label, len(table), table.shape[1], rows)


def _informative_positions(table: Array, labels: Array, request: AccuracyRequest) -> list[int]:
    """Bad labels, ties across the cut-off, non-finite scores, ignored labels; then the first."""
    if len(labels) != len(table):
        return list(range(min(len(table), _MAX_ROWS)))
    whole = np.trunc(labels)
    ignored = whole == request.ignore_label
    valid = (whole >= 0) & (whole < table.shape[1])
    true = np.take_along_axis(table, np.where(valid, whole, 0).astype(np.intp)[:, None], axis=1)
    above, level = (table > true).sum(axis=1), (table == true).sum(axis=1)
    tie_decides = (above < request.top_k) & (above + level > request.top_k)
    kinds = (
        ~valid & ~ignored,
        tie_decides & ~ignored,
        ~np.isfinite(table).all(axis=1) & ~ignored,
        ignored,
        np.ones_like(valid),
    )
    ranked = dict.fromkeys(int(i) for kind in kinds for i in np.flatnonzero(kind)[:_MAX_ROWS])
    return sorted(list(ranked)[:_MAX_ROWS])


def _score_row(position: int, scores: Array, labels: Array, request: AccuracyRequest) -> ScoreRow:
    """`labels` holds this position's label, or nothing when the input has too few."""
    whole = int(labels[0]) if labels.size and math.isfinite(labels[0]) else None
    ignored = whole is not None and whole == request.ignore_label
    label = whole if whole is not None and 0 <= whole < len(scores) and not ignored else None
    tied = [] if label is None else np.flatnonzero(scores == scores[label]).tolist()
    few = _MAX_CLASSES // 4
    ranked = dict.fromkeys(
        [
            *([] if label is None else [label]),
            *tied[:few],
            *tied[-few:],
            *np.flatnonzero(np.isnan(scores))[:few].tolist(),
            *np.argsort(-scores, kind="stable")[:_MAX_CLASSES].tolist(),
        ]
    )
    classes = sorted(list(ranked)[:_MAX_CLASSES])
    return ScoreRow(
        position=position,
        label=_number(labels[0]) if labels.size else None,
        classes=tuple(classes),
        scores=_numbers(scores[classes]),
        label_class=label,
        tied=tuple(sorted(set(tied).intersection(classes) - {label})),
        ignored=ignored,
    )


def _net_excerpt(request: ShapesRequest, mismatches: Sequence[Mismatch]) -> NetExcerpt:
    lines = request.prototxt.rstrip().split("\n")
    start = max(0, min(_mismatch_line(lines, mismatches) - 4, len(lines) - _MAX_LINES))
    shown = (shortened(line, _MAX_LINE_LENGTH) for line in lines[start : start + _MAX_LINES])
    settings = [f"phase {request.phase}", *(f"stage {stage}" for stage in request.stages)]
    if request.level:
        settings.append(f"level {request.level}")
    for layer, shapes in request.data_shapes.items():
        by_top = shapes if isinstance(shapes, Mapping) else {"samples": shapes}
        settings += (f"{layer} {top} {shape_text(shape)}" for top, shape in by_top.items())
    return NetExcerpt(
        prototxt=encodable("\n".join(shown)),
        lines=len(lines),
        settings=encodable(", ".join(settings)),
        first_line=start + 1,
        blobs=_blob_excerpts(request) if isinstance(request, ForwardRequest) else (),
    )


def _mismatch_line(lines: Sequence[str], mismatches: Sequence[Mismatch]) -> int:
    """The first line that quotes the layer or blob of the first mismatch."""
    quoted = [quote + first.subject + quote for first in mismatches[:1] for quote in "\"'"]
    return next((i for i, line in enumerate(lines) if any(name in line for name in quoted)), 0)


def _blob_excerpts(request: ForwardRequest) -> tuple[BlobExcerpt, ...]:
    named = list(request.inputs.items())
    for layer, blobs in request.weights.items():
        named += ((f"{layer} weights[{i}]", blob) for i, blob in enumerate(blobs))
    return tuple(
        BlobExcerpt(encodable(name), blob.shape, _numbers(blob.flat[:_MAX_VALUES]))
        for name, blob in named[:_MAX_BLOBS]
    )
