"""A backend in a process of its own, which is restarted after a crash or a timeout."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from caffe_conformance.harness.backends import protocol
from caffe_conformance.harness.backends.calls import lacks_method
from caffe_conformance.harness.backends.launching import Host, launch_of, request_line
from caffe_conformance.harness.backends.process import Process
from caffe_conformance.harness.backends.reply import Malformed, Reply, ReplyStatus, tail
from caffe_conformance.harness.backends.transcript import PRINT_LIMIT, ProcessFailure, Transcript
from caffe_conformance.harness.results import BackendInfo
from caffe_conformance.spec.contract import Request, ShapesRequest, Suite, Unavailable, suite_of
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB

STARTUP_ATTEMPTS = 3
TIMEOUTS_IN_A_ROW = 3
BLOBS_LIMIT = 2048 * MIB
_STARTUP_LOG_LINES = 3
_FLUSH_HINT = "does it flush its output?"
_FLUSH_HINT_SECONDS = 3.0


class WorkerSession:
    info: BackendInfo

    def __init__(
        self, spec: str, timeout: float, startup_timeout: float, notify: Callable[[str], None]
    ) -> None:
        self._spec = spec
        self._launch = launch_of(spec)
        self._timeout = timeout
        self._startup_timeout = startup_timeout
        self._notify: Callable[[str], None] | None = notify
        self._process: Process | None = None
        self._asked = 0
        self._last_replied: dict[Suite, Request] = {}
        self._timeouts_in_a_row = 0
        self._spawning = threading.Lock()
        self._interrupted = False
        self._outcome_if_given_up = ReplyStatus.CRASH
        self.given_up: str | None = None  # why, once no more requests are sent

    def start(self) -> None:
        self.info = self._start(final=(Unavailable,))[1]

    def ask(self, request: Request) -> Reply:
        if gap := lacks_method(self.info, request):
            return gap
        if (process := self._listening_process()) is None:
            return Reply.without_answer(self._outcome_if_given_up, f"not run: {self.given_up}")
        if isinstance(request, ShapesRequest):
            reply = self._exchange_with_files(process, request)
        else:
            reply = self._exchange(process, request, None)
        timed_out = reply.status is ReplyStatus.TIMEOUT
        self._timeouts_in_a_row = self._timeouts_in_a_row + 1 if timed_out else 0
        return reply

    def give_up_if_unresponsive(self, suite: Suite) -> None:
        """The cases may be what causes the timeouts, so an earlier request is sent again."""
        if self.given_up or self._timeouts_in_a_row < TIMEOUTS_IN_A_ROW:
            return
        earlier = self._last_replied.get(suite)
        if earlier is None or self.ask(earlier).status is ReplyStatus.TIMEOUT:
            self._outcome_if_given_up = ReplyStatus.TIMEOUT
            self.given_up = (
                f"backend `{self._spec}` gave no reply in {self._timeout:g} s to "
                f"{TIMEOUTS_IN_A_ROW} cases in a row{self._hint}"
            )

    def interrupt(self) -> None:
        """End the session from any thread. The thread that is asking gets KeyboardInterrupt."""
        with self._spawning:
            self._interrupted = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        if self._process:
            self._process.close(gracefully=True)

    def _exchange_with_files(self, process: Process, request: ShapesRequest) -> Reply:
        with tempfile.TemporaryDirectory(
            prefix="caffe-conformance-", ignore_cleanup_errors=True
        ) as folder:
            reply = self._exchange(process, request, Path(folder))
        # The folder's name is random, and two runs must give the same report.
        message, printed = (
            text.replace(folder + os.sep, "") for text in (reply.message, reply.stderr_tail)
        )
        return replace(reply, message=message, stderr_tail=printed)

    def _exchange(self, process: Process, request: Request, folder: Path | None) -> Reply:
        suite = suite_of(request)
        self._asked += 1
        line = request_line(self._asked, request, self._launch.host, folder)
        transcript = Transcript(self._asked, BLOBS_LIMIT if suite is Suite.LAYERS else PRINT_LIMIT)
        try:
            with self._hinting_if_silent(transcript, self._timeout):
                message = process.exchange(line, transcript, self._timeout)
            reply = protocol.read_reply(suite, message)
        except Malformed as error:
            reply = Reply.without_answer(ReplyStatus.ERROR, f"malformed reply: {error}")
        except ProcessFailure as failure:
            process.close()
            return Reply.without_answer(failure.status, self._cause(failure), transcript.printed)
        self._last_replied[suite] = request
        if reply.answer is None:
            return Reply.without_answer(reply.status, reply.message, transcript.printed)
        return reply

    def _listening_process(self) -> Process | None:
        if self._process and self._process.listening and not self.given_up:
            return self._process
        self.close()
        if self.given_up is None:
            try:
                return self._start(final=())[0]
            except InputError as error:
                self.given_up = f"after {STARTUP_ATTEMPTS} tries, {error.message}"
        return None

    def _start(self, final: tuple[type[Exception], ...]) -> tuple[Process, BackendInfo]:
        """Try a few times, except after an exception in `final`."""
        for _ in range(STARTUP_ATTEMPTS):
            process = self._spawn()
            transcript = Transcript(None)
            try:
                with self._hinting_if_silent(transcript, self._startup_timeout):
                    message = process.exchange(b"", transcript, self._startup_timeout)
                if "error" not in message:
                    return process, protocol.read_greeting(self._spec, message)
                cause = str(message["error"]).removeprefix(f"cannot load backend `{self._spec}`: ")
            except final:
                raise
            except (Malformed, Unavailable) as error:
                cause = str(error)
            except ProcessFailure as failure:
                printed = tail(transcript.printed, _STARTUP_LOG_LINES)
                cause = f"{self._cause(failure)}\n{printed}".strip()
            process.close()
        raise InputError(f"backend `{self._spec}` would not start: {cause}")

    @property
    def _hint(self) -> str:
        """A program that has never replied has most likely left its output in a buffer."""
        is_suspect = self._launch.host is Host.PROGRAM and not self._last_replied
        return f" ({_FLUSH_HINT})" if is_suspect else ""

    def _cause(self, failure: ProcessFailure) -> str:
        return f"{failure}{self._hint if failure.status is ReplyStatus.TIMEOUT else ''}"

    @contextmanager
    def _hinting_if_silent(self, transcript: Transcript, limit: float) -> Iterator[None]:
        """Gives the hint once, long before the time limit."""
        if not (self._hint and (notify := self._notify)):
            yield
            return

        def hint() -> None:
            self._notify = None
            notify(f"note: no {transcript.awaited} yet from `{self._spec}`: {_FLUSH_HINT}")

        timer = threading.Timer(min(limit / 2, _FLUSH_HINT_SECONDS), hint)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def _spawn(self) -> Process:
        with self._spawning:
            if self._interrupted:
                raise KeyboardInterrupt
            self._process = Process(self._launch.command, os.environ | self._launch.variables)
            return self._process
