"""The Accuracy workloads, and what other libraries would do with them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.spec.contract import AccuracyRequest, Array, Shape, Unavailable

_SCORE_RANGE = 2**20
_SHARE_ON_TOP = 0.75
_ADAPTED_PEERS = ("onnxruntime", "sklearn")


@dataclass(frozen=True)
class Workload:
    shape: Shape
    top_k: int
    times_read: float | None  # the target; None for a call too small to be bound by memory

    @property
    def name(self) -> str:
        return " x ".join(f"{size:,}" for size in self.shape) + f", top-{self.top_k}"


WORKLOADS = (
    Workload((50_000, 1_000), 1, 1.2),
    Workload((50_000, 1_000), 5, 1.2),
    Workload((4_000_000, 10), 1, 1.6),
    Workload((2, 19, 1024, 2048), 1, 1.3),
    Workload((100, 10), 1, None),
)


def predictions(shape: Shape) -> tuple[Array, Array]:
    """A good model's float32 output. No score ties with a true one, so all peers must agree."""
    random = np.random.default_rng(0)
    scores = random.integers(0, _SCORE_RANGE, shape, np.int32).astype(np.float32)
    labels = random.integers(0, shape[1], (shape[0], 1, *shape[2:]))
    classes_above = random.uniform(0, 10, labels.shape) * (
        random.random(labels.shape) > _SHARE_ON_TOP
    )
    true_scores = np.floor(_SCORE_RANGE * (1 - classes_above / shape[1])) + 0.5
    np.put_along_axis(scores, labels, true_scores, axis=1)
    return scores, labels[:, 0].astype(np.float32)


def with_numpy(scores: Array, labels: Array, top_k: int) -> float:
    if top_k == 1:
        return float((scores.argmax(axis=1) == labels).mean())
    best = np.argpartition(scores, -top_k, axis=1)[:, -top_k:]
    return float((best == labels[:, np.newaxis]).any(axis=1).mean())


def installed_peers(
    scores: Array, labels: Array, top_k: int
) -> Iterator[tuple[str, Callable[[], float]]]:
    """By name, a call that gives the accuracy."""
    if find_spec("torch"):
        torch = import_module("torch")
        tensor, truth = torch.from_numpy(scores), torch.from_numpy(labels).long().unsqueeze(1)

        def with_torch() -> float:
            best = tensor.max(1, keepdim=True) if top_k == 1 else tensor.topk(top_k, 1)
            return int((best.indices == truth).sum()) / labels.size

        yield "torch", with_torch
    for name in _ADAPTED_PEERS:
        try:
            adapter = load_backend(name)
        except Unavailable:
            continue
        yield name, _through(adapter, AccuracyRequest(scores, labels, top_k))


def _through(adapter: Any, request: AccuracyRequest) -> Callable[[], float]:
    return lambda: float(adapter.accuracy(request).accuracy)
