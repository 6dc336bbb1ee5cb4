"""How each ONNX runtime is called.

This file imports nothing of ours. Run as a script, it serves one runtime to another process, so
the Python that runs it needs only NumPy and that runtime. That Python may be as old as 3.8.
"""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any, Protocol

import numpy as np

if TYPE_CHECKING:
    Tensors = Mapping[str, np.ndarray[Any, Any]]
    Runner = Callable[[Tensors], Tensors]

# Anything milder would print again, in colour, what the exception says.
_ONNX_RUNTIME_LOG_FATAL_ONLY = 4
_OPENCV_LOG_SILENT = "SILENT"
# An x86 processor without VNNI saturates sums of uint8 times int8, unless this is set.
_ONNX_RUNTIME_EXACT_INT8 = "session.x64quantprecision"
# Every Python since 3.4 reads it.
_PICKLE_PROTOCOL = 4


class ModelRefused(Exception):
    """The runtime cannot load the model, or cannot run it on these inputs."""


class Driver(Protocol):
    """`start` creates one."""

    version: str

    def load(self, path: str) -> Runner: ...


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
        options.add_session_config_entry(_ONNX_RUNTIME_EXACT_INT8, str(int(exact_int8)))
        with _as_refusals(self._errors):
            return self._runtime.InferenceSession(path, options, ["CPUExecutionProvider"])


class OpenCvDriver:
    def __init__(self) -> None:
        os.environ.setdefault("OPENCV_LOG_LEVEL", _OPENCV_LOG_SILENT)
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


def start(driver_class: str) -> Driver:
    """Raises ImportError for any failure, since a broken installation can raise anything."""
    try:
        driver: Driver = globals()[driver_class]()
    except ImportError:
        raise
    except Exception as error:
        raise ImportError(_described(error)) from error
    return driver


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


def send(pipe: IO[bytes], *message: object) -> None:
    pickle.dump(message, pipe, _PICKLE_PROTOCOL)
    pipe.flush()


def packed(tensors: Tensors) -> dict[str, tuple[str, tuple[int, ...], bytes]]:
    """Built-in types only, since two versions of NumPy need not read each other's pickles."""
    return {name: (each.dtype.str, each.shape, each.tobytes()) for name, each in tensors.items()}


def unpacked(parts: Mapping[str, tuple[str, tuple[int, ...], bytes]]) -> Tensors:
    return {
        name: np.frombuffer(data, dtype).reshape(shape).copy()
        for name, (dtype, shape, data) in parts.items()
    }


def _serve(driver_class: str) -> None:
    """Reply `("done", value)`, `("refused", why)` or `("failed", why)`, until stdin closes."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a runtime prints must not reach the replies
    try:
        driver = start(driver_class)
    except ImportError as error:
        send(replies, "refused", str(error))
        return
    send(replies, "done", driver.version)
    models: dict[int, Runner] = {}
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        action, key, argument, closed = pickle.load(sys.stdin.buffer)
        models = {each: model for each, model in models.items() if each not in closed}
        try:
            if action == "load":
                models[key] = driver.load(argument)
                send(replies, "done", None)
            else:
                send(replies, "done", packed(models[key](unpacked(argument))))
        except ModelRefused as refusal:
            send(replies, "refused", str(refusal))
        except Exception as error:  # noqa: BLE001 (the other process raises it)
            send(replies, "failed", _described(error))


if __name__ == "__main__":
    _serve(sys.argv[1])
