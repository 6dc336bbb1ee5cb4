"""The cases as the page's script reads them, already worded, so that the script only lays out."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec
from markupsafe import Markup

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import Fault, Runtime
from caffe_conformance.files.escape import printable_lines
from caffe_conformance.harness.document.by_layer import cases_by_row, named_settings
from caffe_conformance.harness.document.model import Document
from caffe_conformance.harness.document.tally import Column, Entry
from caffe_conformance.harness.render import wording
from caffe_conformance.harness.render.by_layer import type_name
from caffe_conformance.harness.render.outcomes import TERMS, term_of
from caffe_conformance.harness.results import Outcome


def embedded_cases(
    document: Document, columns: Sequence[Column], runtimes: Sequence[Runtime]
) -> Markup:
    """JSON for a script element, a case a line. A pass is just its column's number."""
    faults = {(r.name, case): fault for r in runtimes for fault in r.faults for case in fault.cases}
    layers = _settings_by_case(document, runtimes)
    passes: defaultdict[str, list[int]] = defaultdict(list)
    others: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for number, column in enumerate(columns):
        for entry in column.entries:
            if entry.result.outcome is Outcome.PASS:
                passes[entry.case.id].append(number)
            else:
                fault = faults.get((column.backend.name, entry.case.id)) if entry.support else None
                result = _result(document, column, entry, fault)
                others[entry.case.id].append(result | {"column": number})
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
            "layers": layers[case.id],
            "passes": passes[case.id],
            "others": others[case.id],
        }
        for case in document.cases
    ]
    settings = sorted({name for own in layers.values() for names in own.values() for name in names})
    lists: dict[str, Sequence[object]] = {
        "columns": heads,
        "terms": TERMS,
        "settings": [(name, traits.describe_setting(name).replace("`", "")) for name in settings],
        "clauses": document.clauses,
        "cases": cases,
    }
    members = (
        f'"{key}":[\n' + ",\n".join(map(_json, items)) + "\n]" for key, items in lists.items()
    )
    # With no `<`, nothing in the data can end the element or open a comment in it.
    return Markup("{" + ",".join(members).replace("<", "\\u003c") + "}")


def _settings_by_case(
    document: Document, runtimes: Sequence[Runtime]
) -> dict[str, dict[str, list[str]]]:
    """The rows of the table by layer that each case belongs to, so that a row finds its cases."""
    layers: dict[str, dict[str, list[str]]] = {
        case.id: {printable_lines(kind): [] for kind in case.layer_types} for case in document.cases
    }
    for (kind, setting), cases in cases_by_row(document, runtimes).items():
        for case in cases:
            names = layers[case].setdefault(printable_lines(type_name(kind)), [])
            names += [setting] if setting else []
    return layers


def _cause(fault: Fault) -> dict[str, Any]:
    return {
        "layer": type_name(fault.type),
        "settings": list(named_settings(fault)),
        "when": traits.describe(fault.when),
    }


def _result(
    document: Document, column: Column, entry: Entry, fault: Fault | None
) -> dict[str, Any]:
    result, effect = entry.result, entry.effect
    fields = {
        "outcome": result.outcome,
        "word": term_of(entry).word,
        "cause": fault and _cause(fault),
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
        "files": effect and wording.export_command(document, column, result.case),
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
