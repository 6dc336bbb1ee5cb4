"""The options that choose cases, for every command that takes some."""

from functools import wraps
from typing import Any

import click

from caffe_conformance.cli.options import PATH, Command, stacked
from caffe_conformance.harness.library.select import PROFILES, Selection
from caffe_conformance.spec.contract import Suite

_options = stacked(
    click.option(
        "--cases",
        "case_paths",
        multiple=True,
        type=PATH,
        help="A case file or a folder of them, in place of the bundled library. Repeats.",
    ),
    click.option(
        "--case",
        "ids",
        multiple=True,
        metavar="ID",
        help="A case's id, a prefix such as accuracy/ties, or a glob. Repeats.",
    ),
    click.option(
        "--tag", "tags", multiple=True, metavar="TAG", help="Cases with this tag. Repeats."
    ),
    click.option(
        "--suite",
        "suites",
        multiple=True,
        type=click.Choice([suite.value for suite in Suite]),
        help="Cases of this suite. Repeats.",
    ),
    click.option(
        "--layer",
        "layer_types",
        multiple=True,
        metavar="TYPE",
        help="Cases whose net has a layer of this type, such as LRN. Repeats.",
    ),
    click.option(
        "--profile",
        type=click.Choice(list(PROFILES)),
        help="deploy: only what an inference runtime should do.",
    ),
    click.option(
        "--exclude",
        "excluded",
        multiple=True,
        metavar="ID",
        help="Leave out an id, a prefix, a glob or a tag. Repeats.",
    ),
    click.option("--slow", is_flag=True, help="Include the cases tagged slow."),
)


def selection_options(command: Command) -> Command:
    """Passes the command `case_paths: tuple[Path, ...]` and `selection: Selection`."""

    @wraps(command)
    def with_selection(
        *arguments: Any,
        ids: tuple[str, ...],
        tags: tuple[str, ...],
        suites: tuple[str, ...],
        slow: bool,
        layer_types: tuple[str, ...],
        profile: str | None,
        excluded: tuple[str, ...],
        **options: Any,
    ) -> None:
        selection = Selection(
            ids, tags, tuple(map(Suite, suites)), slow, layer_types, profile, excluded
        )
        command(*arguments, selection=selection, **options)

    return _options(with_selection)
