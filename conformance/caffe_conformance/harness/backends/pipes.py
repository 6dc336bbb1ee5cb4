"""Writing to a process while reading both its outputs, so that no full pipe blocks either side."""

import os
import queue
import selectors
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, TypeAlias

Pipe: TypeAlias = IO[bytes]
# What an output gave, which is empty at its end.
Chunk: TypeAlias = tuple[Pipe, bytes]

_CHUNK_BYTES = 2**20
_LONGEST_WAIT_SECONDS = 3600.0  # `select` overflows on a long limit
_MOST_QUEUED_CHUNKS = 16
# The two outputs are read by two threads, so an error's prints may arrive after its reply.
_LATE_PRINT_SECONDS = 0.1
# Waiting on a lock cannot be interrupted on Windows, so Ctrl-C is seen between waits.
_POLL_SECONDS = 0.5


class SelectedPipes:
    """Needs POSIX. It starts no thread, so the harness can still fork."""

    def __init__(self, stdin: Pipe, stdout: Pipe, stderr: Pipe) -> None:
        self._stdin, self._stdout, self._stderr = stdin, stdout, stderr
        self._outputs = [stdout, stderr]  # those that have not ended
        self._unsent = memoryview(b"")
        for pipe in (stdin, stdout, stderr):
            os.set_blocking(pipe.fileno(), False)

    def send(self, line: bytes) -> None:
        self._unsent = memoryview(line)

    def is_sending(self) -> bool:
        return bool(self._unsent)

    def receive(self, seconds: float) -> list[Chunk]:
        with selectors.DefaultSelector() as selector:
            for output in self._outputs:
                selector.register(output, selectors.EVENT_READ)
            if self._unsent:
                selector.register(self._stdin, selectors.EVENT_WRITE)
            ready = [key.fileobj for key, _ in selector.select(min(seconds, _LONGEST_WAIT_SECONDS))]
        if self._stdin in ready:
            try:
                self._unsent = self._unsent[self._stdin.write(self._unsent[:_CHUNK_BYTES]) or 0 :]
            except BrokenPipeError:  # the exit status and stderr will give the cause
                self.send(b"")
        # Reading stderr last and giving it first keeps every print ahead of the reply after it.
        read = [(output, output.read(_CHUNK_BYTES)) for output in self._outputs]
        self._outputs = [output for output in self._outputs if (output, b"") not in read]
        return [(output, chunk) for output, chunk in reversed(read) if chunk is not None]

    def late_prints(self) -> Iterator[bytes]:
        yield self._stderr.read(_CHUNK_BYTES) or b""

    def close(self) -> None:
        self._stdout.close()
        self._stderr.close()


class ThreadedPipes:
    """For a system such as Windows, where `select` does not work on pipes."""

    def __init__(self, stdin: Pipe, stdout: Pipe, stderr: Pipe) -> None:
        self._stdin, self._stderr = stdin, stderr
        self._chunks: queue.Queue[Chunk] = queue.Queue(_MOST_QUEUED_CHUNKS)
        self._closed = False
        self.send(b"")
        for output in (stdout, stderr):
            threading.Thread(target=self._read, args=(output,), daemon=True).start()

    def send(self, line: bytes) -> None:
        self._writer = threading.Thread(target=self._write, args=(line,), daemon=True)
        self._writer.start()

    def is_sending(self) -> bool:
        self._writer.join(_POLL_SECONDS)  # a reply can overtake the thread's own end
        return self._writer.is_alive()

    def receive(self, seconds: float) -> list[Chunk]:
        with suppress(queue.Empty):
            return [self._chunks.get(timeout=min(seconds, _POLL_SECONDS))]
        return []

    def late_prints(self) -> Iterator[bytes]:
        for _ in range(_MOST_QUEUED_CHUNKS):
            if not (chunks := self.receive(_LATE_PRINT_SECONDS)):
                return
            yield from (chunk for output, chunk in chunks if output is self._stderr)

    def close(self) -> None:
        self._closed = True

    def _write(self, line: bytes) -> None:
        unsent = memoryview(line)
        with suppress(OSError, ValueError):  # the exit status and stderr will give the cause
            while unsent:
                unsent = unsent[self._stdin.write(unsent[:_CHUNK_BYTES]) :]

    def _read(self, output: Pipe) -> None:
        with output:
            for chunk in iter(lambda: output.read(_CHUNK_BYTES), b""):
                self._put(output, chunk)
        self._put(output, b"")

    def _put(self, output: Pipe, chunk: bytes) -> None:
        while not self._closed:
            with suppress(queue.Full):
                return self._chunks.put((output, chunk), timeout=_POLL_SECONDS)
        return None
