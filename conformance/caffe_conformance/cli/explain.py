"""`explain`: the longer story behind a finding's code."""

import textwrap

import click

from caffe_conformance.cli.output import emit
from caffe_conformance.net.codes import all_codes, codes_by_family, codes_selected
from caffe_conformance.net.findings import Code

_WIDTH = 88


@click.command("explain", short_help="Explain a finding of `check`, or list them all.")
@click.argument("codes", nargs=-1)
def command(codes: tuple[str, ...]) -> None:
    """Explain findings, each given by its code (W101), its name or its first letters (W).

    With no CODES, list them all.
    """
    if chosen := codes_selected(codes):
        emit("\n\n".join(_story(code) for code in all_codes() if code in chosen))
        return
    width = max(len(code.name) for code in all_codes())
    families = (
        "\n".join(
            [title, *(f"  {c.id}  {c.severity:7}  {c.name:{width}}  {c.summary}" for c in own)]
        )
        for title, own in codes_by_family().items()
    )
    emit("\n\n".join(families))


def _story(code: Code) -> str:
    paragraphs = [code.summary, *code.explanation.split("\n\n")]
    body = (textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in paragraphs)
    return "\n\n".join([f"{code.id} {code.name} ({code.severity})", *body])
