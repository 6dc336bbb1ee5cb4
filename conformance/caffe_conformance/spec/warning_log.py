"""The warnings of one command or call, so that its JSON and Python get what a terminal shows."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from typing import Any

from caffe_conformance.spec.text import encodable


@dataclass(frozen=True)
class LoggedWarning:
    code: str  # stable: a finding's, such as L133, or a few words with hyphens
    message: str
    help: str | None = None
    file: str | None = None
    layer: str | None = None

    def __str__(self) -> str:
        place = f"{self.file}: " if self.file else ""
        return f"{place}{self.code} {self.message}" + (f" ({self.help})" if self.help else "")


# A dict keeps the order, and each warning once.
_log: ContextVar[dict[LoggedWarning, None] | None] = ContextVar("warning_log", default=None)


@contextmanager
def warning_log() -> Iterator[Mapping[LoggedWarning, None]]:
    """Collects what is logged inside the block."""
    log: dict[LoggedWarning, None] = {}
    token = _log.set(log)
    try:
        yield log
    finally:
        _log.reset(token)


def log_warnings(*warnings: LoggedWarning) -> None:
    if (log := _log.get()) is not None:
        log.update(dict.fromkeys(warnings))


def with_warnings(document: Mapping[str, Any]) -> dict[str, Any]:
    """The document, with all that has been logged in front of any `warnings` of its own."""
    logged = [
        {name: text and encodable(text) for name, text in asdict(warning).items()}
        for warning in _log.get() or ()
    ]
    return {**document, "warnings": [*logged, *document.get("warnings", ())]}
