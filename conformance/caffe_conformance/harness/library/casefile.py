"""Reading one case file."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from caffe_conformance.harness.library.case import Case, Expectation, Tolerance
from caffe_conformance.harness.library.expectations import (
    Allowance,
    allowed_dialects,
    answers,
    expected_fingerprint,
    read_expectations,
)
from caffe_conformance.harness.library.inputs import Inputs, read_inputs, read_names
from caffe_conformance.harness.library.node import Fields, YamlNode
from caffe_conformance.harness.library.schema import (
    CASE_KEYS,
    FILE_KEYS,
    ID_PATTERN,
    INPUT_KEYS,
    REQUIRED_KEYS,
)
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.harness.library.tolerances import (
    LAYERS_TOLERANCE,
    accuracy_tolerance,
    read_tolerance,
)
from caffe_conformance.harness.library.yaml_reader import parse_yaml, versioned_fields
from caffe_conformance.spec.contract import AccuracyResult, Suite
from caffe_conformance.spec.errors import InputError

_LONGEST_ID = 200


@dataclass(frozen=True, eq=False)
class WrittenCase:
    """A case as it is written, which may still lack its expectation."""

    case: Case
    dialects: tuple[str, ...]  # the dialects that the case may apply to
    node: YamlNode


@dataclass(frozen=True, eq=False)
class CaseFile:
    entries: tuple[WrittenCase, ...]
    errors: tuple[InputError, ...]  # one for each case that cannot be read, or one for the file


def parse_case_file(text: str, path: Path) -> CaseFile:
    try:
        root = versioned_fields(parse_yaml(text, path), FILE_KEYS, ["format", "suite", "cases"])
        suite = Suite(root["suite"].choice("suite", [suite.value for suite in Suite]))
        tags = read_names(root, "tags")
        if not (nodes := root["cases"].items()):
            raise root["cases"].error("the file has no cases")
    except InputError as error:
        return CaseFile((), (error,))
    entries, errors, allowance = [], [], Allowance()
    for node in nodes:
        try:
            fields = node.fields([*CASE_KEYS, *INPUT_KEYS[suite]], REQUIRED_KEYS[suite])
            case = _case(node, fields, suite, tags, allowance)
            entries.append(WrittenCase(case, allowed_dialects(fields), node))
        except InputError as error:
            errors.append(error)
    return CaseFile(tuple(entries), tuple(errors))


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _case(
    node: YamlNode, fields: Fields, suite: Suite, file_tags: tuple[str, ...], allowance: Allowance
) -> Case:
    case_id = fields["id"].text()
    if len(case_id) > _LONGEST_ID or not re.fullmatch(ID_PATTERN, case_id, re.ASCII):
        raise fields["id"].needs(
            f"a name such as {suite}/subject/name",
            f"use up to {_LONGEST_ID} letters, digits and . _ + - /",
        )
    if not (why := " ".join(fields["why"].text().split())):
        raise fields["why"].error("`why` is empty", "say what the case is there to catch")
    clauses = [item.choice("clause", load_clauses()) for item in fields["clauses"].names()]
    if not clauses:
        raise fields["clauses"].error("the case cites no clause")
    expectations = read_expectations(suite, fields, allowance)
    blobs = [name for found in answers(expectations) if isinstance(found, dict) for name in found]
    inputs = read_inputs(suite, fields, list(dict.fromkeys(blobs)))
    tolerance = _tolerance(suite, fields.get("tolerance"), inputs, expectations)
    expected = {name: expected_fingerprint(e.expected) for name, e in expectations.items()}
    return Case(
        id=case_id,
        suite=suite,
        why=why,
        clauses=tuple(dict.fromkeys(clauses)),
        tags=tuple(dict.fromkeys((*file_tags, *read_names(fields, "tags")))),
        request=inputs.request,
        expectations=expectations,
        tolerance=tolerance,
        digest=digest_of(repr((inputs.fingerprint, expected, tolerance))),
        path=node.path,
        line=node.line,
    )


def _tolerance(
    suite: Suite, stated: YamlNode | None, inputs: Inputs, expectations: Mapping[str, Expectation]
) -> Tolerance:
    if suite is Suite.ACCURACY:
        results = [found for found in answers(expectations) if isinstance(found, AccuracyResult)]
        return accuracy_tolerance(stated, results, inputs.samples)
    if suite is Suite.LAYERS:
        return read_tolerance(stated) if stated else LAYERS_TOLERANCE
    return Tolerance()
