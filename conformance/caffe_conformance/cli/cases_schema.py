"""`cases schema`: the JSON Schema of a case file."""

from pathlib import Path

import click

from caffe_conformance.cli.options import output_option
from caffe_conformance.cli.output import emit
from caffe_conformance.harness.library.schema import json_schema_text


@click.command("schema")
@output_option
def command(output: Path | None) -> None:
    """Print the JSON Schema of case files, for editors."""
    emit(json_schema_text(), output)
