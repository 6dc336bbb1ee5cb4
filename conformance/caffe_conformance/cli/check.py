"""`check`: what Caffe would do with a net, a caffemodel or a solver."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from caffe_conformance.api.settings import NetSettings
from caffe_conformance.check import Check
from caffe_conformance.check.auto import RivalsFit, choose_dialect
from caffe_conformance.check.batch import check_files
from caffe_conformance.check.render import FORMATS, closest, render_checks
from caffe_conformance.check.render.terminal import overall, verdict_line
from caffe_conformance.cli.net_options import DIALECT_HELP, net_options
from caffe_conformance.cli.options import FILE, PATH, format_option, output_option
from caffe_conformance.cli.output import Status, emit, print_notice, use_colour
from caffe_conformance.files.output_kinds import REPORT
from caffe_conformance.files.overwriting import note_inputs, reserve_output
from caffe_conformance.net.layers.registry import load_dialect
from caffe_conformance.spec.dialects import AUTO, DEFAULT_DIALECT, DIALECTS
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes import codes_selected
from caffe_conformance.spec.findings.codes.unknown import DATA_SHAPE_NEEDED
from caffe_conformance.spec.findings.finding import Family, Severity, errors_in
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.options import NetOptions

_ALL = "all"
_DEFAULT = click.core.ParameterSource.DEFAULT


@click.command("check", short_help="Say what Caffe would do with a net, and why.")
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--weights", type=FILE, help="A caffemodel to load into the net.")
@click.option(
    "--dialect",
    default=DEFAULT_DIALECT,
    show_default=True,
    metavar="NAME",
    help=f"{DIALECT_HELP}; or {_ALL}, to learn which base dialects load the file.",
)
@net_options
@click.option(
    "--test-samples",
    multiple=True,
    type=click.IntRange(1, INT_MAX),
    metavar="N",
    help="The size of a solver's test set; once, or once for each test net.",
)
@click.option(
    "--against",
    metavar="RUN.json|NAME",
    help="Also say which layers a runtime gets wrong or refuses, from a saved run or the "
    "published report. The dialect is then auto by default.",
)
@click.option("--notes", is_flag=True, help="Also show notes, such as hazards for a port.")
@click.option(
    "--ignore",
    multiple=True,
    metavar="CODES",
    help="Findings to leave out, by code, name or first letters, with commas between.",
)
@format_option(FORMATS)
@output_option
def command(
    files: tuple[Path, ...],
    weights: Path | None,
    dialect: str,
    test_samples: tuple[int, ...],
    against: str | None,
    notes: bool,
    ignore: tuple[str, ...],
    format_name: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Show every shape that Caffe would give a net, or why it would refuse the net.

    Each of FILES is a prototxt, a solver, a caffemodel or a folder of models. Nothing is run. A
    data source that is present gives the shape of its samples. The exit status is 1 if there is
    an error or a warning, and otherwise 2 if a missing shape leaves part of a net unchecked.

    \b
    caffe-conformance check deploy.prototxt --weights net.caffemodel
    caffe-conformance check train_val.prototxt --data-shape data=3,256,256
    caffe-conformance check models/ --dialect auto
    caffe-conformance check solver.prototxt --test-samples 10000
    """
    options, layer_files = NetSettings(**settings).state, settings["layers"]
    has_folder = any(path.is_dir() for path in files)
    if format_name == "html" and (has_folder or len(files) > 1):
        raise InputError("--format html draws one file", hint="check each file on its own")
    ignored = codes_selected(ignore)
    predicted = _predictor(against, skips_others=has_folder)
    source_of = click.get_current_context().get_parameter_source
    if against and source_of("dialect") is _DEFAULT:
        dialect = AUTO

    def variants(net: Path, stored: Path | None, phase: str | None) -> list[NetOptions]:
        state = replace(options, phase=phase or options.phase)
        if dialect == _ALL:
            return [replace(state, dialect=load_dialect(name, layer_files)) for name in DIALECTS]
        try:
            choice = choose_dialect(dialect, net, stored, state, layer_files)
        except RivalsFit as rivals:
            if not has_folder:
                raise
            print_notice(f"note: {rivals}")  # one undecided model does not stop the others
            return [replace(state, dialect=rival) for rival in rivals.dialects]
        if choice.reason and not has_folder:
            print_notice(f"note: {choice.reason}")
        return [replace(state, dialect=choice.dialect)]

    reserve_output(output, REPORT, [*files, weights, Path(against) if against else None])
    complete = check_files(
        files, variants, weights, test_samples, finds_phase=source_of("phase") is _DEFAULT
    )
    nets = [net for checks in complete for net in (*checks, *(checks[0].nets or ()))]
    note_inputs(path for net in nets for path in (net.path, net.weights))
    checked = [[predicted(check).ignoring(ignored) for check in checks] for checks in complete]
    colour = use_colour(output)
    text = render_checks(checked, format_name, notes=notes, colour=colour, brief=has_folder)
    emit(text, output, commands=format_name == "github")
    if output:
        is_one = len(checked) == 1 and not has_folder
        print_notice(
            verdict_line(closest(checked[0]), notes, colour) if is_one else overall(checked, notes)
        )
    # Without --weights, only the check of a caffemodel has any.
    kinds = {checks[0].weights is None for checks in complete}
    if weights is None and not has_folder and kinds == {True, False}:
        print_notice("note: each file was checked alone; --weights loads a caffemodel into a net")
    best = list(map(closest, checked))
    sys.exit(_status_against(best) if against else _status(best))


def _predictor(against: str | None, *, skips_others: bool) -> Callable[[Check], Check]:
    """Adds a runtime's prediction to a check. In a folder, solvers get none."""
    if against is None:
        return lambda check: check
    from caffe_conformance.harness.saved_runs import checked_against, load_runtime

    runtime = load_runtime(against)
    return lambda check: (
        check if skips_others and check.nets is not None else checked_against(check, runtime)
    )


def _status(checks: Sequence[Check]) -> Status:
    severities = {found.code.severity for check in checks for found in check.findings}
    if severities - {Severity.NOTE}:
        return Status.FINDINGS
    return Status.NO_VERDICT if any(map(_is_undecided, checks)) else Status.CLEAN


def _is_undecided(check: Check) -> bool:
    """Part of a net or its weights went unchecked. A caffemodel alone is only described."""
    lacks_shape = any(found.code is DATA_SHAPE_NEEDED for found in check.findings)
    return lacks_shape and check.ok is None and check.weights != check.path


def _status_against(checks: Sequence[Check]) -> Status:
    """The question is then about the runtime, so the net's own warnings do not count."""
    findings = [found for check in checks for found in check.findings]
    of_runtime = {found.code.severity for found in findings if found.code.family is Family.RUNTIME}
    if errors_in(findings) or Severity.WARNING in of_runtime:
        return Status.FINDINGS
    # A file with no layers has no prediction, and a solver in a folder needs none.
    nets = (check for check in checks if check.nets is None)
    is_open = any(not check.against or check.against.ok is None for check in nets)
    return Status.NO_VERDICT if is_open else Status.CLEAN
