"""The public functions. `forward` and `export_onnx` are short forms of a Model's methods."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any, Protocol

from caffe_conformance.api.backends import backend_method
from caffe_conformance.api.calls import Document, File, document_of, like_a_command, path_of, take
from caffe_conformance.api.settings import NetSettings
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Array,
    DataShapes,
    ForwardRequest,
    Unsupported,
    Weights,
)
from caffe_conformance.spec.dialects import DEFAULT_DIALECT
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import options_named

Layers = Sequence[File | type]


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
    result: AccuracyResult = backend_method(backend, "accuracy")(request)
    return result


@like_a_command
def check_net(
    path: File,
    phase: str = "TEST",
    dialect: str = DEFAULT_DIALECT,
    weights: File | None = None,
    data_shapes: DataShapes | None = None,
    *,
    input_shapes: Mapping[str, Sequence[int]] | None = None,
    stages: Sequence[str] = (),
    level: int = 0,
    layers: Layers = (),
    against: File | None = None,
) -> CheckResult:
    """What Caffe, and the runtime `against`, would do with a prototxt, a caffemodel or a solver.

    A file that Caffe would refuse is a result. One that cannot be read raises InputError.
    """
    from caffe_conformance import check

    settings = NetSettings(
        dialect=dialect,
        layers=layers,
        phase=phase,
        stages=stages,
        level=level,
        data_shapes=data_shapes,
        input_shapes=input_shapes,
    )
    net, stored = Path(path), path_of(weights)
    options, _ = settings.chosen_for(net, stored)

    def checked() -> CheckResult:
        found = check.check_net(net, options, stored)
        if against is None:
            return found
        from caffe_conformance.harness.saved_runs import checked_against, load_runtime

        return checked_against(found, load_runtime(str(against)))

    # The findings are the command's document, word for word. An error is raised again below.
    with suppress(InputError), options_named(as_keywords=False):
        return checked()
    return checked()


@like_a_command
def forward(
    path: File,
    weights: File | None,
    inputs: Any,
    dialect: str = "auto",
    backend: str = "reference",
    *,
    outputs: Sequence[str] | None = None,
    phase: str = "TEST",
    stages: Sequence[str] = (),
    level: int = 0,
    layers: Layers = (),
    **options: Any,
) -> dict[str, Array]:
    """Run a net once, and return the final value of every blob, or only of `outputs`.

    Raises Rejected if Caffe refuses the files, and Unsupported for what is not computed.
    """
    from caffe_conformance.api.cache import cached_files
    from caffe_conformance.api.forwarding import forward_blobs

    options |= {"dialect": dialect, "layers": layers, "phase": phase, "stages": stages}
    options |= {"level": level, "inputs": inputs, "outputs": outputs}
    files = cached_files(Path(path), path_of(weights), take(NetSettings, options))
    return forward_blobs(files, backend, **options)


@like_a_command
def export_onnx(
    path: File,
    weights: File | None,
    output: File,
    dialect: str = "auto",
    *,
    outputs: Sequence[str] = (),
    inputs: Any = None,
    runtimes: Sequence[str] = (),
    dynamic_size: bool = False,
    static: bool = False,
    opset: int | None = None,
    seeded_weights: bool = False,
    seed: int = 0,
    data_shapes: DataShapes | None = None,
    input_shapes: Mapping[str, Sequence[int]] | None = None,
    phase: str = "TEST",
    stages: Sequence[str] = (),
    level: int = 0,
    layers: Layers = (),
    **options: Any,
) -> Document:
    """Write a net as an ONNX file, check the file, and return `export --format json`'s document.

    Raises Unsupported, and writes nothing, for what cannot be written exactly or fails its check.
    """
    from caffe_conformance.api.exporting import export_document, run_export
    from caffe_conformance.api.files import ModelFiles
    from caffe_conformance.api.screen import Screen
    from caffe_conformance.export.render import failure

    options |= {"dialect": dialect, "layers": layers, "phase": phase, "stages": stages}
    options |= {"level": level, "data_shapes": data_shapes, "input_shapes": input_shapes}
    options |= {"inputs": inputs, "outputs": outputs, "runtimes": runtimes, "seed": seed}
    options |= {"dynamic_size": dynamic_size, "seeded_weights": seeded_weights}
    options |= {"static": static, "opset": opset}
    files = ModelFiles(path, weights, take(NetSettings, options))
    result = run_export(files, Screen(), output, **options)
    if not result.files:
        raise Unsupported(failure(result))
    return export_document(result, output)


@like_a_command
def export_folder(folder: File, output: File, **options: Any) -> Document:
    """Export every model in a folder, and return the document of `export FOLDER --format json`.

    `options` are those of `export_onnx`. A model that cannot be exported is a result.
    """
    from caffe_conformance.api.exporting_folders import run_folder_export
    from caffe_conformance.api.screen import Screen
    from caffe_conformance.export.folder import render_folder

    rows = run_folder_export(folder, Screen(), output, **options)
    return document_of(lambda: render_folder(rows, "json"))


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
    phase = NetSettings(phase=phase).state.phase
    request = ForwardRequest(prototxt=prototxt, weights=weights, dialect=dialect, phase=phase)
    save_net(request, file := BytesIO())
    return file.getvalue()
