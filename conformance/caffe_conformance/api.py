"""The public functions and records, which the package exports.

Each function imports what it needs when it is called, so that `check_net` never loads NumPy and
`accuracy` never loads protobuf.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, wraps
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeVar, cast

from caffe_conformance.files.pipes import pipes_remembered
from caffe_conformance.spec.contract import (
    PHASES,
    AccuracyRequest,
    AccuracyResult,
    Answer,
    Array,
    DataShapes,
    ForwardRequest,
    LayerRow,
    Rejected,
    Request,
    ShapesRequest,
    Unavailable,
    Unsupported,
    Weights,
)
from caffe_conformance.spec.dialects import CAFFE_1_0, DEFAULT_DIALECT
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import unknown_name
from caffe_conformance.spec.user_layer import Layer
from caffe_conformance.spec.warning_log import (
    LoggedWarning,
    log_warnings,
    warning_log,
    with_warnings,
)

if TYPE_CHECKING:
    from caffe_conformance.spec.options import NetOptions

__all__ = [
    "AccuracyRequest",
    "AccuracyResult",
    "ForwardRequest",
    "InputError",
    "Layer",
    "LayerRow",
    "Rejected",
    "ShapesRequest",
    "Unavailable",
    "Unsupported",
    "accuracy",
    "check_net",
    "export_onnx",
    "forward",
    "to_caffemodel",
]

# Files that define layer types, or the classes themselves.
Layers = Sequence[str | PathLike[str] | type]

# A caller's own net or scores may take any time; the limit is only against a hang.
_FOREIGN_TIMEOUT = 3600.0

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _like_a_command(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """The net may be a pipe, and each warning that a command would show is a Python warning."""

    @wraps(function)
    def call(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        with warning_log() as log, pipes_remembered():
            try:
                return function(*arguments, **keywords)
            finally:
                for warning in log:
                    warnings.warn(str(warning), stacklevel=2)

    return call


class CheckResult(Protocol):
    @property
    def ok(self) -> bool | None:
        """Would Caffe load this? None when the files cannot tell."""

    def to_dict(self) -> dict[str, Any]:
        """The document that `check --format json` prints."""


def accuracy(
    scores: Any,
    labels: Any,
    top_k: int = 1,
    axis: int = 1,
    ignore_label: int | None = None,
    per_class: bool = False,
    dialect: str = DEFAULT_DIALECT,
    backend: str | None = None,
) -> AccuracyResult:
    """What Caffe's Accuracy layer gives, bit for bit. Raises Rejected where Caffe gives nothing.

    `backend` is anything that `--backend` takes. None is the fastest built-in that is present.
    """
    request = AccuracyRequest(scores, labels, top_k, axis, ignore_label, per_class, dialect)
    result: AccuracyResult = _method(backend, "accuracy")(request)
    return result


@_like_a_command
def check_net(
    path: str | PathLike[str],
    phase: str = "TEST",
    dialect: str = DEFAULT_DIALECT,
    weights: str | PathLike[str] | None = None,
    data_shapes: DataShapes | None = None,
    *,
    input_shapes: Mapping[str, Sequence[int]] | None = None,
    stages: Sequence[str] = (),
    level: int = 0,
    layers: Layers = (),
) -> CheckResult:
    """What Caffe would do with a prototxt, a caffemodel or a solver.

    A file that Caffe would refuse is a result. One that cannot be read raises InputError.
    """
    from caffe_conformance import check

    options = replace(
        _options(phase, stages, level),
        data_shapes=_by_name("data_shapes", data_shapes),
        input_shapes=_by_name("input_shapes", input_shapes),
    )
    stored = None if weights is None else Path(weights)
    options = _in_dialect(options, dialect, Path(path), stored, layers)
    return check.check_net(Path(path), options, stored)


@_like_a_command
def forward(
    path: str | PathLike[str],
    weights: str | PathLike[str] | None,
    inputs: Mapping[str, Any],
    dialect: str = "auto",
    backend: str = "reference",
    *,
    outputs: Sequence[str] | None = None,
    phase: str = "TEST",
    stages: Sequence[str] = (),
    level: int = 0,
    layers: Layers = (),
) -> dict[str, Array]:
    """Run a net once, and return the final value of every blob, or only of `outputs`.

    Raises Rejected if Caffe refuses the files, and Unsupported for what is not computed.
    """
    from caffe_conformance.inference.cache import cached_model, new_warnings
    from caffe_conformance.inference.engine.inputs import as_blobs
    from caffe_conformance.inference.missing_weights import require_file_fills
    from caffe_conformance.inference.named_values import named_values
    from caffe_conformance.inference.warnings import non_finite_warnings

    stored = None if weights is None else Path(weights)
    options = _options(phase, stages, level)
    inputs = as_blobs(_by_name("inputs", inputs))
    model = cached_model(Path(path), stored, options, dialect, _several(layers))
    named = named_values(model, () if outputs is None else _names(outputs))
    wanted = None if outputs is None else tuple(named.blobs.values())
    # An edited net has no text of its own, until a part is taken.
    if wanted and named.model is not model:
        model = named.model.part(wanted, inputs, {name: x.shape for name, x in inputs.items()})
    model = model.for_inputs(inputs, wanted)
    log_warnings(*new_warnings(model))
    require_file_fills(model, wanted)
    if backend == "reference":
        blobs = model.forward(inputs, wanted)
        log_warnings(*non_finite_warnings(model, inputs, blobs))
    else:
        blobs = _method(backend, "forward")(model.request(inputs, wanted))
    if wanted is None:
        return dict(blobs)
    return {name: blobs[blob] for name, blob in named.blobs.items() if blob in blobs}


@_like_a_command
def export_onnx(
    path: str | PathLike[str],
    weights: str | PathLike[str] | None,
    output: str | PathLike[str],
    dialect: str = "auto",
    *,
    outputs: Sequence[str] = (),
    inputs: Mapping[str, Any] | None = None,
    runtimes: Sequence[str] = (),
    dynamic_size: bool = False,
    seeded_weights: bool = False,
    seed: int = 0,
    data_shapes: DataShapes | None = None,
    input_shapes: Mapping[str, Sequence[int]] | None = None,
    phase: str = "TEST",
    stages: Sequence[str] = (),
    level: int = 0,
    layers: Layers = (),
) -> dict[str, Any]:
    """Write a net as an ONNX file, check the file, and return `export --format json`'s document.

    Raises Unsupported, and writes nothing, for what cannot be written exactly or fails its check.
    """
    from caffe_conformance.export.exporter import ExportOptions, export
    from caffe_conformance.export.loading import load_model
    from caffe_conformance.export.render import export_document, failure, unproven
    from caffe_conformance.export.weights import after_drawing
    from caffe_conformance.inference.engine.inputs import as_blobs
    from caffe_conformance.inference.warnings import file_warnings

    stored = None if weights is None else Path(weights)
    options = replace(
        _options(phase, stages, level),
        data_shapes=_by_name("data_shapes", data_shapes),
        input_shapes=_by_name("input_shapes", input_shapes),
    )
    options = _in_dialect(options, dialect, Path(path), stored, layers)
    wanted = ExportOptions(
        outputs=_names(outputs),
        runtimes=_names(runtimes),
        inputs=as_blobs(_by_name("inputs", inputs)),
        dynamic_size=dynamic_size,
        seeded_weights=seeded_weights,
        seed=seed,
    )
    model = load_model(Path(path), stored, options)
    result = export(model, Path(output), wanted)
    log_warnings(*file_warnings(after_drawing(model, result.drawn)))
    if not result.files:
        raise Unsupported(failure(result))
    document = with_warnings(export_document(result))
    if not result.is_proven:  # the document says this in `ok`
        log_warnings(LoggedWarning("not-proven", unproven(result), file=str(output)))
    return document


def to_caffemodel(
    weights: Weights,
    *,
    prototxt: str | None = None,
    dialect: str = DEFAULT_DIALECT,
    phase: str = "TEST",
) -> bytes:
    """The bytes of a caffemodel. With the net's text, it has the layers' settings too."""
    from caffe_conformance.files import caffemodel
    from caffe_conformance.inference.engine.saving import save_net

    if prototxt is None:
        return caffemodel.to_caffemodel(weights)
    phase = _options(phase, (), 0).phase
    request = ForwardRequest(prototxt=prototxt, weights=weights, dialect=dialect, phase=phase)
    save_net(request, file := BytesIO())
    return file.getvalue()


def _in_dialect(
    options: NetOptions, dialect: str, net: Path, weights: Path | None, layers: Layers
) -> NetOptions:
    from caffe_conformance.check.auto import choose_dialect

    choice = choose_dialect(dialect, net, weights, options, _several(layers))
    return replace(options, dialect=choice.dialect)


def _several(layers: Layers) -> Sequence[Any]:
    return [layers] if isinstance(layers, str | PathLike | type) else layers


def _options(phase: str, stages: Sequence[str], level: int) -> NetOptions:
    from caffe_conformance.spec.options import NetOptions

    if str(phase).upper() not in PHASES:
        raise unknown_name("phase", str(phase), PHASES)
    return NetOptions(CAFFE_1_0, phase.upper(), _names(stages), level)


def _by_name(argument: str, given: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise InputError(f"`{argument}` must be a mapping by name, as in {{'data': ...}}")
    return {} if given is None else given


def _names(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


@cache
def _method(spec: str | None, name: str) -> Callable[[Any], Any]:
    """A built-in backend's own method, or a call to any other backend in a worker."""
    from caffe_conformance.harness.backends.registry import fastest_built_in, load_backend
    from caffe_conformance.spec.entry_points import BUILT_IN

    if spec is not None and spec not in BUILT_IN:
        return lambda request: _ask_worker(spec, request)
    backend = fastest_built_in() if spec is None else load_backend(spec)
    if not hasattr(backend, name):
        raise Unsupported(f"backend `{spec}` has no `{name}` method")
    return cast("Callable[[Any], Any]", getattr(backend, name))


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
