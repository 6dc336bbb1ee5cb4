"""The cases as the page's script reads them, already worded, so that the script only lays out."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec
from markupsafe import Markup

from caffe_conformance.check.against.traits import setting_of
from caffe_conformance.files.escape import printable_lines
from caffe_conformance.harness.document.model import CaseRecord, Document
from caffe_conformance.harness.document.tally import Column, Effect, Entry
from caffe_conformance.harness.render import wording
from caffe_conformance.harness.render.verdict import EFFECT_PHRASES
from caffe_conformance.harness.results import Outcome

# The three things that a reader tells apart. Each is a filter, a heading and a colour.
KINDS = {
    Effect.CHANGES: "changed",
    Effect.BREAKS: "missing",
    Effect.REFUSES: "missing",
    Effect.OMITS: "missing",
    Effect.GAP: "missing",
    Effect.ACCEPTS: "lenient",
    Effect.BREAKS_ON_INVALID: "lenient",
}


def embedded_cases(document: Document, columns: Sequence[Column]) -> Markup:
    """JSON for a script element, a case a line. A pass is just its column's number."""
    passes: defaultdict[str, list[int]] = defaultdict(list)
    others: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for number, column in enumerate(columns):
        for entry in column.entries:
            if entry.result.outcome is Outcome.PASS:
                passes[entry.case.id].append(number)
            else:
                others[entry.case.id].append(_result(document, column, entry) | {"column": number})
    heads = [{"backend": column.backend.name, "dialect": column.dialect} for column in columns]
    cases = [
        {
            "id": case.id,
            "subject": case.subject,
            "why": case.why,
            "clauses": case.clauses,
            "tags": case.tags,
            "expect": case.expect,
            "input": case.input,
            "deploy": case.deploy,
            "layers": _settings_by_type(case),
            "passes": passes[case.id],
            "others": others[case.id],
        }
        for case in document.cases
    ]
    lists = {"columns": heads, "clauses": document.clauses, "cases": cases}
    members = (
        f'"{key}":[\n' + ",\n".join(map(_json, items)) + "\n]" for key, items in lists.items()
    )
    # With no `<`, nothing in the data can end the element or open a comment in it.
    return Markup("{" + ",".join(members).replace("<", "\\u003c") + "}")


def _settings_by_type(case: CaseRecord) -> dict[str, list[str]]:
    settings: dict[str, set[str]] = {kind: set() for kind in case.layer_types}
    for use in case.uses:
        settings.setdefault(use.type, set()).update(map(setting_of, use.traits))
    return {printable_lines(kind): sorted(names) for kind, names in settings.items()}


def _result(document: Document, column: Column, entry: Entry) -> dict[str, Any]:
    result, effect = entry.result, entry.effect
    fields = {
        "outcome": result.outcome,
        "kind": KINDS[effect] if effect else "unspecified",
        "effect": EFFECT_PHRASES[effect] if effect else "Not scored: Caffe leaves this undefined",
        "actual": wording.actual_text(entry),
        "dialect": result.dialect != column.dialect and result.dialect,
        "failed": entry.failed,
        "differences": [
            msgspec.to_builtins(each) | ({"missing": True} if entry.is_missing_blob(each) else {})
            for each in result.differences
        ],
        "stderr": result.stderr_tail,
        "known": result.known_failure,
        "rerun": effect and wording.rerun_command(document, column, result.case),
    }
    return {key: value for key, value in fields.items() if value}


def _json(record: object) -> str:
    return msgspec.json.encode(_escape_controls(msgspec.to_builtins(record))).decode()


def _escape_controls(value: Any) -> Any:
    if isinstance(value, str):
        return value if value.isprintable() else printable_lines(value)
    if isinstance(value, dict):
        return {key: _escape_controls(item) for key, item in value.items()}
    return [_escape_controls(item) for item in value] if isinstance(value, list | tuple) else value
