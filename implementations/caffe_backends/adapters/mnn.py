"""MNN's Caffe converter, with its model run by MNN's Module interface. No result is repaired.

The converter is called in its compiled module. The `mnnconvert` command and `MNN.tools` are never
used, since they install packages and upload usage logs.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from caffe_backends.adapters.prints import captured_prints, lines_of
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.harness.parallel import in_a_fork
from caffe_conformance.net.layers.registry import load_dialect
from caffe_conformance.spec.contract import Array, ForwardRequest, Unsupported, import_runtime

_ROUTINE_LINE = re.compile(r"The device supports|Start to |(in|out)putTensors|Converted Success")
_LOG_PREFIX = re.compile(r"\[\d+:\d+:\d+\] |\S*:\d+: ")


class Mnn:
    name = "mnn"

    def __init__(self) -> None:
        self._mnn = import_runtime("MNN")
        self._convert = import_module("_tools").mnnconvert
        self.version: str = self._mnn.version()

    def forward(self, request: ForwardRequest) -> dict[str, Array]:
        """The blobs keep MNN's names: an in-place layer's top has the name of its layer."""
        files = ["--prototxt", request.prototxt_file, "--modelFile", request.caffemodel_file]
        model = Path(request.caffemodel_file).with_name("model.mnn")
        model.unlink(missing_ok=True)
        return in_a_fork(lambda: self._forward(files, model, request))

    def _forward(self, files: list[str], model: Path, request: ForwardRequest) -> dict[str, Array]:
        # MNN refuses by printing why, and then by returning nothing or raising.
        # Its converter keeps a scratch file in the working folder.
        with chdir(model.parent), captured_prints(1) as log:
            try:
                self._convert(
                    ["mnn", "-f", "CAFFE", "--bizCode", "x", *files, "--MNNModel", str(model)]
                )
                blobs = self._run(str(model), request) if model.exists() else {}
            except (RuntimeError, SystemError) as error:
                raise Unsupported(f"MNN refuses the net: {_cause(log) or error}") from error
            if not blobs:
                raise Unsupported(f"MNN refuses the net: {_cause(log) or 'it gives no output'}")
        return blobs

    def _run(self, model: str, request: ForwardRequest) -> dict[str, Array]:
        expr = self._mnn.expr
        tensors = expr.load_as_dict(model)
        inputs = [name for name in request.inputs if name in tensors]
        hidden = {*inputs, *_scratch(tensors, request)}
        outputs = [name for name in tensors if name not in hidden]
        if not outputs:
            return {}
        module = self._mnn.nn.load_module_from_file(model, inputs, outputs)
        arrays = [np.array(request.inputs[name], np.float32, order="C") for name in inputs]
        feeds = [expr.const(array, list(array.shape), expr.NCHW) for array in arrays]
        feeds = [
            expr.convert(feed, expr.NC4HW4) if tensors[name].data_format == expr.NC4HW4 else feed
            for name, feed in zip(inputs, feeds, strict=True)
        ]
        return dict(zip(outputs, map(self._values, module.forward(feeds)), strict=False))

    def _values(self, tensor: Any) -> Array:
        expr = self._mnn.expr
        if tensor.data_format == expr.NC4HW4:
            tensor = expr.convert(tensor, expr.NCHW)
        return np.array(tensor.read())


def _scratch(tensors: Collection[str], request: ForwardRequest) -> Iterator[str]:
    """An InnerProduct becomes a convolution between two reshapes, with tensors of their own.

    If the next layer is folded into that convolution, its tensor takes the name of the top.
    """
    yield from (name for name in tensors if name.startswith("____reshape"))
    for source in parse_net(request.prototxt, load_dialect(request.dialect)).layers:
        name = source.message.name
        if f"____reshape____{name}" in tensors and f"____reshape2____{name}" not in tensors:
            yield from source.message.top


def _cause(log: Any) -> str:
    lines = lines_of(log)
    causes = (line for line in lines if line.strip() and not _ROUTINE_LINE.match(line))
    return _LOG_PREFIX.sub("", next(causes, ""))
