import random
from pathlib import Path

import numpy as np
import pytest

from caffe_conformance.harness.library.case import Expectation, Provenance, Rejection, Values
from caffe_conformance.harness.library.casefile import parse_case_file
from caffe_conformance.harness.library.expectations import expected_fingerprint
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.write import case_file_text
from caffe_conformance.spec.contract import AccuracyRequest, LayerRow, ShapesRequest, Suite


def reloaded(request, expectations, why="A reason.", **more):
    text = case_file_text(request, expectations, case_id="a", why=why, clauses=["ACC-TIES"], **more)
    file = parse_case_file(text, Path("written.yaml"))
    assert file.errors == (), text
    return file.entries[0].case


def comparable(value):
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    if isinstance(value, dict):
        return {key: comparable(item) for key, item in value.items()}
    return [comparable(item) for item in value] if isinstance(value, list) else value


def contents(request):
    values = {name: getattr(request, name) for name in request.__dataclass_fields__}
    if "prototxt" in values:
        values["prototxt"] = values["prototxt"].rstrip("\n")
    return comparable(values)


def claims(expectations):
    return {name: (expected_fingerprint(e.expected), e.source) for name, e in expectations.items()}


@pytest.mark.parametrize("suite", Suite)
def test_bundled_cases_survive_writing(suite):
    """One case of each subject, for each set of dialects that the subject's cases apply to."""
    cases = [case for case in load_cases() if case.suite is suite and "slow" not in case.tags]
    sample = {(case.subject, *case.expectations): case for case in reversed(cases)}
    assert len(sample) > 5
    for case in sample.values():
        request = case.request(next(iter(case.expectations)))
        tolerance = None if type(request) is ShapesRequest else case.tolerance
        again = reloaded(request, case.expectations, case.why, tolerance=tolerance)
        assert claims(again.expectations) == claims(case.expectations), case.id
        assert (again.why, again.tolerance) == (case.why, case.tolerance)
        for dialect in case.expectations:
            assert contents(again.request(dialect)) == contents(case.request(dialect)), case.id


@pytest.mark.parametrize("seed", range(3))
def test_any_name_or_text_stays_text(seed):
    chance = random.Random(seed)
    pieces = [
        *"ab1 :#,[]{}'\"\\\n\r\t&*!|>%@`~-?\x00\x85\u2028é😀",
        "null",
        "no",
        "<<",
        "word " * 25,
    ]
    for _ in range(150):
        name, text = ("".join(chance.choices(pieces, k=chance.randint(0, 4))) for _ in range(2))
        rows = (LayerRow(name, text, (name,), (name,), ((1,),)),)
        expectations = {
            "caffe-1.0": Expectation(Values(rows), Provenance.RECORDED),
            "ssd": Expectation(Rejection(f"x{text}x"), Provenance.DERIVED),
        }
        again = reloaded(ShapesRequest(prototxt=text + "\n", stages=(name,)), expectations)
        assert again.expectations["caffe-1.0"].expected.answer == rows
        assert again.expectations["ssd"].expected.why == f"x{text}x"
        assert (again.request("ssd").prototxt, again.request("ssd").stages) == (
            text + "\n",
            (name,),
        )


def test_every_float32_is_written_exactly():
    bits = np.random.default_rng(0).integers(0, 2**32, 2000, dtype=np.uint32).view(np.float32)
    scores = np.append(bits[~np.isnan(bits)], np.float32([-0.0, np.inf, 2**24, 1e16]))
    refused = {"ssd": Expectation(Rejection("no good"), Provenance.DERIVED)}
    again = reloaded(AccuracyRequest(scores, np.empty((0, 2))), refused).request("ssd")
    assert (again.scores.tobytes(), again.labels.shape) == (scores.tobytes(), (0, 2))
