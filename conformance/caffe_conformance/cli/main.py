"""The command's entry point: the table of commands, and how failures become exit statuses."""

import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn, TextIO

import click

from caffe_conformance.cli.output import Status, emit_to_stderr, print_error
from caffe_conformance.cli.progress_line import progress_shown
from caffe_conformance.files.overwriting import one_job
from caffe_conformance.files.pipes import pipes_remembered
from caffe_conformance.spec.contract import Rejected, Unavailable, Unsupported
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import suggest
from caffe_conformance.spec.version import VERSION
from caffe_conformance.spec.warning_log import warning_log

_INTERRUPTED = 130
_PIPE_CLOSED = 141
_TRACEBACK_VARIABLE = "CAFFE_CONFORMANCE_TRACEBACK"
# Cases and nets are many small records that stay alive, which Python's 700 keeps rescanning.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Terminated(BaseException):
    """Its argument is the number of a signal that ends the process."""


def _discard(stream: TextIO) -> None:
    """Python flushes the stream again as it exits, and a failure there changes the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class LazyGroup(click.Group):
    """Imports a command's module only when it is called, so each starts quickly."""

    def __init__(self, *args: Any, modules: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._modules, *super().list_commands(ctx)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self._modules:
            module = import_module(f"caffe_conformance.cli.{self._modules[cmd_name]}")
            command: click.Command = module.command
            return command
        if cmd_name in self.commands or ctx.resilient_parsing or cmd_name.startswith("-"):
            return self.commands.get(cmd_name)
        hint = suggest(cmd_name, self.list_commands(ctx))
        raise click.UsageError(f"unknown command `{cmd_name}`: {hint}", ctx)

    def invoke(self, ctx: click.Context) -> Any:
        # click would exit with 1 for these exceptions, and here 1 means findings.
        try:
            with one_job():
                result = super().invoke(ctx)
            sys.stdout.flush()
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            _discard(sys.stdout)
            ctx.exit(_PIPE_CLOSED)
        except EOFError as error:  # click would take this for Ctrl-D at a prompt
            raise RuntimeError(f"EOFError: {error}") from error
        return result


@click.group(
    cls=LazyGroup,
    modules={
        "run": "run",
        "check": "check",
        "explain": "explain",
        "compare": "compare",
        "export": "export",
        "rewrite": "rewrite",
        "forward": "forward",
        "test": "test",
        "accuracy": "accuracy",
        "fuzz": "fuzz",
        "report": "report",
    },
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="caffe-conformance")
def root() -> None:
    """Does this behave as Caffe does?

    Exit status: 0 nothing unexpected, 1 findings, 2 no verdict.
    """


@root.group(
    cls=LazyGroup,
    modules={"list": "backends_list", "new": "backends_new", "identify": "backends_identify"},
)
def backends() -> None:
    """List, scaffold and identify backends."""


@root.group(
    cls=LazyGroup,
    modules={
        "list": "cases_list",
        "export": "cases_export",
        "lint": "cases_lint",
        "record": "cases_record",
        "mutants": "cases_mutants",
        "schema": "cases_schema",
    },
)
def cases() -> None:
    """List, export, lint and record cases, and measure their reach."""


def _discard_closed_streams() -> None:
    """A shell's `2>&-` leaves Python with None. Opening in order restores each descriptor."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), "r+"))


def _terminate(number: int, _frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    raise _Terminated(number)


def _unwind_on_termination() -> None:
    """Lets `finally` blocks delete half-written files and scratch folders."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminate)


def _print_internal_error(error: Exception) -> None:
    if os.environ.get(_TRACEBACK_VARIABLE):
        emit_to_stderr("".join(traceback.format_exception(error)))
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{Path(frame.filename).name}, line {frame.lineno}"
    hint = f"this is a bug in caffe-conformance; {_TRACEBACK_VARIABLE}=1 shows the traceback"
    print_error(f"internal error: {type(error).__name__}: {error} ({place})", hint)


def _run() -> int:
    try:
        with warning_log(), pipes_remembered(), progress_shown():
            return int(root(prog_name="caffe-conformance", standalone_mode=False) or Status.CLEAN)
    except click.ClickException as error:
        error.show(usage := io.StringIO())
        emit_to_stderr(usage.getvalue().rstrip())
    except click.Abort:
        return _INTERRUPTED
    except InputError as error:
        print_error(error.located, error.hint)
    except (Rejected, Unavailable, Unsupported) as error:
        print_error(str(error))
    except OSError as error:
        print_error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        print_error("out of memory")
    except Exception as error:  # noqa: BLE001 (Python would exit with 1, which means findings)
        _print_internal_error(error)
    return Status.NO_VERDICT


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Once NumPy is imported, its idle threads would spin for 2**28 cycles.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    _discard_closed_streams()
    _unwind_on_termination()
    try:
        sys.exit(_run())
    except OSError:  # standard error is full or closed, so the failure could not be told
        _discard(sys.stderr)
        sys.exit(Status.NO_VERDICT)
    except _Terminated as terminated:
        signal.raise_signal(terminated.args[0])
    finally:
        gc.freeze()  # Python would scan every object again on its way out
