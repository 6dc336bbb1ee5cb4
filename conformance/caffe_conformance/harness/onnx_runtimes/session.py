"""An ONNX runtime in a process of its own, so that a crash or a hang is reported and survived.

drivers.py serves it there. A line of JSON names the model and the tensors, whose values are in a
temporary file.
"""

import os
import sys
import tempfile
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import TypeAlias

from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.harness.backends.process import Process
from caffe_conformance.harness.backends.protocol import Message, to_line
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus, tail
from caffe_conformance.harness.backends.session import STARTUP_TIMEOUT
from caffe_conformance.harness.backends.transcript import ProcessFailure, Transcript
from caffe_conformance.harness.onnx_runtimes import check_runtime, drivers
from caffe_conformance.spec.contract import Blobs, Unavailable
from caffe_conformance.spec.limits import MIB

Runner: TypeAlias = Callable[[Blobs], Blobs]

_MOST_BYTES_HELD, _MOST_MODELS_HELD = 64 * MIB, 8


class RunFailed(Exception):
    """The runtime refused the model, raised an error, crashed or ran out of time."""

    def __init__(self, status: ReplyStatus, message: str, printed: str = "") -> None:
        super().__init__(message)
        self.reply = Reply.without_answer(status, message, printed)


class RuntimeSession:
    """Starts at once, without waiting for the runtime, and serves any number of files in turn."""

    def __init__(self, spec: str, timeout: float = 600) -> None:
        self.runtime = check_runtime(spec)
        self._python = spec.partition("@")[2] or os.environ.get(self.runtime.python_variable)
        self._timeout = timeout
        self._numbers = count()
        self._held: dict[int, int] = {}  # by the number of each loaded model, its size
        self._running = ExitStack()
        weakref.finalize(self, self._running.close)
        self._start()

    @cached_property
    def version(self) -> str:
        """Waits for the runtime. Raises Unavailable, with a line that says what to install."""
        try:
            greeting = self._exchange(b"", None, max(self._timeout, STARTUP_TIMEOUT))
        except RunFailed as failed:
            raise self._unavailable(tail(failed.reply.stderr_tail, 1) or str(failed)) from failed
        if "error" in greeting:
            raise self._unavailable(greeting["error"])
        return str(greeting["version"])

    @property
    def title(self) -> str:
        return f"{self.runtime.name} {self.version}"

    def model(self, path: str | os.PathLike[str], size: int = _MOST_BYTES_HELD) -> Runner:
        """A function from the file's inputs to all its outputs, which raises RunFailed.

        The runtime loads the file while the caller does other work. It holds several models only
        if their `size`s in bytes are known to be small, since two large ones would double the peak
        memory.
        """
        model = (next(self._numbers), str(Path(path).absolute()))
        self._process.notify(to_line(self._holding(model, size)))
        return partial(self._run, model, size)

    def close(self) -> None:
        self._running.close()

    def _start(self) -> None:
        python = os.path.expanduser(self._python or sys.executable)  # noqa: PTH111 (keeps a `./`)
        command = [python, "-B", "-u", drivers.__file__, self.runtime.driver_class]
        try:
            self._process = Process(command, os.environ)
        except OSError as error:
            raise self._unavailable(error.strerror) from error
        self._running.callback(self._process.close)

    def _holding(self, model: tuple[int, str], size: int) -> Message:
        """The part of a request that says which model to load, and which others to keep."""
        key, _ = model
        self._held[key] = max(size, _MOST_BYTES_HELD // _MOST_MODELS_HELD)
        if sum(self._held.values()) > _MOST_BYTES_HELD:
            self._held = {key: self._held[key]}
        return {"model": model, "held": list(self._held)}

    def _run(self, model: tuple[int, str], size: int, feeds: Blobs) -> Blobs:
        if not self._process.listening:
            self.close()
            self._start()
            vars(self).pop("version", None)
        _ = self.version  # the greeting comes before any reply
        with (
            os_errors_as_input_errors("write", Path(tempfile.gettempdir())),
            tempfile.TemporaryDirectory(prefix="caffe-conformance-") as folder,
        ):
            number, names = next(self._numbers), drivers.save(feeds, folder, "inputs")
            request = {
                "id": number,
                "folder": folder,
                "inputs": names,
                **self._holding(model, size),
            }
            reply = self._exchange(to_line(request), number, self._timeout)
            if "refused" in reply:
                message = f"{self.runtime.title} refuses the model: {reply['refused']}"
                raise RunFailed(ReplyStatus.REJECTED, message)
            if "error" in reply:
                raise RunFailed(ReplyStatus.ERROR, reply["error"])
            return drivers.load(reply["outputs"], folder, "outputs")

    def _exchange(self, line: bytes, number: int | None, seconds: float) -> Message:
        transcript = Transcript(number)
        try:
            return self._process.exchange(line, transcript, seconds)
        except ProcessFailure as failure:
            self.close()
            raise RunFailed(failure.status, str(failure), transcript.printed) from None
        except BaseException:  # after Ctrl-C, the reply would be taken for the next one's
            self.close()
            raise

    def _unavailable(self, why: object) -> Unavailable:
        runtime = self.runtime
        advice = f"cannot run {runtime.title} ({why}): run `pip install {runtime.requirement}`"
        if self._python:
            return Unavailable(f"{self._python} {advice} there")
        return Unavailable(
            f"this Python {advice} here, or in another environment whose Python you name in "
            f"{runtime.python_variable}"
        )
