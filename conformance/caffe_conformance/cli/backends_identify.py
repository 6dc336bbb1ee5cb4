"""`backends identify`: describe an implementation in plain words, and name its dialect."""

import json
from dataclasses import asdict

import click

from caffe_conformance.cli.options import format_option
from caffe_conformance.cli.output import emit
from caffe_conformance.harness.backends.session import open_backend
from caffe_conformance.probes.identify.render import terminal_lines
from caffe_conformance.probes.identify.verdict import identify
from caffe_conformance.spec.dialects import DIALECTS, dialect_named
from caffe_conformance.spec.errors import InputError


@click.command("identify", short_help="Say which Caffe a backend resembles.")
@click.argument("spec", metavar="BACKEND")
@click.option(
    "--dialect",
    metavar="NAME",
    help=f"The dialect to name in the probes: {', '.join(DIALECTS)}."
    "  [default: the first that the backend claims]",
)
@format_option()
def command(spec: str, dialect: str | None, format_name: str) -> None:
    """Say how BACKEND treats ties, NaN and labels, and which Caffe it resembles.

    BACKEND is a registered name, file.py:Class, module:Class or exec:COMMAND.

    Exit status: 0 described, 2 it would not start or answered too little.
    """
    asked = dialect and dialect_named(dialect).name
    with open_backend(spec) as session:
        identity = identify(session, asked)
    if format_name == "json":
        emit(json.dumps({"format": 1, **asdict(identity)}, indent=2))
    else:
        emit("\n".join(terminal_lines(identity)))
    if not identity.nearest:
        raise InputError(f"`{identity.backend}` answered too few probes to be identified")
