"""`report`: renders saved runs, compares two, and prints the document's schema."""

from pathlib import Path
from typing import Any

import click

from caffe_conformance.cli.options import PATH, details_option, format_option, output_option
from caffe_conformance.cli.output import Status, emit, use_colour
from caffe_conformance.files.output_kinds import REPORT
from caffe_conformance.files.overwriting import reserve_output
from caffe_conformance.harness.document.build import with_uses
from caffe_conformance.harness.document.combine import filter_document, merge_documents
from caffe_conformance.harness.document.storage import read_document, schema_text
from caffe_conformance.harness.render.diff import DIFF_FORMATS, diff_documents, render_diff
from caffe_conformance.harness.render.formats import FORMATS, render


@click.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@format_option(DIFF_FORMATS)
@output_option
def diff(old: Path, new: Path, format_name: str, output: Path | None) -> None:
    """List the results that changed between two saved runs.

    Results are joined on case id, for each backend and dialect. Exit status 1 means a regression:
    an unchanged case that passed and no longer does, or that was unsupported and now fails.
    """
    difference = diff_documents(read_document(old), read_document(new))
    reserve_output(output, REPORT, (old, new))
    emit(render_diff(difference, format_name), output)
    if difference.regressed:
        raise click.exceptions.Exit(Status.FINDINGS)


@click.command()
@output_option
def schema(output: Path | None) -> None:
    """Print the JSON Schema of a saved run."""
    emit(schema_text(), output)


class _WithSubcommands(click.Command):
    """Takes files, unless its first argument names a subcommand. A click group cannot do both."""

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        if args and (subcommand := {"diff": diff, "schema": schema}.get(args[0])):
            return subcommand.make_context(f"{info_name} {args[0]}", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


@click.command("report", short_help="Render saved runs, or compare two.", cls=_WithSubcommands)
@click.argument("documents", nargs=-1, required=True, type=PATH, metavar="RUN.json...")
@format_option(FORMATS)
@details_option
@click.option("--backend", "backends", multiple=True, metavar="NAME", help="Keep only these.")
@click.option("--dialect", "dialects", multiple=True, metavar="NAME", help="Keep only these.")
@output_option
def command(
    documents: tuple[Path, ...],
    format_name: str,
    details: bool,
    backends: tuple[str, ...],
    dialects: tuple[str, ...],
    output: Path | None,
) -> None:
    """Render saved runs as a matrix, a page or a badge, or compare two.

    `run --format json` saves a run. Several are shown side by side. The exit status is 0 whatever
    the results are.

    \b
    Also, each with its own --help:
      report diff OLD NEW   List what changed; exit status 1 on a regression.
      report schema         Print the JSON Schema of a saved run.
    """
    document = filter_document(
        merge_documents([with_uses(read_document(path)) for path in documents]), backends, dialects
    )
    reserve_output(output, REPORT, documents)
    emit(render(document, format_name, colour=use_colour(output), details=details), output)
