"""`export` and `Model.export`. The keywords are the fields of InputFiles and ExportOptions."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from caffe_conformance.api.calls import Document, File, document_of, require_number, several, take
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.screen import Screen
from caffe_conformance.export.converter.graph import OPSET
from caffe_conformance.export.converter.opsets import OLDEST_OPSET, newest_opset
from caffe_conformance.export.exporter import Export, ExportOptions, export
from caffe_conformance.export.loading import with_data_shapes
from caffe_conformance.export.render import failure, render_export, unproven
from caffe_conformance.export.weights import after_drawing
from caffe_conformance.files.overwriting import note_inputs
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.warning_log import LoggedWarning, log_warnings


def run_export(files: ModelFiles, screen: Screen, output: File, **keywords: Any) -> Export:
    input_files, options = take(InputFiles, keywords), ExportOptions(**keywords)
    require_number("--seed", options.seed, 0, whole=True)
    opset = OPSET if options.opset is None else options.opset
    if opset != OPSET:
        require_number("--opset", opset, OLDEST_OPSET, newest_opset(), whole=True)
    if options.static and options.dynamic_size:
        fixes, frees = option("--static", True), option("--dynamic-size", True)
        message = f"{fixes} fixes every size, and {frees} frees the height and width"
        raise InputError(message, hint="give only one of them")
    files.protect()
    note_inputs(input_files.paths)
    model = with_data_shapes(files.net)
    options = replace(
        options,
        opset=int(opset),
        outputs=files.output_names(options.outputs),
        runtimes=several(options.runtimes),
        inputs=input_files.read(model),
    )
    result = export(model, Path(output), options)
    screen.warn_of_files(after_drawing(model, result.drawn))
    return result


def export_document(result: Export, output: File) -> Document:
    """Python has no exit status, so it is warned of what the document says in `ok`."""
    document = document_of(lambda: render_export(result, "json"))
    if not result.is_proven:
        message = unproven(result) if result.files else failure(result)
        log_warnings(LoggedWarning("not-proven", message, file=str(output)))
    return document
