"""`rewrite` and `Model.rewrite`. The keywords are the fields of InputFiles and RewriteOptions."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from caffe_conformance.api.calls import File, require_number, take
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.screen import Screen
from caffe_conformance.export.loading import with_data_shapes
from caffe_conformance.export.rewriting.changes import Change, ChangeKind
from caffe_conformance.export.rewriting.rewriter import Rewrite, RewriteOptions, rewrite
from caffe_conformance.files.overwriting import note_inputs
from caffe_conformance.inference.engine.products import one_blas_thread
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.spec.progress import step


@step("rewriting")
@one_blas_thread()
def run_rewrite(files: ModelFiles, screen: Screen, output: File, **keywords: Any) -> Rewrite:
    input_files, options = take(InputFiles, keywords), RewriteOptions(**keywords)
    require_number("--seed", options.seed, 0, whole=True)
    files.protect()
    note_inputs(input_files.paths)
    model = with_data_shapes(files.net)
    outputs = files.output_names(options.outputs)
    options = replace(options, outputs=outputs, inputs=input_files.read(model))
    result = rewrite(model, Path(output), options, files.options.input_shapes)
    screen.warn_of_files(model)
    if files.settings.from_blobs:
        start = Change(ChangeKind.REMOVED, "the layers before the blobs at which the net starts")
        result = replace(result, changes=[start, *result.changes])
    return result
