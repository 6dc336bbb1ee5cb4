"""`explain`: the full explanation of a finding's code."""

import textwrap

import click

from caffe_conformance.cli.output import emit
from caffe_conformance.harness.library.specification import load_clauses, load_data_clauses
from caffe_conformance.spec.clauses import Clause
from caffe_conformance.spec.findings.codes import all_codes, codes_by_family, codes_selected
from caffe_conformance.spec.findings.finding import Code

_WIDTH = 88


@click.command("explain", short_help="Explain a finding of `check`, or a clause.")
@click.argument("codes", nargs=-1)
def command(codes: tuple[str, ...]) -> None:
    """Explain findings, each given by its code (W101), its name or its first letters (W).

    With no CODES, list them all. A clause of the specification (ACC-TIES) is quoted.
    """
    spec = {**load_clauses(), **load_data_clauses()}
    clauses = [spec[code.upper()] for code in codes if code.upper() in spec]
    chosen = codes_selected(code for code in codes if code.upper() not in spec)
    if clauses or chosen:
        explanations = (_explanation(code) for code in all_codes() if code in chosen)
        emit("\n\n".join([*explanations, *map(_quotation, clauses)]))
        return
    width = max(len(code.name) for code in all_codes())
    families = (
        "\n".join(
            [title, *(f"  {c.id}  {c.severity:7}  {c.name:{width}}  {c.summary}" for c in own)]
        )
        for title, own in codes_by_family().items()
    )
    emit("\n\n".join(families))


def _quotation(clause: Clause) -> str:
    text = textwrap.fill(clause.text, _WIDTH, break_on_hyphens=False)
    return f"{clause.id} {clause.title} (clause {clause.number})\n\n{text}"


def _explanation(code: Code) -> str:
    paragraphs = [code.summary, *code.explanation.split("\n\n")]
    body = (textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in paragraphs)
    return "\n\n".join([f"{code.id} {code.name} ({code.severity})", *body])
