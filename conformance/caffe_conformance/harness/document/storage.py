"""The document as a JSON file: writing it, reading it back, and its schema."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from caffe_conformance.files.access import os_errors_as_input_errors, read_text
from caffe_conformance.harness.document.model import FORMAT, Document
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB

MAX_BYTES = 256 * MIB

_HOW_TO_WRITE = "`caffe-conformance run --format json` writes one"


class _Header(msgspec.Struct):
    format: int


def render_json(document: Document) -> str:
    """One record a line, so that the diff of two reports shows the results that changed."""
    members = []
    for key, value in msgspec.structs.asdict(document).items():
        if isinstance(value, tuple) and value:
            text = "[\n" + ",\n".join(map(_compact, value)) + "\n]"
        else:
            text = _compact(value)
        members.append(f'"{key}": {text}')
    return "{\n" + ",\n".join(members) + "\n}\n"


def _compact(value: object) -> str:
    return msgspec.json.encode(value).decode()


def schema_text() -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **msgspec.json.schema(Document),
    }
    return json.dumps(schema, indent=2) + "\n"


def read_document(path: Path) -> Document:
    with os_errors_as_input_errors("read", path):
        if path.is_dir():
            raise InputError("is a folder", path=path, hint="give the report.json in it")
    text = read_text(path, MAX_BYTES)
    if not text.strip():
        raise InputError("the report is empty", path=path, hint=_HOW_TO_WRITE)
    try:
        _require_known_format(msgspec.json.decode(text, type=_Header).format, path)
        document = msgspec.json.decode(text, type=Document)
    except (msgspec.ValidationError, RecursionError) as error:
        raise InputError(f"not a report: {error}", path=path, hint=_HOW_TO_WRITE) from error
    except msgspec.DecodeError as error:
        raise _decode_error(text, error, path) from error
    if problem := next(_inconsistencies(document), None):
        raise InputError(f"the report is damaged: {problem}", path=path, hint="run it again")
    return document


def _require_known_format(number: int, path: Path) -> None:
    if number > FORMAT:
        message = f"the report has format {number}, and this release reads up to format {FORMAT}"
        raise InputError(message, path=path, hint="upgrade caffe-conformance")


def _decode_error(text: str, error: msgspec.DecodeError, path: Path) -> InputError:
    if text.lstrip().startswith("{") and "truncated" in str(error):
        return InputError(
            "the report is truncated: it stops before its end",
            path=path,
            line=text.rstrip().count("\n") + 1,
            hint="copy the whole file, or run it again",
        )
    return InputError(f"not a JSON report: {error}", path=path, hint=_HOW_TO_WRITE)


def _inconsistencies(document: Document) -> Iterator[str]:
    """Validates what the renderers rely on and the types cannot express."""
    backends = {backend.name for backend in document.backends}
    clauses = {clause.id for clause in document.clauses}
    dialects = {}
    for case in document.cases:
        if case.id in dialects:
            yield f"case `{case.id}` is listed twice"
        dialects[case.id] = {name for each in case.expect for name in each.dialects}
        yield from (
            f"clause `{name}` is not listed" for name in case.clauses if name not in clauses
        )
    seen = set()
    for result in document.results:
        if result.backend not in backends:
            yield f"backend `{result.backend}` is not listed"
        if result.dialect not in dialects.get(result.case, ()):
            yield f"case `{result.case}` is not listed for {result.dialect}"
        if (key := (result.case, result.backend, result.dialect)) in seen:
            yield f"`{result.backend}` has two results for `{result.case}`"
        seen.add(key)
    # Without this, deleting the lines that fail would earn a badge.
    counted = Counter((result.backend, result.dialect) for result in document.results)
    claimed = {
        (each.backend, each.dialect): sum(each.outcomes.values()) for each in document.totals
    }
    if counted != claimed:
        yield "it has more or fewer results than its totals say"
