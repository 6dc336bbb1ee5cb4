"""`export` and `Model.export`. The keywords are the fields of InputFiles and ExportOptions."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from caffe_conformance.api.calls import (
    Document,
    File,
    document_of,
    require_choice,
    require_number,
    several,
    take,
)
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.screen import Screen
from caffe_conformance.compare.criteria import Precision
from caffe_conformance.export.converter.graph import OPSET
from caffe_conformance.export.converter.opsets import OLDEST_OPSET, newest_opset
from caffe_conformance.export.exporter import ExportOptions, Pictures, export
from caffe_conformance.export.loading import with_data_shapes
from caffe_conformance.export.reduced.samples import samples_in
from caffe_conformance.export.render import failure, render_export, unproven
from caffe_conformance.export.result import Export
from caffe_conformance.export.weights import after_drawing
from caffe_conformance.files.overwriting import note_inputs
from caffe_conformance.inference.engine.products import one_blas_thread
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.warning_log import LoggedWarning, log_warnings

PRECISIONS = tuple(map(str, (Precision.FLOAT32, Precision.FLOAT16, Precision.INT8)))


def export_request(keywords: dict[str, Any]) -> tuple[InputFiles, ExportOptions]:
    """Raises InputError for keywords that would suit no model."""
    input_files, options = take(InputFiles, keywords), ExportOptions(**keywords)
    require_number("--seed", options.seed, 0, whole=True)
    opset = OPSET if options.opset is None else options.opset
    if opset != OPSET:
        require_number("--opset", opset, OLDEST_OPSET, newest_opset(), whole=True)
    if options.static and options.dynamic_size:
        fixes, frees = option("--static", True), option("--dynamic-size", True)
        message = f"{fixes} fixes every size, and {frees} frees the height and width"
        raise InputError(message, hint="give only one of them")
    require_choice("--precision", options.precision, PRECISIONS)
    if options.precision == Precision.INT8 and not input_files.is_given:
        message = f"{option('--precision', 'int8')} needs pictures to calibrate on"
        hint = f"give {option('--input')} a folder of typical pictures"
        raise InputError(message, hint=hint)
    return input_files, replace(options, opset=int(opset), runtimes=several(options.runtimes))


@step("exporting")
@one_blas_thread()
def run_export(
    files: ModelFiles,
    screen: Screen,
    output: File,
    on_check: Callable[[Export], object] = lambda _: None,
    /,
    **keywords: Any,
) -> Export:
    input_files, options = export_request(keywords)
    files.protect()
    note_inputs(input_files.paths)
    model = with_data_shapes(files.net)
    steps = input_files.steps
    input_files = input_files.for_pixels(model) if options.pixels else input_files
    samples = samples_in(input_files, model) if options.precision == Precision.INT8 else None
    inputs = next(samples.calibrating()) if samples else input_files.read(model)
    options = replace(options, outputs=files.output_names(options.outputs), inputs=inputs)
    result = export(model, Path(output), options, Pictures(steps, samples), on_check)
    screen.warn_of_files(after_drawing(model, result.drawn))
    return result


def export_document(result: Export, output: File) -> Document:
    """Python has no exit status, so it is warned of what the document says in `ok`."""
    document = document_of(lambda: render_export(result, "json"))
    if not result.is_proven:
        message = unproven(result) if result.files else failure(result)
        log_warnings(LoggedWarning("not-proven", message, file=str(output)))
    return document
