"""docs/reference/spec.md: the clauses of cases/spec.yaml, each with its sources."""

from pathlib import PurePosixPath

from caffe_conformance.files.escape import markdown_table
from caffe_conformance.harness.library.specification import load_clauses, load_data_clauses
from caffe_conformance.spec.clauses import Clause
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import DIALECTS

INTRODUCTION = """# Specification

What Caffe does on the CPU in float32, as clauses that [cases](../cases.md) cite. `make docs`
writes this page from [cases/spec.yaml](../../cases/spec.yaml). To see the cases that test a
clause, run `caffe-conformance cases list --clause ACC-TIES`.

A clause holds in every dialect unless it says otherwise or names an
[extension](../models.md#dialects-and-forks). Where a clause and a real Caffe disagree, Caffe is
right. *Refused* means that Caffe aborts; *unspecified* means that its answer is an accident of
the build. Cases show such answers, and never score them."""

CHAPTERS = {
    Suite.ACCURACY: "1. Accuracy",
    Suite.NETS: "2. Setting up a net",
    Suite.LAYERS: "3. The forward pass",
}
DATA_CHAPTER = """## 4. Reading data

[`test`](../accuracy.md#testing-a-net-on-its-data) follows these clauses. No backend is asked to
read data, so their cases are in [tests/testnet](../../tests/testnet/cases.yaml), beside what
the real `caffe test` printed for each. The clauses from 4.12 on are the SSD fork's, and have
[cases of their own](../../tests/testnet/detection_cases.yaml). Those on AnnotatedData are derived
from the fork's source. Those on average precision also match twenty recorded runs of its solver."""


def page() -> str:
    dialects = [
        [f"`{dialect.name}`", dialect.summary, f"{dialect.repository} `{dialect.commit}`"]
        for dialect in DIALECTS.values()
    ]
    parts = [INTRODUCTION, markdown_table(["Dialect", "What it is", "Source"], dialects)]
    for suite, title in CHAPTERS.items():
        parts.append(f"## {title}")
        parts += (_section(clause) for clause in load_clauses().values() if clause.suite is suite)
    parts += [DATA_CHAPTER, *map(_section, load_data_clauses().values())]
    return "\n\n".join(parts) + "\n"


def _section(clause: Clause) -> str:
    links = ", ".join(
        f"[{PurePosixPath(source.file).name} at {source.commit}]({source.url})"
        for source in clause.sources
    )
    heading = f"### {clause.number} {clause.title}"
    scope = f", with the extension `{clause.extension}`" if clause.extension else ""
    return f"{heading}\n\n`{clause.id}`{scope}. {clause.text}\n\nSource: {links}."
