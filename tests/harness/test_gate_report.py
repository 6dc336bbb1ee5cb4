"""A run's log says why it fails, briefly, and leads from a failure to its values."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from caffe_conformance.harness.document.build import build_document
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.render.formats import render
from tests.harness.support import invoke, own_cases
from tests.report.samples import (
    DIALECT,
    LAYER,
    PLAIN,
    RAMP,
    RELU,
    TIE,
    answer,
    document_of,
    make_run,
    no_answer,
)

REFUSES = """
import os
import caffe_conformance as cc

class Backend:
    name = "picky"

    def accuracy(self, request):
        os.write(2, b"asked for top %%d\\n" %% request.top_k)
        if request.top_k > 1:
            raise cc.%s("only top-1")
        return cc.AccuracyResult(1.0)
"""


def run_picky(folder, refusal, *options):
    (folder / "picky.py").write_text(REFUSES % refusal)
    backend = ("--backend", f"{folder / 'picky.py'}:Backend")
    return invoke("run", *backend, *own_cases(folder), "--report-dir", folder, *options)


def test_strict_names_counts_and_fails_an_unsupported_case(tmp_path):
    done = run_picky(tmp_path, "Unsupported", "--strict")
    ending = done.output.partition("By backend")[2]
    assert (done.exit_code, "FAIL accuracy/own/faulty  [ACC-TIES]  refused" in ending) == (1, True)
    assert ending.endswith(
        "1 unexpected result (1 refused). --strict counts 1 unsupported result.\n"
    )
    junit = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert (junit.get("failures"), junit.find(".//failure").get("type")) == ("1", "unsupported")
    assert invoke("report", tmp_path / "report.json").output == done.output


def test_without_strict_an_unsupported_case_is_allowed(tmp_path):
    done = run_picky(tmp_path, "Unsupported")
    assert (done.exit_code, "FAIL" in done.output) == (0, False)
    assert "ALLOWED accuracy/own/faulty" in done.output
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures") == "0"


@pytest.mark.parametrize("refusal", ["Unsupported", "Rejected"])
def test_a_refusal_keeps_what_the_runtime_printed_for_that_case(tmp_path, refusal):
    assert "stderr: asked for top 2\n" in run_picky(tmp_path, refusal).output
    results = json.loads((tmp_path / "report.json").read_text())["results"]
    assert [each.get("stderr_tail") for each in results] == [None, "asked for top 2", None]
    for name in ("junit.xml", "report.md", "report.html"):
        assert "asked for top 2" in (tmp_path / name).read_text()


def test_known_failures_are_a_count_and_the_new_one_comes_last():
    cases = [replace(TIE, id=f"accuracy/ties/{number}") for number in range(40)]
    run = make_run({"port": [(case, answer(0.0)) for case in cases]})
    known = [replace(result, known_failure="argmax") for result in run.results[1:]]
    document = build_document(replace(run, results=(run.results[0], *known)))
    text = render(document, "terminal")
    assert set(re.findall(r"accuracy/ties/\d+", text)) == {"accuracy/ties/0"}
    assert text.index("By backend") < text.index("FAIL")
    assert text.endswith(
        "(39 known failures).\nThe run fails: 1 unexpected result (1 silently wrong).\n"
    )
    assert render(document, "terminal", details=True).count("KNOWN accuracy/ties/") == 39


def test_a_stale_entry_is_counted_last():
    text = render(document_of((PLAIN, answer(1.0)), stale_known_failures=("a",)), "terminal")
    assert text.endswith("The run fails: 1 stale known failure.\n")


def test_a_run_of_one_case_shows_its_net_and_the_values_that_differ():
    wrong = RAMP.copy()
    wrong[0, 1, 2], wrong[1, 2, 3] = -1, -2
    text = render(document_of((LAYER, answer({"out": wrong}))), "terminal")
    assert RELU in text
    assert "out differs in 2 of 24 values:" in text
    assert "[0, 1, 2]: expected 6, actual -1\n      [1, 2, 3]: expected 23, actual -2\n" in text
    assert RELU in render(document_of((LAYER, answer({"out": RAMP}))), "terminal")


def library_replies(reply_to):
    cases = (case for case in load_cases() if case.suite == "layers")
    answers = ((c, getattr(c.expectations.get(DIALECT), "expected", None)) for c in cases)
    valid = [(case, each.answer) for case, each in answers if hasattr(each, "answer")]
    return [(case, reply_to(index, blobs)) for index, (case, blobs) in enumerate(valid[::2])]


def test_a_runtime_that_fails_everywhere_fits_in_100_lines():
    def reply_to(index, blobs):
        wrong = answer({name: blob + 1 for name, blob in blobs.items()})
        return [answer(blobs), wrong, no_answer("unsupported"), no_answer("crash")][index % 4]

    document = document_of(*library_replies(reply_to), strict=True)
    text = render(document, "terminal")
    assert len(text.splitlines()) <= 100
    assert re.findall(r"^(?:By \w+|Can it|What else fails|The run fails)", text, re.MULTILINE) == [
        *("By layer", "By backend", "Can it", "What else fails", "The run fails")
    ]
    count = sum(result.outcome != "pass" for result in document.results)
    assert render(document, "terminal", details=True).count("\n  FAIL ") == count


def test_a_clean_run_ends_in_a_summary_without_layer_names():
    text = render(document_of(*library_replies(lambda _, blobs: answer(blobs))), "terminal")
    assert "Convolution" not in text
    assert text.endswith("Every backend does what Caffe does, wherever Caffe defines the result.\n")
