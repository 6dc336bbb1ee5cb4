"""Another process: sends it a request and waits for the reply, within limits of time and size."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from caffe_conformance.harness.backends import supervisor
from caffe_conformance.harness.backends.pipes import Pipe, SelectedPipes, ThreadedPipes
from caffe_conformance.harness.backends.protocol import Message
from caffe_conformance.harness.backends.reply import ReplyStatus
from caffe_conformance.harness.backends.transcript import ProcessFailure, Transcript

# How long to wait after a line that is not a valid reply, before closing the backend's input.
_STRAY_LINE_SECONDS = 0.5
# For a process that has been told to end, or has closed its output, to finish by itself.
_EXIT_SECONDS = 2.0
_ATOMIC_BYTES = 512  # what every system writes to a pipe in one piece
_WITHOUT_ANSWER = (ReplyStatus.ERROR, ReplyStatus.REJECTED, ReplyStatus.UNSUPPORTED)


class Process:
    """Without POSIX there is no supervisor, so the processes that it starts are not killed."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        supervised = _supervised(command, environment)
        self._child = supervised[0] if supervised else _start(command, env=environment)
        self._lifeline = supervised[1] if supervised else None
        pipes = cast("list[Pipe]", [self._child.stdin, self._child.stdout, self._child.stderr])
        self._stdin, _, self._stderr = pipes
        self._pipes = SelectedPipes(*pipes) if supervised else ThreadedPipes(*pipes)

    @property
    def listening(self) -> bool:
        """The rest of a request that was answered early would be read as the next request."""
        return not (self._stdin.closed or self._pipes.is_sending()) and self._child.poll() is None

    def exchange(self, line: bytes, transcript: Transcript, seconds: float) -> Message:
        deadline = time.monotonic() + seconds
        self._pipes.send(line)
        while (left := deadline - time.monotonic()) > 0:
            after_stray_line = line and transcript.has_stray_output and not self._pipes.is_sending()
            chunks = self._pipes.receive(
                min(left, _STRAY_LINE_SECONDS) if after_stray_line else left
            )
            if after_stray_line and not chunks:
                # The last line was either a debug print or a malformed reply. Close stdin to
                # find out: a working backend still replies, and an idle backend exits.
                self._stdin.close()
            # What was printed before a reply belongs to it, whichever pipe was read first.
            for output, chunk in sorted(chunks, key=lambda each: each[0] is not self._stderr):
                if output is self._stderr:
                    transcript.add_stderr(chunk)
                elif (message := transcript.add_stdout(chunk or b"\n")) is not None:
                    if any(message.get(status) is not None for status in _WITHOUT_ANSWER):
                        self._take_late_prints(transcript)
                    return message
                elif not chunk:
                    raise self._ended(transcript)
        raise transcript.failure(ReplyStatus.TIMEOUT, f"no {transcript.awaited} in {seconds:g} s")

    def notify(self, line: bytes) -> None:
        """Sends a line that gets no reply and may be lost. It never arrives in part."""
        if len(line) <= _ATOMIC_BYTES and self.listening:
            with suppress(OSError):  # the next exchange says why the process has ended
                self._stdin.write(line)

    def kill(self) -> None:
        """Safe from any thread: an exchange in progress then sees the process end."""
        if self._lifeline:
            self._lifeline.close()
        else:
            self._child.kill()

    def close(self, *, gracefully: bool = False) -> None:
        """Returns once the process is gone."""
        try:
            if gracefully and not self._pipes.is_sending():
                self._stdin.close()
                self._wait()
        finally:
            self.kill()
            if self._lifeline and self._wait() is None:  # the backend has stopped its supervisor
                self._child.send_signal(signal.SIGCONT)
            self._child.wait()
            self._stdin.close()
            self._pipes.close()

    def _wait(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(_EXIT_SECONDS)
        return self._child.returncode

    def _take_late_prints(self, transcript: Transcript) -> None:
        for chunk in self._pipes.late_prints():
            transcript.add_stderr(chunk)

    def _ended(self, transcript: Transcript) -> ProcessFailure:
        """Why the process ended its output before the awaited message."""
        code = self._wait()
        self._take_late_prints(transcript)
        if self._stdin.closed and code == 0:
            return transcript.failure(ReplyStatus.ERROR, f"malformed {transcript.awaited}")
        return transcript.failure(ReplyStatus.CRASH, _exit_cause(code))


def _start(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, **options)


def _supervised(
    command: Sequence[str], environment: Mapping[str, str]
) -> tuple[subprocess.Popen[bytes], Pipe] | None:
    """The supervisor, and the pipe whose closing stops it. None on a system without POSIX."""
    if not (hasattr(os, "fork") and hasattr(os, "set_blocking") and hasattr(signal, "SIGCONT")):
        return None
    watched, held = os.pipe()
    try:
        child = _start(
            [sys.executable, "-I", "-S", supervisor.__file__, str(watched), *command],
            env=environment,
            pass_fds=[watched],
            start_new_session=True,  # Ctrl-C is for the harness, which then cleans up
        )
    except BaseException as error:
        os.close(held)
        # These are how `subprocess` refuses `pass_fds` and a new session.
        if isinstance(error, AssertionError | ValueError):
            return None
        raise
    finally:
        os.close(watched)
    return child, os.fdopen(held, "wb")


def _exit_cause(code: int | None) -> str:
    if code is None:
        return "the process closed its output"
    try:
        name = signal.Signals(-code if code < 0 else code - supervisor.SIGNALLED).name
    except ValueError:
        return f"the process exited with status {code}"
    return f"the process was killed by {name}"
