"""Reading one case file."""

import hashlib
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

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
    TOLERANCE_KEYS,
)
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.harness.library.yaml_reader import parse_yaml, versioned_fields
from caffe_conformance.spec.contract import AccuracyResult, Suite
from caffe_conformance.spec.errors import InputError

_LONGEST_ID = 200
# Room for float32 sums taken in another order.
LAYERS_TOLERANCE = Tolerance(absolute=1e-5, relative=1e-5)
# Room for a quotient taken in another precision.
ACCURACY_TOLERANCE = Tolerance(absolute=1e-6)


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


def read_tolerance(node: YamlNode) -> Tolerance:
    """A bare number is an absolute tolerance."""
    fields = {"absolute": node} if isinstance(node.value, str) else node.fields(TOLERANCE_KEYS)
    for bound in fields.values():
        if not 0 <= bound.number() < math.inf:
            raise bound.needs("a finite number that is not negative")
    return Tolerance(**{key: bound.number() for key, bound in fields.items()})


def accuracy_tolerance(
    node: YamlNode | None, results: Iterable[AccuracyResult], samples: int
) -> Tolerance:
    """The case's own tolerance or the default, either too tight to hide a miscounted sample."""
    widest = min((_smallest_miscount(result, samples) for result in results), default=1.0) / 2
    if node is None:
        return Tolerance(absolute=min(ACCURACY_TOLERANCE.absolute, widest))
    tolerance = read_tolerance(node)
    if tolerance.absolute + tolerance.relative > widest:
        raise node.error(
            f"this tolerance could hide one miscounted sample of {samples:,}",
            f"keep it under {widest:.1e}, or leave it out",
        )
    return tolerance


def _smallest_miscount(result: AccuracyResult, samples: int) -> float:
    """A lower bound on how far one sample can move any figure in the result.

    One miss too many moves a share `a` by a / (n + 1), and one hit too many by (1 - a) / (n + 1).
    Both are less than the 1 / n of a hit taken for a miss.
    """
    shares = np.append([] if result.per_class is None else result.per_class, result.accuracy)
    moves = np.append(shares, 1 - shares)
    return float(moves[moves > 0].min(initial=1)) / (samples + 1)
