"""Whether the runtimes that are to check a file know its opset, which may be newer than they."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from caffe_conformance.export.converter.graph import OPSET, ConvertedGraph, NamedNode
from caffe_conformance.export.converter.onnx_file import write_model
from caffe_conformance.harness.onnx_runtimes.session import RunFailed, RuntimeSession
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option


def require_opset(sessions: Iterable[RuntimeSession], opset: int) -> None:
    """A runtime that is too old says nothing of the file, so it must not look like a failure."""
    for session in sessions if opset > OPSET else ():
        newest = next((n for n in range(opset, OPSET - 1, -1) if _knows(session, n)), opset)
        if newest < opset:
            raise InputError(
                f"{session.title} knows no opset above {newest}, so it cannot check the file",
                hint=f"give {option('--opset', newest)} or lower, or upgrade the runtime",
            )


def _knows(session: RuntimeSession, opset: int) -> bool:
    """No runtime states this, so it is given the smallest model."""
    nodes = [NamedNode("y", "Relu", ("x",), ("y",), {})]
    graph = ConvertedGraph("trial", {"x": (1,)}, {"y": (1,)}, {}, nodes, {}, opset=opset)
    with tempfile.TemporaryDirectory(prefix="caffe-conformance-") as folder:
        write_model(graph, path := Path(folder, "trial.onnx"), {})
        try:
            session.model(path)({"x": np.ones(1, np.float32)})
        except RunFailed:
            return False
    return True
