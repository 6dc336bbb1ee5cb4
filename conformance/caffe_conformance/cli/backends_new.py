"""`backends new`: write an adapter to start from."""

import shlex
from pathlib import Path

import click

from caffe_conformance.cli.options import FOLDER
from caffe_conformance.cli.output import emit
from caffe_conformance.files.access import write_files
from caffe_conformance.files.output_kinds import NEW_FILE
from caffe_conformance.harness.backends.scaffold import ADAPTERS, CLASS, scaffold
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import printable


@click.command("new")
@click.argument("name")
@click.option("-o", "--output", type=FOLDER, help="The folder to write.  [default: NAME]")
@click.option(
    "--method",
    type=click.Choice(list(ADAPTERS)),
    default="accuracy",
    show_default=True,
    help="The method to write: forward is for a runtime or a converter.",
)
def command(name: str, method: str, output: Path | None) -> None:
    """Write an installable Python adapter called NAME.

    The adapter runs unchanged, and a comment marks where to call your own code.
    """
    project = scaffold(name, method)
    folder = output or Path(name)
    for path in (folder, *(folder / file for file in project.files)):
        if path.is_file():
            hint = "choose another name, or another folder with -o"
            raise InputError("already exists", path=path, hint=hint)
    write_files({folder / file: text for file, text in project.files.items()}, NEW_FILE)
    spec = shlex.quote(f"{folder / project.adapter}:{CLASS}")
    # pip takes a bare name for a package to download.
    local = shlex.quote(str(folder) if folder.is_absolute() else f"./{folder}")
    lines = (
        f"Wrote {' and '.join(str(folder / file) for file in project.files)}.",
        f"Run it:      caffe-conformance run --backend {spec}",
        f"Install it:  pip install --editable {local}",
    )
    emit("\n".join(map(printable, lines)))
