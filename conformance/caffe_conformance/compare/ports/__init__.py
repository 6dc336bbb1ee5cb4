"""The three kinds of port: a backend, a converted ONNX model, and a dump of blobs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from caffe_conformance.compare.ports.backend import open_backend_port
from caffe_conformance.compare.ports.dump import DumpPort
from caffe_conformance.compare.ports.onnx_file import open_onnx_port
from caffe_conformance.compare.ports.port import Naming, Port
from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.files.data.arrays import read_archive
from caffe_conformance.harness.backends.registry import is_command
from caffe_conformance.harness.onnx_runtimes import DEFAULT_RUNTIME
from caffe_conformance.spec.entry_points import registered
from caffe_conformance.spec.errors import InputError

__all__ = ["Naming", "Port", "open_port"]


@contextmanager
def open_port(
    spec: str,
    *,
    runtime: str | None = None,
    naming: Naming = Naming(),  # noqa: B008 (it is frozen)
    timeout: float = 600,
) -> Iterator[Port]:
    """`runtime` runs an ONNX file. Raises InputError or Unavailable if the port does not open."""
    suffix = "" if is_command(spec) else Path(spec).suffix.lower()
    if suffix == ".onnx":
        with open_onnx_port(spec, runtime or DEFAULT_RUNTIME, naming, timeout) as port:
            yield port
        return
    if runtime not in (None, DEFAULT_RUNTIME):
        raise InputError(f"--runtime runs an .onnx file, and `{spec}` is not one")
    if suffix == ".npz":
        yield DumpPort(spec, naming, read_archive(Path(spec), skip_others=True))
        return
    if not is_command(spec) and spec not in registered() and suffix != ".py":
        with os_errors_as_input_errors("read", Path(spec)):
            is_file = Path(spec).is_file()
        if is_file:
            hint = "save blobs by name, as in numpy.savez('dump.npz', conv1=...)"
            raise InputError("a port's file must be an .onnx or an .npz", path=spec, hint=hint)
    with open_backend_port(spec, naming, timeout) as backend:
        yield backend
