"""Mistakes in finding the class axis, pairing labels with samples, and what to refuse."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from caffe_conformance.probes.mutants.accuracy import port
from caffe_conformance.probes.mutants.accuracy.port import PortState, mutant
from caffe_conformance.spec.contract import AccuracyRequest, Array, Rejected

_Reading = Callable[[AccuracyRequest], AccuracyRequest]


def _has_axis(r: AccuracyRequest) -> bool:
    return -r.scores.ndim <= r.axis < r.scores.ndim


def _classes(r: AccuracyRequest) -> int:
    return int(r.scores.shape[r.axis]) if _has_axis(r) else 1


def _samples(r: AccuracyRequest) -> int:
    return r.scores.size // _classes(r)


def _axis(axis_for: Callable[[AccuracyRequest], int]) -> _Reading:
    return lambda r: replace(r, axis=axis_for(r))


def _labels(labels_for: Callable[[AccuracyRequest], Array]) -> _Reading:
    return lambda r: replace(r, labels=labels_for(r))


def _refusing(condition: Callable[[AccuracyRequest], bool]) -> _Reading:
    def read(request: AccuracyRequest) -> AccuracyRequest:
        if condition(request):
            raise Rejected("invalid input")
        return request

    return read


def _resized_if(condition: Callable[[AccuracyRequest], bool]) -> _Reading:
    return _labels(lambda r: np.resize(r.labels, _samples(r)) if condition(r) else r.labels)


def _one_hot(r: AccuracyRequest) -> Array:
    is_one_hot = _has_axis(r) and r.labels.shape == r.scores.shape
    return np.asarray(r.labels.argmax(r.axis)) if is_one_hot else r.labels


def _unmoved(b: PortState) -> Array:
    return b.request.scores.reshape(port.rows(b).shape)


def _swapped(b: PortState) -> Array:
    return b.request.scores.swapaxes(b.request.axis, -1).reshape(port.rows(b).shape)


def _by_image(change: Callable[[Array], Array]) -> Callable[[PortState], Array]:
    """`change` works on the scores as (outer, inner, classes)."""

    def rows(b: PortState) -> Array:
        right = port.rows(b)
        return change(right.reshape(-1, b.inner, right.shape[1])).reshape(right.shape)

    return rows


def _images_overlap(b: PortState) -> Array:
    """An image starts at `i * classes`, where `i * classes * inner` was meant."""
    samples, classes = port.rows(b).shape
    image, position = np.divmod(np.arange(samples)[:, None], b.inner)
    places: Array = image * classes + np.arange(classes) * b.inner + position
    return b.request.scores.reshape(-1)[places]


_class_axis, _pairing = partial(mutant, "ACC-AXIS"), partial(mutant, "ACC-LAYOUT")
_k_range, _axis_range = partial(mutant, "ACC-TOPK-RANGE"), partial(mutant, "ACC-AXIS-RANGE")
_count = partial(mutant, "ACC-LABEL-COUNT")

MUTANTS = (
    _class_axis("always takes axis 1", read=_axis(lambda _: 1)),
    _class_axis(
        "takes the last axis by default", read=_axis(lambda r: -1 if r.axis == 1 else r.axis)
    ),
    _class_axis("reads axis 0 as not given", read=_axis(lambda r: r.axis or 1)),
    _class_axis("drops the sign of the axis", read=_axis(lambda r: abs(r.axis))),
    _class_axis(
        "reads every negative axis as the last",
        read=_axis(lambda r: max(r.axis, -1) if _has_axis(r) else r.axis),
    ),
    _class_axis("counts a negative axis from 4", read=_axis(lambda r: r.axis + 4 * (r.axis < 0))),
    _class_axis(
        "squeezes the scores first",
        read=lambda r: replace(r, scores=r.scores.squeeze()) if r.scores.ndim > 2 else r,
    ),
    _class_axis("takes four axes at most", read=_refusing(lambda r: r.scores.ndim > 4)),
    _class_axis("needs two axes", read=_refusing(lambda r: r.scores.ndim < 2)),
    _class_axis("needs two classes", read=_refusing(lambda r: _classes(r) < 2)),
    _pairing("reshapes without moving the class axis", rows=_unmoved),
    _pairing("swaps the class axis with the last", rows=_swapped),
    _pairing("steps between images by the class count", rows=_images_overlap),
    _pairing("runs over outer faster than inner", rows=_by_image(lambda x: x.swapaxes(0, 1))),
    _pairing("reads the first image for all", rows=_by_image(lambda x: x[:1].repeat(len(x), 0))),
    _pairing("reads labels column by column", read=_labels(lambda r: r.labels.ravel("F"))),
    _pairing(
        "wants labels in the shape of the scores",
        read=_refusing(
            lambda r: (
                _has_axis(r)
                and r.labels.squeeze().shape != r.scores.take(0, r.axis).squeeze().shape
            )
        ),
    ),
    _pairing(
        "wants a label for each image first",
        read=_refusing(lambda r: r.axis == 1 and r.labels.shape[:1] != r.scores.shape[:1]),
    ),
    _k_range("clamps top_k", read=lambda r: replace(r, top_k=min(r.top_k, _classes(r)))),
    _k_range(
        "allows one too many",
        read=lambda r: replace(r, top_k=r.top_k - (r.top_k == _classes(r) + 1)),
    ),
    _k_range(
        "checks it against classes x inner",
        read=lambda r: (
            replace(r, top_k=min(r.top_k, _classes(r)))
            if r.top_k <= np.prod(r.scores.shape[r.axis :])
            else r
        ),
    ),
    _k_range(
        "checks it against axis 1",
        read=_refusing(lambda r: r.scores.ndim > 1 and r.top_k > r.scores.shape[1]),
    ),
    _k_range(
        "refuses top_k equal to the class count",
        read=_refusing(lambda r: 1 < r.top_k == _classes(r)),
    ),
    _k_range("refuses top_k 0", read=_refusing(lambda r: r.top_k == 0)),
    _k_range(
        "checks it only on reaching a sample",
        read=lambda r: replace(r, top_k=1) if (r.labels == r.ignore_label).all() else r,
    ),
    _axis_range("wraps the axis", read=_axis(lambda r: r.axis % max(r.scores.ndim, 1))),
    _axis_range("clamps a large axis", read=_axis(lambda r: min(r.axis, r.scores.ndim - 1))),
    _axis_range("clamps a small axis", read=_axis(lambda r: max(r.axis, -r.scores.ndim))),
    _axis_range("adds the rank twice", read=_axis(lambda r: r.axis + r.scores.ndim * (r.axis < 0))),
    _axis_range("refuses the lowest axis", read=_refusing(lambda r: r.axis == -r.scores.ndim)),
    _axis_range(
        "takes one axis as one sample",
        read=lambda r: replace(r, scores=np.atleast_2d(r.scores)) if r.axis == 1 else r,
    ),
    _count("ignores spare labels", read=_resized_if(lambda r: r.labels.size > _samples(r))),
    _count("accepts too few labels", read=_resized_if(lambda r: r.labels.size < _samples(r))),
    _count("broadcasts a single label", read=_resized_if(lambda r: r.labels.size == 1)),
    _count(
        "broadcasts a label for each image",
        read=_resized_if(lambda r: r.labels.shape == r.scores.shape[:1]),
    ),
    _count("reads one-hot labels", read=_labels(_one_hot)),
)
