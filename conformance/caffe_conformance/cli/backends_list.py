"""`backends list`: what is registered, and what each can do here."""

import json
from collections.abc import Sequence
from typing import Any

import click
from tabulate import tabulate

from caffe_conformance.cli.options import format_option
from caffe_conformance.cli.output import emit
from caffe_conformance.harness.backends.session import Opened, open_backends
from caffe_conformance.spec.entry_points import registered
from caffe_conformance.spec.text import counted, printable


@click.command("list", short_help="List the backends, and how to install missing ones.")
@format_option()
def command(format_name: str) -> None:
    """List the registered backends, and how to install those that are missing.

    Each backend is started, to read its version, suites and dialects.
    """
    with open_backends(list(registered())) as opened:
        records = [_record(name, state) for name, state in opened.items()]
    emit(json.dumps(records, indent=2) if format_name == "json" else _table(records))


def _record(name: str, state: Opened) -> dict[str, Any]:
    info = None if isinstance(state, Exception) else state.info
    return {
        "name": name,
        "available": info is not None,
        "version": info.version if info else None,
        "suites": info.suites if info else (),
        "dialects": info.dialects if info else (),
        "problem": None if info else str(state),
    }


def _claims(dialects: Sequence[str]) -> str:
    """Many extensions would not fit on a line. The JSON names each."""
    extended = [name for name in dialects if "+" in name]
    if len(extended) > 2:
        bases = (name for name in dialects if name not in extended)
        dialects = [*bases, f"{counted(len(extended), 'dialect')} with extensions"]
    return ", ".join(dialects) or "none claimed"


def _table(records: list[dict[str, Any]]) -> str:
    rows = [
        (
            printable(record["name"]),
            record["version"] or "-",
            ", ".join(record["suites"]),
            _claims(record["dialects"]),
        )
        for record in records
        if record["available"]
    ]
    table = tabulate(rows, ("backend", "version", "suites", "dialects"), disable_numparse=True)
    missing = [
        printable(f"  {record['name']}: {' '.join(record['problem'].split())}")
        for record in records
        if not record["available"]
    ]
    return "\n".join([table, "", "Not available:", *missing]) if missing else table
