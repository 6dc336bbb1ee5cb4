"""`cases export`: cases as plain files, for a debugger or another project's tests."""

from dataclasses import replace
from pathlib import Path

import click

from caffe_conformance.cli.options import FOLDER, NAME
from caffe_conformance.cli.output import emit, print_notice
from caffe_conformance.cli.selection import selection_options
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.select import Selection, select
from caffe_conformance.harness.library.yaml_reader import SUFFIXES
from caffe_conformance.probes.case_export.contents import README
from caffe_conformance.probes.case_export.folder import (
    folders_for,
    require_replaceable_case,
    write_case,
)
from caffe_conformance.probes.case_export.standalone import dialect_for, standalone
from caffe_conformance.spec.dialects import dialect_named
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import counted, listed, printable


@click.command("export", short_help="Write cases as files that need nothing of this package.")
@click.argument("names", nargs=-1, type=NAME, metavar="[ID]...")
@selection_options
@click.option(
    "--dialect",
    type=NAME,
    metavar="NAME",
    help="Expect what this Caffe does.  [default: caffe-1.0, or else the case's first dialect]",
)
@click.option("--input-layers", is_flag=True, help="Write Input layers in place of `input` fields.")
@click.option(
    "-o", "--output", type=FOLDER, required=True, help="Each case goes in a folder below this one."
)
def command(
    *,
    names: tuple[str, ...],
    case_paths: tuple[Path, ...],
    selection: Selection,
    dialect: str | None,
    input_layers: bool,
    output: Path,
) -> None:
    """Write cases as a prototxt, a caffemodel and arrays, which need nothing of this package.

    ID is a case's id, a prefix, a glob, or a case file such as a finding of `fuzz`. With no ID and
    no filter, every case is written.
    """
    files = [Path(name) for name in names if name.lower().endswith(SUFFIXES)]
    ids = [name for name in names if not name.lower().endswith(SUFFIXES)]
    selection = replace(selection, ids=(*ids, *selection.ids))
    cases = select(load_cases((*files, *case_paths)), selection)
    asked = dialect and dialect_named(dialect).name
    chosen = {case: name for case in cases if (name := dialect_for(case, asked))}
    if not chosen:
        theirs = list(dict.fromkeys(name for case in cases for name in case.expectations))
        hint = f"they apply to {listed(theirs)}" if theirs else "record them with `cases record`"
        raise InputError(f"no selected case has an expectation for {asked or 'Caffe'}", hint=hint)
    if left_out := len(cases) - len(chosen):
        why = f"with no expectation for {asked or 'Caffe'}"
        print_notice(f"note: left out {counted(left_out, 'case')} {why}")
    folders = folders_for(chosen, output)
    for folder in folders.values():
        require_replaceable_case(folder)
    for case, name in chosen.items():
        write_case(standalone(case, name, input_layers=input_layers), folders[case])
    if len(chosen) > 1:
        emit(printable(f"Wrote {len(chosen):,} cases, each in a folder below {output}."))
        return
    (folder,) = folders.values()
    emit(f"{(folder / README).read_text('utf-8')}\n{printable(f'Wrote {folder}.')}")
