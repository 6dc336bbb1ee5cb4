"""ncnn's converter, `caffe2ncnn`, with its model run by ncnn on the CPU. No result is repaired."""

import faulthandler
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from caffe_backends.adapters.prints import captured_prints, lines_of
from caffe_conformance.harness.parallel import in_a_fork
from caffe_conformance.inference.engine.samples import by_sample
from caffe_conformance.spec.contract import (
    Array,
    Blobs,
    ForwardRequest,
    Unavailable,
    Unsupported,
    import_runtime,
)

CONVERTER = "caffe2ncnn"
_MOST_AXES = 4  # of one sample
_COPY = re.compile(r"_splitncnn_\d+\Z")  # the converter gives each reader of a blob its own
_LOG_PREFIX = re.compile(r"\[libprotobuf [^]]*\] ")


class Ncnn:
    name = "ncnn"
    input_layers = True

    def __init__(self) -> None:
        self._ncnn = import_runtime("ncnn")
        if not (converter := shutil.which(CONVERTER)):
            raise Unavailable(f"put `{CONVERTER}`, one of ncnn's tools, on the PATH")
        self._converter = converter
        self.version: str = self._ncnn.__version__

    def forward(self, request: ForwardRequest) -> dict[str, Array]:
        """The blobs keep ncnn's names: an in-place layer writes `<top>_<layer>`."""
        _ = request.prototxt_file, request.caffemodel_file  # a fork would never delete them
        return in_a_fork(lambda: self._forward(*self._convert(request), request))

    def _convert(self, request: ForwardRequest) -> tuple[str, str]:
        files = request.prototxt_file, request.caffemodel_file
        graph, weights = (str(Path(files[0]).with_suffix(end)) for end in (".param", ".bin"))
        done = subprocess.run(
            [self._converter, *files, graph, weights],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        sys.stderr.write(done.stderr)
        if done.returncode < 0:  # the converter's crash is the backend's
            sys.stderr.flush()
            faulthandler.disable()
            os.kill(os.getpid(), -done.returncode)
        if done.returncode:
            cause = _LOG_PREFIX.sub("", done.stderr.strip().partition("\n")[0])
            cause = cause or f"it ends with status {done.returncode}"
            raise Unsupported(f"{CONVERTER} refuses the net: {cause}")
        return graph, weights

    def _forward(self, graph: str, weights: str, request: ForwardRequest) -> dict[str, Array]:
        net = self._ncnn.Net()
        # These are on by default, and narrow the numbers on the processors that have float16.
        net.opt.use_fp16_storage = net.opt.use_fp16_packed = net.opt.use_fp16_arithmetic = False
        net.opt.num_threads = 1
        with captured_prints(2) as log:
            failed = net.load_param(graph) or net.load_model(weights)
            lines = lines_of(log)
        sys.stderr.writelines(f"{line}\n" for line in lines)
        if failed and (shared := _shared_without_a_layer(graph, request.inputs)):
            raise Unsupported(
                f"several layers read `{shared}`, and {CONVERTER} ignores the `input` field that"
                " declares it: give it an Input layer"
            )
        if failed:
            causes = (line for line in lines if not line.startswith("find_blob_index_by_name"))
            raise Unsupported(f"ncnn refuses the net: {next(causes, 'it does not load')}")
        return by_sample(request, partial(self._run, net))

    def _run(self, net: Any, inputs: Blobs) -> dict[str, Array]:
        blobs = net.blobs()
        known = {blob.name for blob in blobs}
        if not known:
            raise Unsupported(f"{CONVERTER} finds no layer in the net")
        for blob in blobs:
            # ncnn would look for this blob's layer at index -1.
            if blob.name and blob.producer < 0 and blob.name not in inputs:
                raise Unsupported(f"{CONVERTER} writes a net in which nothing gives `{blob.name}`")
        extractor = net.create_extractor()
        extractor.set_light_mode(False)  # keeps the inner blobs
        for name in known.intersection(inputs):
            if inputs[name].ndim > _MOST_AXES:
                raise Unsupported(f"ncnn's blobs have at most {_MOST_AXES} axes after the batch")
            sample = np.array(inputs[name], np.float32, order="C")
            extractor.input(name, self._ncnn.Mat(sample).clone())
        values = {}
        for name in (blob.name for blob in blobs if blob.name and not _COPY.search(blob.name)):
            try:
                status, blob = extractor.extract(name)
            except ValueError as error:  # a C++ exception
                raise Unsupported(f"ncnn refuses the net: `{name}` throws {error}") from error
            if status:
                raise Unsupported(f"ncnn refuses the net: `{name}` fails with status {status}")
            values[name] = np.zeros(0, np.float32) if blob.empty() else np.array(blob.numpy())
        return values


def _shared_without_a_layer(graph: str, inputs: Blobs) -> str | None:
    """An input whose readers take copies that no layer makes. ncnn says only "parse failed"."""
    words = Path(graph).read_text(encoding="utf-8", errors="replace").split()
    return next((name for name in inputs if words.count(f"{name}_splitncnn_0") == 1), None)
