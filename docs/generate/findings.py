"""docs/reference/findings.md: every finding of `check`, in the words that `explain` prints."""

from caffe_conformance.files.escape import markdown_prose, markdown_table
from caffe_conformance.spec.findings.codes import codes_by_family

INTRODUCTION = """# Findings

Every finding that [`check`](../check.md) can give. `caffe-conformance explain CODE` prints the same
text, and `make docs` writes this page from it. Codes and names are permanent, and `--ignore` takes
either.

An **error** means that Caffe refuses the net, its weights or its solver. A **warning** means that
they load and something is likely wrong. A **note** is shown with `--notes`."""


def page() -> str:
    parts = [INTRODUCTION]
    for title, codes in codes_by_family().items():
        rows = [
            [
                f"[{code.id}](#{code.id.lower()}-{code.name})",
                code.severity,
                markdown_prose(code.summary),
            ]
            for code in codes
        ]
        parts += [f"## {title}", markdown_table(["Code", "Severity", "Meaning"], rows)]
        for code in codes:
            parts.append(f"### {code.id} {code.name}")
            parts += map(markdown_prose, code.explanation.split("\n\n"))
    return "\n\n".join(parts) + "\n"
