"""One line on a terminal that says what a slow command is doing, and how far it is."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from caffe_conformance.spec.progress import DRAWING_THREAD, Step, steps_under_way
from caffe_conformance.spec.text import printable, screen_width

_QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_DRAWINGS = 0.2
_BRIEFEST_STEP_SECONDS = 0.3  # quicker steps would only flicker
_USUAL_COLUMNS = 80


def line_of(steps: Sequence[Step], started: float, now: float, columns: int) -> str:
    """The time so far, and then the steps from the outside in, as many as fit."""
    lasting = [each for each in steps if now - each.started >= _BRIEFEST_STEP_SECONDS] or steps[:1]
    shown = list({each.doing: each for each in lasting}.values())  # threads repeat a step
    whole = next((each for each in shown if each.total), None)
    parts = [printable(_text(each, now, estimates=each is whole)) for each in shown]
    clock = f"[{_clock(now - started)}] "
    while len(parts) > 1 and screen_width(clock + " > ".join(parts)) >= columns:
        counts_nothing = [at for at, each in enumerate(shown[:-1]) if not each.unit]
        dropped = counts_nothing[0] if counts_nothing else -1
        del parts[dropped], shown[dropped]
    line = (clock + " > ".join(parts))[:columns]
    while line and screen_width(line) >= columns:  # a line that wraps could not be erased
        line = line[:-1]
    return line


def _text(step: Step, now: float, *, estimates: bool) -> str:
    if not step.unit:
        return step.doing
    count = f"{step.done:,}" if step.total is None else f"{step.done:,}/{step.total:,}"
    text, spent = f"{step.doing}: {count} {step.unit}", now - step.started
    if estimates and step.total and 0 < step.done < step.total and spent >= _QUIET_SECONDS:
        return f"{text}, {_clock(spent * (step.total - step.done) / step.done)} left"
    return text


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


class _Line:
    """It writes to the descriptor itself, so that a fork inherits no locked stream."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._width = 0

    def draw(self, text: str) -> None:
        """The cursor stays at the start, so that a backend's own print begins a line."""
        if text or self._width:
            padding = " " * (self._width - screen_width(text))
            data = f"\r{text}{padding}\r".encode(sys.stderr.encoding, "replace")
            with suppress(OSError):  # the terminal has gone, and the work need not
                os.write(sys.stderr.fileno(), data)
            self._width = screen_width(text)


_line = _Line()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_line.__init__)  # type: ignore[misc]


@contextmanager
def progress_erased() -> Iterator[None]:
    """For printing: the line is gone inside the block, and comes back below what was printed."""
    with _line.lock:
        _line.draw("")
        yield


@contextmanager
def progress_shown() -> Iterator[None]:
    """A thread draws, so the clock also runs during one long call into NumPy or a runtime."""
    if not sys.stderr.isatty():
        yield
        return
    started, ended = time.monotonic(), threading.Event()
    unnamed = Step("working", None, "")

    def keep_drawing() -> None:
        ended.wait(_QUIET_SECONDS)
        while not ended.is_set():
            with _line.lock, suppress(OSError):
                # The line would overwrite a debugger's prompt.
                steps = [] if "pdb" in sys.modules else steps_under_way() or [unnamed]
                columns = os.get_terminal_size(sys.stderr.fileno()).columns or _USUAL_COLUMNS
                _line.draw(line_of(steps, started, time.monotonic(), columns) if steps else "")
            ended.wait(_SECONDS_BETWEEN_DRAWINGS)

    thread = threading.Thread(target=keep_drawing, name=DRAWING_THREAD, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
        _line.draw("")
