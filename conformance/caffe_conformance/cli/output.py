"""How every command prints and ends."""

import os
import sys
from enum import IntEnum
from pathlib import Path

import click

from caffe_conformance.cli.progress_line import progress_erased
from caffe_conformance.files.access import os_errors_as_input_errors, write_text
from caffe_conformance.spec.text import printable, without_log_commands


class Status(IntEnum):
    CLEAN = 0
    FINDINGS = 1
    NO_VERDICT = 2


def use_colour(output: Path | None) -> bool:
    return output is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def emit(text: str, path: Path | None = None, *, commands: bool = False) -> None:
    """Write finished text to `path`, or else to standard output.

    `commands` is for a format whose lines are meant as GitHub's workflow commands.
    """
    text = text if text.endswith("\n") else text + "\n"
    if path is None:
        text = without_log_commands(text, keep_line_commands=commands)
        with os_errors_as_input_errors("write", Path("standard output")), progress_erased():
            click.echo(text.encode(errors="backslashreplace"), nl=False)
    else:
        write_text(path, text)


def print_notice(message: str) -> None:
    """A line for the person at the terminal, kept out of the command's output."""
    emit_to_stderr(printable(message))


def emit_to_stderr(text: str) -> None:
    with progress_erased():
        click.echo(without_log_commands(text), err=True)


def print_error(message: str, hint: str | None = None) -> None:
    first, *rest = message.splitlines() or [""]
    for line in (f"error: {first}", *(f"  {line}" for line in rest)):
        print_notice(line)
    if hint:
        print_notice(f"help: {hint}")
