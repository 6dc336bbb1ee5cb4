"""Calling a Python backend in this process, which may be the harness or a worker."""

import copy
import traceback
from bdb import BdbQuit
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from caffe_conformance.harness.backends.answers import read_answer, read_info
from caffe_conformance.harness.backends.registry import (
    backend_frames,
    methods_of,
    package_version,
    summarise,
)
from caffe_conformance.harness.backends.reply import Malformed, Reply, ReplyStatus
from caffe_conformance.harness.results import BackendInfo
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    Array,
    ForwardRequest,
    Rejected,
    Request,
    Unsupported,
    keep_files_in,
    suite_of,
)
from caffe_conformance.spec.errors import InputError


def describe(backend: object, spec: str) -> BackendInfo:
    try:
        claims = {
            "name": getattr(backend, "name", type(backend).__name__),
            "version": getattr(backend, "version", None) or package_version(spec),
            "dialects": getattr(backend, "dialects", None),
            "input_layers": getattr(backend, "input_layers", None) is True,
            "methods": methods_of(backend),
        }
        return read_info(spec, claims)
    except Malformed as error:
        raise InputError(f"backend `{spec}`: {error}") from error
    except Exception as error:  # raised by a property of the backend
        raise InputError(f"backend `{spec}`: {summarise(error)}") from error


def lacks_method(info: BackendInfo, request: Request) -> Reply | None:
    suite = suite_of(request)
    if suite in info.suites:
        return None
    message = f"the backend has no `{suite.method}` method"
    return Reply.without_answer(ReplyStatus.UNSUPPORTED, message)


def call(backend: object, request: Request, folder: Path | None = None) -> Reply:
    """Pass a copy of the request, so that a backend that modifies its input is detected."""
    copied = _copied(request)
    if folder and not isinstance(copied, AccuracyRequest):
        keep_files_in(folder, copied)
    copied_arrays = list(_arrays(copied))
    reply = _call(backend, copied)
    changed = [
        f"`{name}`"
        for (name, before), (_, after) in zip(_arrays(request), copied_arrays, strict=True)
        if before is not after and not _identical(np.asarray(before), after)
    ]
    if changed and reply.status is not ReplyStatus.ERROR:
        message = f"the backend changed its input {', '.join(changed)}: it must work on a copy"
        return Reply.without_answer(ReplyStatus.ERROR, message)
    return reply


def _call(backend: object, request: Request) -> Reply:
    suite = suite_of(request)
    try:
        returned = getattr(backend, suite.method)(request)
        return Reply(ReplyStatus.ANSWERED, read_answer(suite, returned))
    except Rejected as refusal:
        return Reply.without_answer(ReplyStatus.REJECTED, str(refusal))
    except Unsupported as gap:
        return Reply.without_answer(ReplyStatus.UNSUPPORTED, str(gap))
    except Malformed as error:
        return Reply.without_answer(ReplyStatus.ERROR, f"malformed reply: {error}")
    except BdbQuit:
        raise KeyboardInterrupt from None  # quitting the debugger ends the run
    except Exception as error:  # noqa: BLE001 (any exception is the outcome `error`)
        trace = "".join(traceback.format_list(backend_frames(error)))
        return Reply.without_answer(ReplyStatus.ERROR, summarise(error), trace)


def _copied(request: Request) -> Request:
    if isinstance(request, AccuracyRequest):
        return replace(request, scores=np.array(request.scores), labels=np.array(request.labels))
    request = replace(request, data_shapes=copy.deepcopy(dict(request.data_shapes)))
    if not isinstance(request, ForwardRequest):
        return request
    return replace(
        request,
        weights={name: list(map(_copy, blobs)) for name, blobs in request.weights.items()},
        inputs={name: np.array(blob) for name, blob in request.inputs.items()},
    )


def _copy(weights: Array) -> Array:
    """Mapped weights are large, and are already this request's own copy."""
    base = getattr(weights, "base", None)
    return weights if isinstance(base, np.memmap) and base.mode == "c" else np.array(weights)


def _arrays(request: Request) -> Iterator[tuple[str, Array]]:
    if isinstance(request, AccuracyRequest):
        yield from (("scores", request.scores), ("labels", request.labels))
    elif isinstance(request, ForwardRequest):
        for name, blob in request.inputs.items():
            yield f"inputs[{name!r}]", blob
        for name, blobs in request.weights.items():
            yield from ((f"weights[{name!r}][{at}]", blob) for at, blob in enumerate(blobs))


def _identical(before: Array, after: Array) -> bool:
    """Bit for bit, since NaN differs from itself and -0 equals 0."""
    same_layout = (before.shape, before.dtype) == (after.shape, after.dtype)
    return same_layout and before.tobytes() == after.tobytes()
