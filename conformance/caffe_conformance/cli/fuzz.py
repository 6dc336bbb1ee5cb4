"""`fuzz`: look for inputs on which a backend disagrees with another, and save them as cases."""

import json
import math
import os
import shlex
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from caffe_conformance.cli.options import FILE, FOLDER, SECONDS, format_option
from caffe_conformance.cli.output import Status, emit
from caffe_conformance.harness.backends.registry import SPEC_FORMS
from caffe_conformance.harness.backends.session import Session, open_backends, require
from caffe_conformance.harness.known_failures_file import read_known_failures
from caffe_conformance.harness.library.select import PROFILES
from caffe_conformance.harness.render.wording import EXPORT_FOLDER
from caffe_conformance.harness.results import BackendInfo
from caffe_conformance.probes.fuzz.render import terminal_lines
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import DEFAULT_DIALECT, DIALECTS, Dialect, dialect_named
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extensions import EXTENSIONS
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.text import printable, suggest

if TYPE_CHECKING:
    from caffe_conformance.probes.fuzz.search import Campaign


@click.command("fuzz", short_help="Search for inputs on which two backends disagree.")
@click.option(
    "--backend", "spec", required=True, metavar="SPEC", help=f"The backend to test: {SPEC_FORMS}."
)
@click.option(
    "--against",
    default="reference",
    show_default=True,
    metavar="SPEC",
    help="The backend whose answers are taken as right.",
)
@click.option(
    "--suite",
    "suite_names",
    multiple=True,
    type=click.Choice([suite.value for suite in Suite]),
    help="Repeats.  [default: all that both backends implement]",
)
@click.option(
    "--dialect",
    metavar="NAME",
    help=f"One of {', '.join(DIALECTS)}, with any extensions, as in caffe-1.0+yolo."
    "  [default: the first that both backends claim]",
)
@click.option(
    "--layer",
    "layers",
    multiple=True,
    metavar="TYPE",
    help="Generate only layers of this type. Repeats.",
)
@click.option(
    "--profile",
    type=click.Choice(list(PROFILES)),
    help="deploy: only nets that an inference runtime should run.",
)
@click.option(
    "--known-failures",
    "known_path",
    type=FILE,
    help="Pass over inputs that fail for the same causes as the cases listed here.",
)
@click.option("--seed", default=0, show_default=True, help="The same seed tries the same inputs.")
@click.option(
    "--seconds",
    default=5.0,
    show_default=True,
    type=SECONDS,
    metavar="SECONDS",
    help="The time for each suite, shrinking included.",
)
@click.option(
    "--examples",
    type=click.IntRange(min=1),
    help="Also stop a suite's search after this many inputs.",
)
@click.option(
    "--timeout",
    default=3.0,
    show_default=True,
    type=SECONDS,
    metavar="SECONDS",
    help="The time limit for one answer.",
)
@click.option(
    "-o",
    "--output",
    "folder",
    default="fuzz-cases",
    show_default=True,
    type=FOLDER,
    help="The folder for the cases. No file in it is ever replaced.",
)
@format_option()
def command(
    *,
    spec: str,
    against: str,
    suite_names: tuple[str, ...],
    dialect: str | None,
    layers: tuple[str, ...],
    profile: str | None,
    known_path: Path | None,
    seed: int,
    seconds: float,
    examples: int | None,
    timeout: float,
    folder: Path,
    format_name: str,
) -> None:
    """Generate inputs for two backends, and write each disagreement as a smallest case.

    Exit status: 0 none found, 1 a disagreement, 2 no verdict.
    """
    if find_spec("hypothesis") is None:
        raise InputError("`fuzz` needs Hypothesis", hint="pip install 'caffe-conformance[fuzz]'")
    from caffe_conformance.probes.fuzz.known import KnownCauses
    from caffe_conformance.probes.fuzz.search import Budget, fuzz

    asked = dialect_named(dialect) if dialect else None
    if spec == against:
        raise InputError(f"`{spec}` is on both sides", hint="name another backend with --against")
    _check_folder(folder)
    listed = read_known_failures(known_path) if known_path else {}
    suite_names = _suites_of_profile(suite_names) if profile else suite_names
    with open_backends([spec, against], timeout=timeout) as opened:
        backend, oracle = (require(name, opened[name]) for name in (spec, against))
        suites = _suites(backend.info, oracle.info, suite_names)
        chosen = _dialect(backend.info, oracle.info, asked, layers)
        if layers and "Accuracy" not in layers:
            suites = [suite for suite in suites if suite is not Suite.ACCURACY]
        if not suites:
            raise InputError(f"the accuracy suite has no {layers[0]} layer")
        if profile:
            _require_deployed(layers, chosen)
        search = partial(
            fuzz,
            dialect=chosen,
            seed=seed,
            budget=Budget(seconds, examples),
            layers=layers,
            deploy=bool(profile),
            known=KnownCauses.of(listed, backend.info, chosen.name) if listed else None,
        )
        records, interrupted = _fuzz(search, backend, oracle, suites, seconds, folder)

    document = {
        "format": 1,
        "backend": backend.info.name,
        "against": oracle.info.name,
        "dialect": chosen.name,
        "seed": seed,
        "suites": records,
    }
    rerun = ["caffe-conformance", "run", "--backend", spec, "--dialect", chosen.name, "--cases"]
    export = ["caffe-conformance", "cases", "export", "-o", EXPORT_FOLDER, "--cases"]
    commands = (shlex.join([*words, str(folder)]) for words in (rerun, export))
    lines = map(printable, terminal_lines(document, *commands))
    emit(json.dumps(document, indent=2) if format_name == "json" else "\n".join(lines))
    if interrupted:
        raise KeyboardInterrupt
    if any(record["findings"] for record in records):
        sys.exit(Status.FINDINGS)
    if idle := [record["suite"] for record in records if not record["compared"]]:
        raise InputError(f"no input of the {idle[0]} suite could be compared")


def _check_folder(folder: Path) -> None:
    """Before the search, whose findings would be lost after it."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK | os.X_OK):
        raise InputError("cannot write to this folder", path=folder)


def _suites_of_profile(names: Sequence[str]) -> tuple[str, ...]:
    if others := [name for name in names if name != Suite.LAYERS]:
        raise InputError(f"the deploy profile has no input of the {others[0]} suite")
    return (Suite.LAYERS.value,)


def _require_deployed(layers: Sequence[str], dialect: Dialect) -> None:
    from caffe_conformance.probes.fuzz.nets.generate import deploy_types

    if others := [name for name in layers if name not in deploy_types(dialect)]:
        raise InputError(f"the deploy profile has no {others[0]} layer")


def _suites(backend: BackendInfo, oracle: BackendInfo, names: Sequence[str]) -> list[Suite]:
    shared = [suite for suite in Suite if suite in backend.suites and suite in oracle.suites]
    for suite in map(Suite, names):
        for info in (backend, oracle):
            if suite not in info.suites:
                raise InputError(f"`{info.name}` has no `{suite.method}` method")
    if not shared:
        raise InputError(f"`{backend.name}` and `{oracle.name}` implement no suite in common")
    return [suite for suite in shared if suite in names or not names]


def _dialect(
    backend: BackendInfo, oracle: BackendInfo, asked: Dialect | None, layers: Sequence[str]
) -> Dialect:
    from caffe_conformance.probes.fuzz.nets.generate import generated_types

    wanted = [asked] if asked else list(map(dialect_named, backend.dialects or [DEFAULT_DIALECT]))
    shared = [dialect for dialect in wanted if _answers_as(oracle, dialect)]
    if not shared:
        message = f"`{oracle.name}` does not claim {' or '.join(one.name for one in wanted)}"
        raise InputError(message, hint=f"give --dialect {oracle.dialects[0]}")
    for dialect in shared:
        if set(layers) <= set(generated_types(dialect)):
            return dialect
    absent = next(name for name in layers if name not in generated_types(shared[0]))
    known = [*DIALECTS.values(), *(shared[0].base.extended(one) for one in EXTENSIONS.values())]
    if homes := [dialect.name for dialect in known if absent in generated_types(dialect)]:
        hint = f"give --dialect {' or '.join(homes)}"
        raise InputError(f"{shared[0].name} has no {absent} layer", hint=hint)
    names = sorted({name for dialect in known for name in generated_types(dialect)})
    raise InputError(f"no layer of type `{absent}` can be generated", hint=suggest(absent, names))


def _answers_as(info: BackendInfo, dialect: Dialect) -> bool:
    """Whether the backend claims the base dialect and each extension, together or apart.

    A backend that claims no dialect answers in its own way, whichever dialect is named.
    """
    claimed = {part for name in info.dialects for part in name.split("+")}
    return not claimed or claimed >= {dialect.base_name, *(one.name for one in dialect.extensions)}


def _fuzz(
    search: Callable[..., "Campaign"],
    backend: Session,
    oracle: Session,
    suites: Sequence[Suite],
    seconds: float,
    folder: Path,
) -> tuple[list[dict[str, Any]], bool]:
    """A record of each suite's search, and whether Ctrl-C ended it."""
    from caffe_conformance.probes.fuzz.saving import cause_of, save

    records = []
    for suite in suites:
        with step(f"fuzzing {suite}", math.ceil(seconds), "seconds") as advance:
            campaign = search(backend, oracle, suite, tick=advance)
        findings = [
            {
                "kind": finding.disagreement.kind,
                "cause": cause_of(finding),
                "detail": finding.disagreement.detail,
                "shrunk": finding.shrunk,
                "path": str(save(finding, backend.info, oracle.info, folder)),
            }
            for finding in campaign.findings
        ]
        records.append(
            {
                "suite": suite,
                "compared": campaign.compared,
                "known": campaign.known,
                "unsupported": campaign.unsupported,
                "without_expectation": campaign.without_expectation,
                "seconds": round(campaign.seconds, 1),
                "findings": findings,
            }
        )
        if campaign.interrupted:
            return records, True
    return records, False
