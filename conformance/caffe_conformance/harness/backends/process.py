"""One backend process: sends a request and waits for the reply, within limits of time and size."""

import os
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, cast

from caffe_conformance.harness.backends import supervisor
from caffe_conformance.harness.backends.protocol import Message
from caffe_conformance.harness.backends.reply import ReplyStatus
from caffe_conformance.harness.backends.transcript import ProcessFailure, Transcript

CHUNK_BYTES = 2**20
# How long to wait after a line that is not a valid reply, before closing the backend's input.
STRAY_LINE_SECONDS = 0.5
# For a process that has been told to end, or has closed its output, to finish by itself.
EXIT_SECONDS = 2.0
_LONGEST_WAIT_SECONDS = 3600.0  # `select` overflows on a long limit


class Process:
    """Needs POSIX. PortableProcess stands in elsewhere."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        watched, held = os.pipe()
        self._parent_pipe = os.fdopen(held, "wb")
        try:
            self._warden = subprocess.Popen(
                [sys.executable, "-I", "-S", supervisor.__file__, str(watched), *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=environment,
                bufsize=0,
                pass_fds=[watched],
                start_new_session=True,  # Ctrl-C is for the harness, which then cleans up
            )
        except BaseException:
            self._parent_pipe.close()
            raise
        finally:
            os.close(watched)
        pipes = (self._warden.stdin, self._warden.stdout, self._warden.stderr)
        self._stdin, self._stdout, self._stderr = (cast("IO[bytes]", pipe) for pipe in pipes)
        for pipe in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(pipe.fileno(), False)

    @property
    def listening(self) -> bool:
        return not self._stdin.closed and self._warden.poll() is None

    def exchange(self, line: bytes, transcript: Transcript, seconds: float) -> Message:
        """Send `line` while reading both outputs, so that no full pipe can block either side."""
        deadline = time.monotonic() + seconds
        unsent = memoryview(line)
        with selectors.DefaultSelector() as selector:
            selector.register(self._stdout, selectors.EVENT_READ)
            selector.register(self._stderr, selectors.EVENT_READ)
            if unsent:
                selector.register(self._stdin, selectors.EVENT_WRITE)
            while (left := deadline - time.monotonic()) > 0:
                after_stray_line = bool(line) and not unsent and transcript.has_stray_output
                ready = selector.select(
                    min(left, STRAY_LINE_SECONDS if after_stray_line else _LONGEST_WAIT_SECONDS)
                )
                if after_stray_line and not ready:
                    # The last line was either a debug print or a malformed reply. Close stdin to
                    # find out: a working backend still replies, and an idle backend exits.
                    self._stdin.close()
                for key, _ in ready:
                    if key.fileobj is self._stdin:
                        if not (unsent := self._write(unsent)):
                            selector.unregister(self._stdin)
                    elif key.fileobj is self._stderr:
                        if not self._read_stderr(transcript):
                            selector.unregister(self._stderr)
                    elif (message := self._read_stdout(transcript)) is not None:
                        if unsent:  # the rest of this request would be read as the next
                            self._stdin.close()
                        return message
        raise transcript.failure(ReplyStatus.TIMEOUT, f"no {transcript.awaited} in {seconds:g} s")

    def kill(self) -> None:
        """Safe from any thread: an exchange in progress then sees the process end."""
        self._parent_pipe.close()

    def close(self, *, gracefully: bool = False) -> None:
        """Returns once the backend and all that it started are gone."""
        try:
            self._stdin.close()
            if gracefully:
                self._wait()
        finally:
            self.kill()
            if self._wait() is None:  # the backend has stopped its supervisor
                self._warden.send_signal(signal.SIGCONT)
            self._warden.wait()
            self._stdout.close()
            self._stderr.close()

    def _wait(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._warden.wait(EXIT_SECONDS)
        return self._warden.returncode

    def _write(self, unsent: memoryview) -> memoryview:
        try:
            return unsent[self._stdin.write(unsent[:CHUNK_BYTES]) or 0 :]
        except BrokenPipeError:  # the exit status and stderr will give the cause
            return unsent[:0]

    def _read_stderr(self, transcript: Transcript) -> bool:
        """Read the available bytes. Returns False at the end of the stream."""
        chunk = self._stderr.read(CHUNK_BYTES)
        transcript.add_stderr(chunk or b"")
        return chunk != b""

    def _read_stdout(self, transcript: Transcript) -> Message | None:
        chunk = self._stdout.read(CHUNK_BYTES)
        message = transcript.add_stdout(b"\n" if chunk == b"" else chunk or b"")
        if message is None and chunk == b"":
            raise self._ended(transcript)
        if message is not None:
            self._read_stderr(transcript)
        return message

    def _ended(self, transcript: Transcript) -> ProcessFailure:
        told_to_end = self._stdin.closed
        code = self._wait()
        self._read_stderr(transcript)
        return ending(transcript, code, told_to_end=told_to_end)


def ending(transcript: Transcript, code: int | None, *, told_to_end: bool) -> ProcessFailure:
    """Why the process ended its output before the awaited message."""
    if told_to_end and code == 0:
        return transcript.failure(ReplyStatus.ERROR, f"malformed {transcript.awaited}")
    return transcript.failure(ReplyStatus.CRASH, _exit_cause(code))


def _exit_cause(code: int | None) -> str:
    if code is None:
        return "the process closed its output"
    try:
        name = signal.Signals(-code if code < 0 else code - supervisor.SIGNALLED).name
    except ValueError:
        return f"the process exited with status {code}"
    return f"the process was killed by {name}"
