"""The pieces of a command line that many commands share."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

Command: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[Command], Command]

# A file that cannot be read is reported when it is opened, with the system's reason.
PATH = click.Path(path_type=Path, readable=False)
FILE = click.Path(path_type=Path, readable=False, dir_okay=False)
FOLDER = click.Path(path_type=Path, readable=False, file_okay=False)


class _Finite(click.FloatRange):
    """click's own range accepts NaN."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{number} is not a finite number.", param, ctx)
        return number


class _Name(click.types.StringParamType):
    """An unset shell variable must not pass for an option that was left out."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not value.strip():
            self.fail("it is empty.", param, ctx)
        return value


class _Format(click.Choice[str]):
    """Some commands call their text for people `table`, and the others `terminal`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        is_text = value.lower() in ("table", "terminal")
        return super().convert(self.choices[0] if is_text else value, param, ctx)


NAME = _Name()
SECONDS = _Finite(min=0, min_open=True)
TOLERANCE = _Finite(min=0)

_FORMAT_BY_SUFFIX = {
    ".htm": "html",
    ".html": "html",
    ".json": "json",
    ".md": "markdown",
    ".svg": "badge",
    ".xml": "junit",
}

# Eager, so that `--format` can read the file's suffix.
output_option: Decorator = click.option(
    "-o", "--output", type=FILE, is_eager=True, help="Write to this file, not to standard output."
)


details_option: Decorator = click.option(
    "--details", is_flag=True, help="On the terminal, show every failure and every table in full."
)


def format_option(
    formats: Sequence[str] = ("terminal", "json"), *, by_suffix: bool = True
) -> Decorator:
    """Passes `format_name`: the one given, or that the output's suffix names, or the first.

    The first format is the text for a terminal. `by_suffix` is false where -o names another file.
    """

    def chosen(context: click.Context, _option: click.Parameter, given: str) -> str:
        output = context.params.get("output")
        named = context.get_parameter_source("format_name") is not ParameterSource.DEFAULT
        if named or not isinstance(output, Path):
            return given
        meant = _FORMAT_BY_SUFFIX.get(output.suffix.lower(), given)
        if meant not in formats:
            choose = f"choose a --format: {', '.join(formats)}"
            raise click.UsageError(f"this command writes no {output.suffix} file; {choose}")
        return meant

    return click.option(
        "--format",
        "format_name",
        type=_Format(formats, case_sensitive=False),
        default=formats[0],
        show_default=True,
        callback=chosen if by_suffix else None,
        help="The form of the output.",
    )


def stacked(*decorators: Decorator) -> Decorator:
    """The same as writing the decorators one above the other."""
    return lambda command: reduce(lambda inner, each: each(inner), reversed(decorators), command)
