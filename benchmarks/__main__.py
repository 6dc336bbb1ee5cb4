"""`make bench`: speed and memory beside their limits and their peers, as Markdown."""

import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import click

from benchmarks.tables import print_targets
from benchmarks.timing import Disagreement, Settings, hardware
from caffe_conformance.cli.output import Status, emit, print_error
from caffe_conformance.spec.contract import Unavailable
from caffe_conformance.spec.errors import InputError

# The module of each section, which defines `measure`. `accuracy` goes last, because it imports
# libraries whose thread pools keep running.
SECTIONS = {
    "forward": "forward",
    "detector": "detector",
    "test": "testnet",
    "pictures": "picture_sets",
    "check": "checker",
    "compare": "compare",
    "export": "export",
    "proof": "proof",
    "prediction": "prediction",
    "accuracy": "accuracy",
}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option(
    "--net",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A prototxt for `check` and real Caffe to load.  [default: Inception-ResNet-v2]",
)
@click.option(
    "--recordings",
    envvar="CAFFE_CONFORMANCE_RECORDINGS",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of wider recordings, which holds the public models.",
)
@click.option(
    "--seconds",
    default=3.0,
    show_default=True,
    type=click.FloatRange(0, 600),
    help="How long to repeat each group of calls for.",
)
def command(
    sections: Sequence[str], net: Path | None, recordings: Path | None, seconds: float
) -> None:
    """Measure speed. A missed target is reported; only a wrong answer gives exit status 1."""
    emit(f"{hardware()}.\n\n")
    targets = []
    for section, module in SECTIONS.items():
        if not sections or section in sections:
            measure = import_module(f"benchmarks.{module}").measure
            targets += measure(Settings(seconds, recordings, net))
    if targets:
        print_targets(targets)


if __name__ == "__main__":
    try:
        command()
    except (Disagreement, InputError, Unavailable) as error:
        print_error(str(error))
        sys.exit(Status.FINDINGS if isinstance(error, Disagreement) else Status.NO_VERDICT)
