"""A runtime under another Python, where drivers.py serves it."""

import faulthandler
import os
import pickle
import subprocess
import weakref
from contextlib import suppress
from itertools import count
from typing import IO, TYPE_CHECKING, Any, cast

from caffe_conformance.harness.onnx_runtimes import drivers
from caffe_conformance.spec.contract import Blobs

if TYPE_CHECKING:
    from caffe_conformance.harness.onnx_runtimes.drivers import Runner


class RemoteDriver:
    """Behaves as the driver would in this process, down to dying of the same signal."""

    def __init__(self, python: str, driver_class: str) -> None:
        command = [python, "-B", drivers.__file__, driver_class]
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise ImportError(error.strerror) from error
        weakref.finalize(self, _stop, self._process)
        self._keys = count()
        self._closed: list[int] = []
        try:
            status, text = pickle.load(cast("IO[bytes]", self._process.stdout))
        except (EOFError, pickle.UnpicklingError):
            raise ImportError(_why_it_stops(command)) from None
        if status != "done":
            raise ImportError(text)
        self.version: str = text

    def load(self, path: str) -> "Runner":
        key = next(self._keys)
        self._ask("load", key, path)

        def run(feeds: Blobs) -> Blobs:
            return drivers.unpacked(self._ask("run", key, drivers.packed(feeds)))

        weakref.finalize(run, self._closed.append, key)
        return run

    def _ask(self, action: str, key: int, argument: object) -> Any:
        closed = [self._closed.pop() for _ in range(len(self._closed))]
        try:
            drivers.send(cast("IO[bytes]", self._process.stdin), action, key, argument, closed)
            status, value = pickle.load(cast("IO[bytes]", self._process.stdout))
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            if (exit_status := self._process.wait()) < 0:
                faulthandler.disable()  # this process's stack says nothing of the fault
                os.kill(os.getpid(), -exit_status)
            raise RuntimeError(f"the runtime's Python exited with status {exit_status}") from None
        if status == "failed":
            raise RuntimeError(value)
        if status != "done":
            raise drivers.ModelRefused(value)
        return value


def _why_it_stops(command: list[str]) -> str:
    """Starts it again to read its error, since a running one shares this process's stderr."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return last_line or f"it stopped with status {done.returncode} before it answered"


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), process:
        process.kill()
