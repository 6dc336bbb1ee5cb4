"""Sends jobs to driver.py, which runs in Caffe's own interpreter."""

import json
import math
import os
import signal
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from caffe_backends.adapters.caffe.log import failed_check, failed_on_data_source
from caffe_conformance.harness.backends.process import Process
from caffe_conformance.harness.backends.protocol import Message
from caffe_conformance.harness.backends.reply import tail
from caffe_conformance.harness.backends.transcript import ProcessFailure, Transcript
from caffe_conformance.spec.contract import Array, Rejected, Unavailable, Unsupported

INSTALL_HINT = "set CAFFE_PYTHON to a Python that can `import caffe`; `make caffe` installs one"
_DRIVER = Path(__file__).with_name("driver.py")
_FAILURES: Mapping[str, type[Exception]] = {
    "rejected": Rejected,
    "unsupported": Unsupported,
    "error": RuntimeError,
}


@dataclass(frozen=True, eq=False)
class DriverReply:
    answer: Any
    arrays: list[Array]
    log: str


class Interpreter:
    def __init__(self, python: str) -> None:
        logging = {"GLOG_minloglevel": "0", "GLOG_logtostderr": "1"}
        self._process = Process([python, "-B", str(_DRIVER)], os.environ | logging)
        weakref.finalize(self, self._process.close)
        self._numbers = count()
        greeting = self._exchange(None, b"")
        if "error" in greeting:
            raise Unavailable(f"{python} has no Caffe ({greeting['error']}); {INSTALL_HINT}")
        self.version: str = greeting["version"]
        self.layer_types: list[str] = greeting["layer_types"]

    def call(self, job: Mapping[str, Any], arrays: Sequence[Array] = ()) -> DriverReply:
        with tempfile.TemporaryDirectory(prefix="caffe-conformance-") as name:
            folder = Path(name)
            (folder / "job.json").write_text(json.dumps(job, default=_plain))
            for index, array in enumerate(arrays):
                np.save(folder / f"in{index}.npy", array)
            number = next(self._numbers)
            ended = self._exchange(
                number, json.dumps({"id": number, "folder": name}).encode() + b"\n"
            )
            if "error" in ended:
                raise RuntimeError(f"Caffe's interpreter has stopped: {ended['error']}")
            log = (folder / "log").read_text(encoding="utf-8", errors="replace")
            if ended["signal"] or ended["status"]:
                raise _abort_error(ended["signal"], log)
            reply = json.loads((folder / "reply.json").read_text())
            if "failure" in reply:
                raise _FAILURES[reply["failure"]](reply["message"])
            returned = [np.load(folder / f"out{index}.npy") for index in range(reply["arrays"])]
            return DriverReply(reply["answer"], returned, log)

    def _exchange(self, number: int | None, line: bytes) -> Message:
        """The limit of time is the one that the harness sets for the whole backend."""
        transcript = Transcript(number)
        try:
            return self._process.exchange(line, transcript, math.inf)
        except ProcessFailure as failure:
            return {"error": tail(transcript.printed, 1) or str(failure)}


def _plain(value: np.generic | Array) -> Any:
    return value.tolist()


def _abort_error(signal_number: int, log: str) -> Exception:
    """Caffe refuses by aborting, or by dividing by zero where it forgot a check."""
    if message := failed_check(log):
        return (Unsupported if failed_on_data_source(log) else Rejected)(message)
    if signal_number == signal.SIGFPE:
        return Rejected("Caffe divides by zero (SIGFPE)")
    cause = signal.Signals(signal_number).name if signal_number else log[-500:]
    return RuntimeError(f"Caffe crashed: {cause}")
