"""One backend process on a system without POSIX, such as Windows.

Threads stand in for `select` on pipes. There is no supervisor, so only the backend's own process
is killed, and not the processes that it started.
"""

import queue
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, cast

from caffe_conformance.harness.backends.process import (
    CHUNK_BYTES,
    EXIT_SECONDS,
    STRAY_LINE_SECONDS,
    ending,
)
from caffe_conformance.harness.backends.protocol import Message
from caffe_conformance.harness.backends.reply import ReplyStatus
from caffe_conformance.harness.backends.transcript import Transcript

_MOST_QUEUED_CHUNKS = 16
# The two outputs are read by two threads, so an error's prints may arrive after its reply.
_LATE_PRINT_SECONDS = 0.1
# Waiting on a lock cannot be interrupted on Windows, so Ctrl-C is seen between waits.
_POLL_SECONDS = STRAY_LINE_SECONDS


class PortableProcess:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, bufsize=0
        )
        pipes = (self._child.stdin, self._child.stdout, self._child.stderr)
        self._stdin, self._stdout, self._stderr = (cast("IO[bytes]", each) for each in pipes)
        self._chunks: queue.Queue[tuple[IO[bytes], bytes]] = queue.Queue(_MOST_QUEUED_CHUNKS)
        self._writer = threading.Thread()
        self._closed = False
        for output in (self._stdout, self._stderr):
            threading.Thread(target=self._read, args=(output,), daemon=True).start()

    @property
    def listening(self) -> bool:
        return not (self._stdin.closed or self._writer.is_alive()) and self._child.poll() is None

    def exchange(self, line: bytes, transcript: Transcript, seconds: float) -> Message:
        deadline = time.monotonic() + seconds
        self._writer = threading.Thread(target=self._write, args=(line,), daemon=True)
        self._writer.start()
        while (left := deadline - time.monotonic()) > 0:
            try:
                output, chunk = self._chunks.get(timeout=min(left, _POLL_SECONDS))
            except queue.Empty:
                if line and transcript.has_stray_output and not self._writer.is_alive():
                    self._stdin.close()  # as in Process.exchange
                continue
            if output is self._stderr:
                transcript.add_stderr(chunk)
            elif (message := transcript.add_stdout(chunk or b"\n")) is not None:
                self._writer.join(EXIT_SECONDS)
                if message.get("error") is not None:
                    self._take_late_prints(transcript)
                return message
            elif not chunk:
                code = self._wait()
                self._take_late_prints(transcript)
                raise ending(transcript, code, told_to_end=self._stdin.closed)
        raise transcript.failure(ReplyStatus.TIMEOUT, f"no {transcript.awaited} in {seconds:g} s")

    def kill(self) -> None:
        self._child.kill()

    def close(self, *, gracefully: bool = False) -> None:
        self._closed = True
        try:
            if gracefully and not self._writer.is_alive():
                self._stdin.close()
                self._wait()
        finally:
            self.kill()
            self._child.wait()
            self._stdin.close()

    def _wait(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(EXIT_SECONDS)
        return self._child.returncode

    def _write(self, line: bytes) -> None:
        unsent = memoryview(line)
        with suppress(OSError, ValueError):  # the exit status and stderr will give the cause
            while unsent:
                unsent = unsent[self._stdin.write(unsent[:CHUNK_BYTES]) :]

    def _read(self, output: IO[bytes]) -> None:
        with output:
            for chunk in iter(lambda: output.read(CHUNK_BYTES), b""):
                self._put(output, chunk)
        self._put(output, b"")

    def _put(self, output: IO[bytes], chunk: bytes) -> None:
        while not self._closed:
            with suppress(queue.Full):
                return self._chunks.put((output, chunk), timeout=_POLL_SECONDS)
        return None

    def _take_late_prints(self, transcript: Transcript) -> None:
        with suppress(queue.Empty):
            for _ in range(_MOST_QUEUED_CHUNKS):
                output, chunk = self._chunks.get(timeout=_LATE_PRINT_SECONDS)
                if output is self._stderr:
                    transcript.add_stderr(chunk)
