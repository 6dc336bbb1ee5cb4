"""The README, with a table from the published report between its two markers."""

from collections import Counter

from caffe_conformance.check.against.records import Runtime, Support
from caffe_conformance.files.escape import markdown_prose, markdown_table, markdown_text
from caffe_conformance.harness.document.by_layer import runtimes_of
from caffe_conformance.harness.document.model import Document
from caffe_conformance.harness.document.storage import read_document
from caffe_conformance.harness.document.tally import Column, shown_columns
from caffe_conformance.harness.render.by_layer import split_counts
from caffe_conformance.spec.entry_points import BUILT_IN
from docs.generate.published import CHECKOUT, DOCUMENT
from docs.generate.silent_errors import silent_errors

START, END = "<!-- matrix -->\n", "\n<!-- end of matrix -->"

_HEADERS = ["Backend", "Cases", "Right", "Silently wrong", "Refused", "What it silently gets wrong"]
_MAX_CLAUSES = 3


def page() -> str:
    before, rest = (CHECKOUT / "README.md").read_text(encoding="utf-8").split(START)
    _, after = rest.split(END)
    return f"{before}{START}{table(read_document(DOCUMENT))}\n{END}{after}"


def table(document: Document) -> str:
    """A row for each backend but the built-in ones, in the first dialect that it is judged as."""
    runtimes = {runtime.name: runtime for runtime in runtimes_of(document)}
    first: dict[str, Column] = {}
    for column in shown_columns(document):
        first.setdefault(column.backend.name, column)
    rows = [
        _row(column, runtimes.get(name)) for name, column in first.items() if name not in BUILT_IN
    ]
    return markdown_table(_HEADERS, rows)


def _row(column: Column, runtime: Runtime | None) -> list[str]:
    if runtime:
        scope, counts = "inference", column.deploy
        errors = silent_errors(runtime, column)
    else:
        scope = "Accuracy layer"
        counts = Counter(entry.support for entry in column.entries if entry.support)
        wrong = (entry for entry in column.entries if entry.support is Support.WRONG)
        errors = [clause.title for clause, _ in column.grouped_by_clause(wrong)][:_MAX_CLAUSES]
    name = markdown_text(f"{column.backend.name} {column.backend.version or ''}")
    figures = map(str, split_counts(counts))
    otherwise = "Only the number of axes" if counts.get(Support.WRONG_RANK) else "Nothing"
    return [name, scope, *figures, markdown_prose("; ".join(errors)) or otherwise]
