"""Separates the awaited message in a process's output from prints, which are kept for reports."""

import re
from pathlib import Path

from caffe_conformance.harness.backends.protocol import Message, from_line
from caffe_conformance.harness.backends.reply import Malformed, ReplyStatus, clipped
from caffe_conformance.spec.limits import MIB

PRINT_LIMIT = 64 * MIB
_KEPT_BYTES = 32 * 1024
_QUOTED_CHARACTERS = 80
# The end of a worker's stack dump, which would push the backend's own frames out of a report.
_OUR_FRAMES = re.compile(
    rf'^(  File "({re.escape(str(Path(__file__).parent))}/\w+\.py|<frozen runpy>)", line \d+ in '
    r"|Extension modules: ).*\n",
    re.MULTILINE,
)


class ProcessFailure(Exception):
    """The process gave no message, and must be restarted."""

    def __init__(self, status: ReplyStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class Transcript:
    """Awaits the reply with id `number`, or the greeting if that is None."""

    def __init__(self, number: int | None, line_limit: int = PRINT_LIMIT) -> None:
        self.awaited = "greeting" if number is None else "reply"
        self._key = "protocol" if number is None else "id"
        self._number = number
        self._line_limit = line_limit
        self._line = bytearray()
        self._stray = b""  # the last line on stdout that was not the message
        self._kept = b""
        self._printed_bytes = 0

    @property
    def has_stray_output(self) -> bool:
        return bool(self._stray or self._line)

    @property
    def printed(self) -> str:
        return _OUR_FRAMES.sub("", self._kept.decode(errors="replace"))

    def add_stderr(self, chunk: bytes) -> None:
        self._kept = (self._kept + chunk[-_KEPT_BYTES:])[-_KEPT_BYTES:]
        self._printed_bytes += len(chunk)
        if self._printed_bytes > PRINT_LIMIT:
            raise _endless(PRINT_LIMIT)

    def add_stdout(self, chunk: bytes) -> Message | None:
        finished, newline, rest = chunk.rpartition(b"\n")
        if newline:
            self._line += finished
            lines, self._line = self._line, bytearray()
            if (message := self._find_message(lines)) is not None:
                return message
            self._stray = bytes(lines.rstrip().rpartition(b"\n")[2]) or self._stray
            self.add_stderr(bytes(lines) + newline)
        self._line += rest
        limit = self._line_limit if b"{" in self._line[:_KEPT_BYTES] else PRINT_LIMIT
        if len(self._line) > limit:
            raise _endless(limit)
        return None

    def failure(self, status: ReplyStatus, message: str) -> ProcessFailure:
        """Adds why the last line is invalid, since it may have been meant as the message."""
        if not self.has_stray_output:
            return ProcessFailure(status, message)
        line = self._line or self._stray
        try:
            self._read(line, 0, len(line))
            fault = "it has no newline"
        except Malformed as error:
            fault = str(error)
        quoted = clipped(line[:_KEPT_BYTES].decode(errors="replace"), _QUOTED_CHARACTERS)
        invalid = f"the last line that the backend printed is not a valid {self.awaited}"
        return ProcessFailure(status, f"{message}; {invalid} ({fault}): `{quoted}`")

    def _find_message(self, lines: bytearray) -> Message | None:
        marker = f'"{self._key}"'.encode()
        end = 0
        while (found := lines.find(marker, end)) >= 0:
            start = lines.rfind(b"\n", 0, found) + 1
            end = newline if (newline := lines.find(b"\n", found)) >= 0 else len(lines)
            try:
                return self._read(lines, start, end)
            except Malformed:
                continue
        return None

    def _read(self, lines: bytes | bytearray, start: int, end: int) -> Message:
        # A print with no newline, or a byte-order mark, may come before the message.
        start = max(start, lines.find(b"{", start, end))
        message = from_line(memoryview(lines)[start:end])
        if self._key not in message:
            raise Malformed(f"it has no `{self._key}`")
        if self._number is not None and message[self._key] != self._number:
            raise Malformed("its `id` is not the request's")
        return message


def _endless(limit: int) -> ProcessFailure:
    return ProcessFailure(ReplyStatus.ERROR, f"endless output: more than {limit // MIB:,} MiB")
