"""Another project runs the cases in its own pytest suite."""

import re
import subprocess
import sys

import pytest

from caffe_conformance.harness.known_failures_file import Key, KnownFailure, known_failures_text
from tests.harness.support import miniature, own_cases

SUITE = f"""
import caffe_conformance as cc
from caffe_conformance.testing import conformance_test

class Local:
    def accuracy(self, request):
        return cc.AccuracyResult(1.0)

class Shouts:
    def accuracy(self, request):
        raise ValueError("a\\n::error::forged ##[error]forged")

own = {{"cases": "cases.yaml"}}
test_class = conformance_test(Local, dialects=["caffe-1.0", "caffe-master"], **own)
test_crash = conformance_test({miniature("Aborts")!r}, **own)
test_known = conformance_test({miniature("Miscounts")!r}, known_failures="known.yaml", **own)
test_gap = conformance_test({miniature("Declines")!r}, **own)
test_glob = conformance_test(Local, known_failures="glob.yaml", **own)
test_shouts = conformance_test(Shouts, **own)
test_typo = conformance_test("referense")
"""


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    own_cases(folder)
    keys = (Key("Miscounts", "caffe-1.0", f"accuracy/own/{n}") for n in ("faulty", "after", "gone"))
    (folder / "known.yaml").write_text(
        known_failures_text(dict.fromkeys(keys, KnownFailure("our reason")))
    )
    glob = {Key("Local", "caffe-1.0", "accuracy/own/*"): KnownFailure("our reason")}
    (folder / "glob.yaml").write_text(known_failures_text(glob))
    (folder / "test_port.py").write_text(SUITE)
    command = [sys.executable, "-m", "pytest", "-v"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


@pytest.mark.parametrize(
    ("test", "verdicts"),
    [
        ("class", ["PASSED", "PASSED", "PASSED"]),
        ("crash", ["PASSED", "FAILED", "PASSED"]),
        ("known", ["PASSED", "XFAIL", "FAILED"]),
        ("gap", ["PASSED", "XFAIL", "PASSED"]),
    ],
)
def test_each_case_is_an_item_named_by_its_id(printed, test, verdicts):
    items = re.findall(rf"^\S+::test_{test}\[accuracy/own/(\w+)\] (\w+)", printed, re.MULTILINE)
    assert items == list(zip(("before", "faulty", "after"), verdicts, strict=True))


def test_a_failure_says_what_broke_and_how_to_rerun_it(printed):
    assert "crash: Aborts as caffe-1.0 gives no answer on ACC-TIES" in printed
    assert "last words" in printed
    assert "--case accuracy/own/faulty --cases cases.yaml" in printed
    assert "accuracy/own/after on Miscounts as caffe-1.0 now passes" in printed
    assert "accuracy/own/gone on Miscounts as caffe-1.0 matches no case" in printed


def test_a_backend_that_cannot_start_is_one_failure_without_a_traceback(printed):
    assert re.search(r"::test_typo FAILED", printed)
    assert "did you mean `reference`?" in printed
    assert "InputError" not in printed


def test_a_glob_is_stale_once_all_its_cases_have_passed(printed):
    assert "accuracy/own/* on Local as caffe-1.0 now passes" in printed


def test_a_backends_text_is_no_command_to_ci(printed):
    assert "forged" in printed
    assert not re.search(r"^\s*::|##\[", printed, re.MULTILINE)
