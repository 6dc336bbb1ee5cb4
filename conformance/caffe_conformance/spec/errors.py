"""The error for input that leaves no verdict to give."""

from os import PathLike


class InputError(ValueError):
    """A file, name or option cannot be used. Commands print it and exit with status 2."""

    def __init__(
        self,
        message: str,
        *,
        path: str | PathLike[str] | None = None,
        line: int | None = None,
        hint: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.line = line
        self.hint = hint

    @property
    def located(self) -> str:
        """The message behind its `file:line`, where known."""
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        return f"{place}: {self.message}" if place else self.message

    def __str__(self) -> str:
        return f"{self.located} ({self.hint})" if self.hint else self.located
