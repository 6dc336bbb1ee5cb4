"""`backends identify`: describe an implementation in plain words, and name its dialect."""

import json
from collections.abc import Iterator
from dataclasses import asdict

import click
from tabulate import tabulate

from caffe_conformance.cli.options import format_option
from caffe_conformance.cli.output import emit
from caffe_conformance.harness.session import open_backend
from caffe_conformance.identify.verdict import Identity, identify
from caffe_conformance.spec.dialects import DIALECTS, dialect_named
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.text import listed, printable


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
        emit("\n".join(_lines(identity)))
    if not identity.nearest:
        raise InputError(f"`{identity.backend}` answered too few probes to be identified")


def _lines(identity: Identity) -> Iterator[str]:
    name = " ".join(filter(None, (identity.backend, identity.version)))
    yield printable(f"{name}, asked as {identity.asked_as}")
    yield ""
    rows = [(trait.subject, trait.description) for trait in identity.traits]
    yield tabulate(rows, tablefmt="plain", disable_numparse=True)
    yield from _unanswered(identity)
    if identity.nearest:
        yield ""
        yield from _verdict(identity)


def _unanswered(identity: Identity) -> Iterator[str]:
    """The backend's own words, for the first probe of each question that it did not answer."""
    said: dict[str, str] = {}
    for trait in identity.traits:
        failed = [each for each in trait.observations if each.reading is None and each.message]
        if failed:
            said.setdefault(failed[0].message.strip().split("\n")[0], failed[0].probe)
    if said:
        yield ""
    for message, probe in said.items():
        yield printable(f"No answer to {probe}: {message}")


def _verdict(identity: Identity) -> Iterator[str]:
    if len(identity.matches) == 1:
        yield f"Matches {identity.matches[0]}."
    elif identity.matches:
        yield f"Matches {listed(identity.matches)}, which answer these probes alike."
    else:
        # Dialects that differ from the backend in the same ways share one list.
        groups: dict[tuple[str, ...], list[str]] = {}
        for likeness in identity.dialects:
            if likeness.dialect in identity.nearest:
                lines = (
                    f"  {each.subject}: {each.backend} (Caffe: {each.dialect})"
                    for each in likeness.differences
                )
                groups.setdefault(tuple(lines), []).append(likeness.dialect)
        yield "Matches no dialect."
        for differences, names in groups.items():
            yield f"Nearest: {listed(names)}, but for"
            yield from differences
