import json
from dataclasses import replace

import pytest

from caffe_conformance.harness.document.build import build_document
from caffe_conformance.harness.document.combine import filter_document, merge_documents
from caffe_conformance.harness.document.storage import read_document
from caffe_conformance.harness.render.diff import diff_documents, render_diff
from caffe_conformance.harness.render.formats import render
from caffe_conformance.spec.errors import InputError
from tests.report.samples import (
    PLAIN,
    TIE,
    WIDE,
    answer,
    document_of,
    make_run,
    markup_document,
    no_answer,
    sample_document,
)

REPLIES = {"pass": answer(1.0), "fail": answer(0.0)}
REPLIES |= {status: no_answer(status) for status in ("unsupported", "crash")}
PASS, FAIL = REPLIES["pass"], REPLIES["fail"]
EDITED = replace(TIE, digest="1" * 12)


def save(path, document):
    path.write_text(render(document, "json"), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ("pass", "pass", []),
        ("fail", "fail", []),
        ("pass", "fail", ["regressed"]),
        ("pass", "unsupported", ["regressed"]),
        ("unsupported", "crash", ["regressed"]),
        ("crash", "pass", ["fixed"]),
        ("fail", "crash", ["outcome-changed"]),
        ("fail", "unsupported", ["outcome-changed"]),
    ],
)
def test_outcomes_are_compared(old, new, kinds):
    diff = diff_documents(document_of((TIE, REPLIES[old])), document_of((TIE, REPLIES[new])))
    assert [change.change for change in diff.changes] == kinds
    assert diff.regressed == (kinds == ["regressed"])


def test_cases_are_joined_on_id_and_an_edited_case_is_no_regression():
    old = document_of((PLAIN, PASS), (TIE, PASS))
    diff = diff_documents(old, document_of((EDITED, FAIL), (WIDE, FAIL), partial_because=("x",)))
    assert [(change.change, change.case) for change in diff.changes] == [
        ("case-changed", TIE.id),
        ("added", WIDE.id),
        ("removed", PLAIN.id),
    ]
    assert not diff.regressed
    assert diff.notes == ("the new run is partial (x)",)
    assert render_diff(diff, "markdown").endswith("1 case changed, 1 added, 1 removed.")


def test_a_renamed_backend_is_compared_only_when_it_is_alone():
    renamed = build_document(make_run({"other": [(TIE, FAIL)]}))
    assert diff_documents(document_of((TIE, PASS)), renamed).regressed
    with pytest.raises(InputError, match="no backend and dialect in common"):
        diff_documents(sample_document(), renamed)


def test_a_diff_keeps_names_as_text():
    diff = diff_documents(document_of((TIE, PASS)), markup_document())
    assert "\x1b" not in render_diff(diff, "terminal")
    assert "<img" not in render_diff(diff, "markdown")


def test_runs_of_other_cases_join_and_runs_of_the_same_cases_stand_side_by_side(tmp_path):
    runs = [document_of((TIE, PASS)), document_of((PLAIN, PASS)), document_of((TIE, FAIL))]
    document = read_document(save(tmp_path / "all.json", merge_documents(runs)))
    scores = [(total.backend, total.passed, total.scored) for total in document.totals]
    assert scores == [("port", 2, 2), ("port (2)", 0, 1)]
    assert document.cases[0].input is not None


def test_runs_that_disagree_about_a_case_do_not_join():
    with pytest.raises(InputError, match="accuracy/ties/first` is not the same"):
        merge_documents([document_of((TIE, PASS)), document_of((EDITED, PASS))])


def test_narrowing_gives_one_backend_its_own_badge():
    assert "conformant" not in render(sample_document(), "badge")
    assert "conformant" in render(filter_document(sample_document(), ["faithful"], []), "badge")
    with pytest.raises(InputError, match="did you mean `port`"):
        filter_document(sample_document(), ["prot"], [])


def test_the_diff_command_exits_1_only_on_a_regression(cli, tmp_path):
    good = save(tmp_path / "good.json", document_of((TIE, PASS)))
    bad = save(tmp_path / "bad.json", document_of((TIE, FAIL)))
    worse = cli("report", "diff", good, bad, "--format", "json")
    assert (worse.returncode, json.loads(worse.stdout)["counts"]["regressed"]) == (1, 1)
    better = cli("report", "diff", bad, good)
    assert (better.returncode, better.stdout.splitlines()[-1]) == (0, "1 fixed.")


def test_the_report_command_renders_and_never_overwrites_what_it_reads(cli, tmp_path):
    path = save(tmp_path / "a run.json", sample_document())
    done = cli("report", "--format", "markdown", path)
    assert (done.returncode, done.stdout) == (0, render(sample_document(), "markdown"))
    done = cli("report", path, "--format", "html", "-o", path)
    assert (done.returncode, read_document(path)) == (2, sample_document())
