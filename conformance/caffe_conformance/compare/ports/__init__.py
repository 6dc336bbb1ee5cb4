"""The four kinds of port: a backend, an ONNX file, a dump of blobs, and a Python function."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from caffe_conformance.compare.ports.backend import open_backend_port
from caffe_conformance.compare.ports.dump import DumpPort
from caffe_conformance.compare.ports.function import Function, FunctionPort
from caffe_conformance.compare.ports.onnx_file import open_onnx_port
from caffe_conformance.compare.ports.port import Naming, Port
from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.files.data.arrays import read_archive
from caffe_conformance.harness.backends.answers import read_blobs
from caffe_conformance.harness.backends.registry import is_command
from caffe_conformance.harness.backends.reply import Malformed
from caffe_conformance.harness.onnx_runtimes import DEFAULT_RUNTIME
from caffe_conformance.spec.entry_points import registered
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option

__all__ = ["Naming", "Port", "PortSource", "open_port"]

PortSource: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Function


@contextmanager
def open_port(
    source: PortSource,
    *,
    runtime: str | None = None,
    naming: Naming = Naming(),  # noqa: B008 (it is frozen)
    timeout: float = 600,
) -> Iterator[Port]:
    """`runtime` runs an ONNX file. Raises InputError or Unavailable if the port does not open."""
    if not isinstance(source, str | os.PathLike):
        port = _in_memory(source, naming)
        _refuse_runtime(runtime, port.label)
        yield port
        return
    spec = os.fspath(source)
    suffix = "" if is_command(spec) else Path(spec).suffix.lower()
    if suffix == ".onnx":
        with open_onnx_port(spec, runtime or DEFAULT_RUNTIME, naming, timeout) as onnx_file:
            yield onnx_file
        return
    _refuse_runtime(runtime, f"`{spec}`")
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


def _in_memory(source: Mapping[str, Any] | Function, naming: Naming) -> Port:
    if isinstance(source, Mapping):
        try:
            return DumpPort("the dump", naming, read_blobs(source))
        except Malformed as error:
            raise InputError(f"the dump: {error}") from error
    if callable(source) and not isinstance(source, type):
        name = getattr(source, "__name__", type(source).__name__)
        return FunctionPort(f"the function `{name}`", naming, source)
    hint = "give a file's path, a backend's name, {blob: array}, or a function that returns that"
    raise InputError(f"an object of type `{type(source).__name__}` is not a port", hint=hint)


def _refuse_runtime(runtime: str | None, port: str) -> None:
    if runtime not in (None, DEFAULT_RUNTIME):
        raise InputError(f"{option('--runtime')} runs an .onnx file, and {port} is not one")
