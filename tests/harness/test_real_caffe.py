"""Our expectations stay Caffe's: real Caffe 1.0 passes every scored caffe-1.0 case.

The slow cases are left to .ci/run.
"""

import pytest

from caffe_conformance.harness import runner
from caffe_conformance.harness.backends.session import open_backend
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.select import Selection, select


@pytest.mark.slow
def test_real_caffe_passes_every_scored_case(caffe_python):
    cases = [case for case in select(load_cases(), Selection()) if "caffe-1.0" in case.expectations]
    with open_backend("caffe") as caffe:
        assert caffe.info.dialects == ("caffe-1.0",)
        results = runner.run([caffe], cases).results
    assert len(results) == len(cases)
    assert [
        (result.case.id, result.outcome, result.message, result.mismatches)
        for result in results
        if result.outcome not in ("pass", "unspecified")
    ] == []
