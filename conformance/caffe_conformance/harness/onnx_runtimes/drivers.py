"""How each ONNX runtime is called.

This file imports nothing of ours. Run as a script, it serves one runtime to another process, so
the Python that runs it needs only NumPy and that runtime. That Python may be as old as 3.8.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    Tensors = Mapping[str, np.ndarray[Any, Any]]
    Runner = Callable[[Tensors], Tensors]

# Anything milder would print again, in colour, what the exception says.
_ONNX_RUNTIME_LOG_FATAL_ONLY = 4
_OPENCV_LOG_SILENT = "SILENT"
# An x86 processor without VNNI saturates sums of uint8 times int8, unless this is set.
_ONNX_RUNTIME_EXACT_INT8 = "session.x64quantprecision"
# Packing a matrix ahead of its products holds a further copy of it, for the same results.
_ONNX_RUNTIME_NO_PACKING = "session.disable_prepacking"
_LARGE_MODEL_BYTES = 2**28


class ModelRefused(Exception):
    """The runtime cannot load the model, or cannot run it on these inputs."""


class OnnxRuntimeDriver:
    def __init__(self) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import, and on by default
        import onnxruntime
        from onnxruntime.capi import onnxruntime_pybind11_state as native

        self.version: str = onnxruntime.__version__
        self._runtime = onnxruntime
        # Its exceptions share no base class. Its Python side raises the two built-in ones.
        errors = (each for each in vars(native).values() if isinstance(each, type))
        self._errors = (*(e for e in errors if issubclass(e, Exception)), RuntimeError, ValueError)

    def load(self, path: str) -> Runner:
        try:
            session = self._session(path, exact_int8=True)
        except ModelRefused:
            # The setting makes all weights uint8, which kernels for int8 activations do not take.
            session = self._session(path, exact_int8=False)
        names = [output.name for output in session.get_outputs()]

        def run(feeds: Tensors) -> Tensors:
            with _as_refusals(self._errors):
                return _tensors(names, session.run(None, dict(feeds)))

        return run

    def _session(self, path: str, *, exact_int8: bool) -> Any:
        options = self._runtime.SessionOptions()
        options.log_severity_level = _ONNX_RUNTIME_LOG_FATAL_ONLY
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_session_config_entry(_ONNX_RUNTIME_EXACT_INT8, str(int(exact_int8)))
        if Path(path).is_file() and Path(path).stat().st_size > _LARGE_MODEL_BYTES:
            options.add_session_config_entry(_ONNX_RUNTIME_NO_PACKING, "1")
        with _as_refusals(self._errors):
            return self._runtime.InferenceSession(path, options, ["CPUExecutionProvider"])


class OpenCvDriver:
    def __init__(self) -> None:
        os.environ.setdefault("OPENCV_LOG_LEVEL", _OPENCV_LOG_SILENT)
        for waiting in ("WORKER", "MAIN"):  # idle threads then sleep, and do not spin
            os.environ.setdefault(f"OPENCV_THREAD_POOL_ACTIVE_WAIT_{waiting}", "0")
        import cv2

        self.version: str = cv2.__version__
        if int(self.version.partition(".")[0]) < 5:
            raise ImportError(f"its OpenCV is {self.version}")
        self._cv2 = cv2

    def load(self, path: str) -> Runner:
        errors = (self._cv2.error,)
        with _as_refusals(errors):
            net = self._cv2.dnn.readNetFromONNX(path)
            names = list(net.getUnconnectedOutLayersNames())

        def run(feeds: Tensors) -> Tensors:
            with _as_refusals(errors):
                for name, values in feeds.items():
                    net.setInput(np.array(values, order="C"), name)
                arrays = net.forward(names)
            if any(array is None for array in arrays):
                raise ModelRefused("OpenCV returns None for an output, as it does for an empty one")
            return _tensors(names, [np.array(array) for array in arrays])

        return run


class OpenVinoDriver:
    def __init__(self) -> None:
        # Importing OpenVINO imports its converter, which sends a usage event. It is the only part
        # that sends anything, and OpenVINO runs without it when neither module can be imported.
        for module in ("openvino.tools.ovc", "openvino_telemetry"):
            sys.modules[module] = None  # type: ignore[assignment]
        import openvino

        self.version: str = openvino.__version__.partition("-")[0]
        self._core = openvino.Core()

    def load(self, path: str) -> Runner:
        from openvino import frontend

        errors = (RuntimeError, frontend.GeneralFailure, frontend.OpConversionFailure)
        with _as_refusals(errors):
            # Left to itself, it computes in bfloat16 on a processor that can.
            model = self._core.compile_model(path, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})

        def run(feeds: Tensors) -> Tensors:
            with _as_refusals(errors):
                results = model(dict(feeds))
            # A tensor keeps the names of all that were merged into it.
            return {name: results[out] for out in model.outputs for name in sorted(out.get_names())}

        return run


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


@contextmanager
def _as_refusals(errors: tuple[type[Exception], ...]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        # OpenCV's message starts with the path of its own source file.
        raise ModelRefused(" ".join(str(error).split(" error: ", 1)[-1].split())) from error


def _tensors(names: list[str], values: list[Any]) -> Tensors:
    tensors = dict(zip(names, values))
    for name, value in tensors.items():
        if not isinstance(value, np.ndarray):
            raise ModelRefused(f"its output `{name}` is a sequence or a map, and not a tensor")
    return tensors


def save(tensors: Tensors, folder: str, name: str) -> list[str]:
    """Returns the names, in the file's order. Every version of NumPy reads this format."""
    with Path(folder, name).open("wb") as file:
        for values in tensors.values():
            np.save(file, np.asarray(values, order="C"), allow_pickle=False)
    return list(tensors)


def load(names: list[str], folder: str, name: str) -> Tensors:
    with Path(folder, name).open("rb") as file:
        return {each: np.load(file) for each in names}


def _numbers(tensors: Tensors) -> Tensors:
    return {
        name: tensor.astype(np.float32) if tensor.dtype.kind == "b" else tensor
        for name, tensor in tensors.items()
        if tensor.dtype.kind in "biuf"
    }


def _serve(driver_class: str) -> None:
    """Greet, and then reply to each line that has an `id` with `outputs`, `refused` or `error`."""
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what a runtime prints must not reach the replies

    def send(**message: object) -> None:
        print(json.dumps(message), file=replies, flush=True)

    try:
        driver = globals()[driver_class]()
    except Exception as error:  # noqa: BLE001 (a broken installation can raise anything)
        send(protocol=1, error=str(error) if isinstance(error, ImportError) else _described(error))
        return
    send(protocol=1, version=driver.version)
    loaded: dict[int, Runner] = {}

    def runner(request: Mapping[str, Any]) -> Runner:
        key, path = request["model"]
        for unwanted in loaded.keys() - request["held"]:
            del loaded[unwanted]
        if key not in loaded:
            loaded[key] = driver.load(path)
        return loaded[key]

    for request in map(json.loads, sys.stdin.buffer):
        if "id" not in request:
            with suppress(Exception):  # the first run loads it again, and reports the fault
                runner(request)
            continue
        number, folder = request["id"], request["folder"]
        try:
            feeds = load(request["inputs"], folder, "inputs")
            send(id=number, outputs=save(_numbers(runner(request)(feeds)), folder, "outputs"))
        except ModelRefused as refusal:
            send(id=number, refused=str(refusal))
        except Exception as error:  # noqa: BLE001 (the other process reports it)
            send(id=number, error=_described(error))


if __name__ == "__main__":
    _serve(sys.argv[1])
