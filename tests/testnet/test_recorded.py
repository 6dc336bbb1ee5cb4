"""Every source and transform, against what the real `caffe test` printed."""

import json

import numpy as np
import pytest

from caffe_conformance import InputError
from caffe_conformance.harness.library.specification import load_data_clauses
from tests.testnet.detectors import DETECTION_CASES
from tests.testnet.record import CASES, ITERATIONS, RECORDED, write_net
from tests.testnet.sets import as_printed

ANSWERS = json.loads(RECORDED.read_text())


@pytest.mark.parametrize("name", CASES)
def test_we_print_what_caffe_printed(run, sets, monkeypatch, name):
    monkeypatch.chdir(sets)
    arguments = write_net(sets, name), "--weights", "empty.caffemodel", "--iterations", ITERATIONS
    if isinstance(ANSWERS[name], str):
        with pytest.raises(InputError) as error:
            run(*arguments)
        assert CASES[name]["error"] in str(error.value)
    elif "recurrent" in CASES[name]:
        recorded = np.float32(ANSWERS[name]["hidden"].split())
        np.testing.assert_allclose(run(*arguments)["outputs"]["hidden"], recorded, 1e-5, 1e-7)
    else:
        assert "error" not in CASES[name]
        assert as_printed(run(*arguments)) == ANSWERS[name]


def test_every_clause_has_a_case_and_every_case_a_clause():
    groups = CASES, *DETECTION_CASES.values()
    cited = {case["clause"] for cases in groups for case in cases.values()}
    assert cited == set(load_data_clauses())
    assert list(ANSWERS) == list(CASES)
