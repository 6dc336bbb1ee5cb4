"""Calling a backend that a caller names."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, cast

from caffe_conformance.spec.contract import (
    AccuracyRequest,
    Answer,
    Array,
    Blobs,
    ForwardRequest,
    Rejected,
    Request,
    Unsupported,
)

# A caller's own net or scores may take any time; the limit is only against a hang.
_FOREIGN_TIMEOUT = 3600.0


@cache
def backend_method(spec: str | None, name: str) -> Callable[[Any], Any]:
    """A built-in backend's own method, or a call to any other backend in a worker."""
    from caffe_conformance.harness.backends.registry import fastest_built_in, load_backend
    from caffe_conformance.spec.entry_points import BUILT_IN

    if spec is not None and spec not in BUILT_IN:
        return lambda request: _ask_worker(spec, request)
    backend = fastest_built_in() if spec is None else load_backend(spec)
    if not hasattr(backend, name):
        raise Unsupported(f"backend `{spec}` has no `{name}` method")
    return cast("Callable[[Any], Any]", getattr(backend, name))


def forward_by_sample(request: ForwardRequest, run: Callable[[Blobs], Blobs]) -> dict[str, Array]:
    """Answers a request with a runtime whose blobs have no batch axis.

    `run` is given each sample's inputs, and returns its blobs. Raises Unsupported if the inputs or
    the net's shapes do not divide into samples.
    """
    from caffe_conformance.inference.engine.samples import by_sample

    return by_sample(request, run)


def _ask_worker(spec: str, request: Request) -> Answer:
    from numpy import asarray

    from caffe_conformance.harness.backends.renaming import with_caffe_names
    from caffe_conformance.harness.backends.reply import ReplyStatus
    from caffe_conformance.harness.backends.session import open_backend

    if isinstance(request, AccuracyRequest):
        scores, labels = asarray(request.scores), asarray(request.labels)
        if labels.dtype.kind in "fiub":  # a backend expects them as Caffe holds them
            labels = labels.astype("d" if scores.dtype.char == "d" else "f")
        request = replace(request, scores=scores, labels=labels)
    with open_backend(spec, timeout=_FOREIGN_TIMEOUT) as session:
        reply = with_caffe_names(request, session.ask(request))
    if reply.answer is not None:
        return reply.answer
    if reply.status is ReplyStatus.REJECTED:
        raise Rejected(reply.message)
    if reply.status is ReplyStatus.UNSUPPORTED:
        raise Unsupported(reply.message)
    raise RuntimeError(f"backend `{spec}`: {reply.status}: {reply.message}\n{reply.stderr_tail}")
