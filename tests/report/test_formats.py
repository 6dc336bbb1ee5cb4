import re
import shlex
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from caffe_conformance.files.escape import markdown_block, markdown_code, markdown_text
from caffe_conformance.harness.document.tally import Tally, columns_of
from caffe_conformance.harness.render.formats import FORMATS, render, write_folder
from caffe_conformance.harness.render.verdict import verdict_of
from caffe_conformance.harness.render.wording import percentage
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.text import printable
from tests.report import samples
from tests.report.samples import (
    PLAIN,
    TIE,
    TOO_DEEP,
    UNDEFINED,
    answer,
    document_of,
    markup_document,
    no_answer,
    sample_document,
)

PASS = (PLAIN, answer(1.0))
PARTLY = "Partly: its answers match, but it refuses some inputs"
RERUN = "caffe-conformance run --backend port --dialect caffe-1.0 --case accuracy/ties/first"


def html_of(markdown):
    markdown_it = pytest.importorskip("markdown_it")
    return markdown_it.MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


@pytest.mark.parametrize("name", ["terminal", "markdown", "junit"])
def test_a_failure_shows_its_clause_both_sides_the_index_and_the_rerun(name):
    text = render(sample_document(), name).replace("\\", "")
    assert "ACC-TIES (1.6): Ties" in text
    assert "accuracy: expected 1, actual 0" in text
    assert "out, first at [1, 1, 1]: expected 17, actual 0" in text
    assert "expected: a refusal: top_k is above C" in text
    assert "killed by SIGSEGV" in text
    assert RERUN in text


def test_a_failure_is_filed_under_the_clause_that_fails_most():
    text = render(document_of(PASS, (TIE, answer(0.0))), "terminal")
    assert re.findall(r"breaks (\S+)", text) == ["ACC-TIES"]


def test_the_terminal_shows_the_matrix_and_lenet():
    text = render(sample_document(), "terminal")
    assert re.search(r"port +1\.2 +caffe-1\.0 +1/4 +0/1 +0/1 +16\.6%", text)
    assert re.search(r"conv1 +Convolution +conv1 100x20x24x24", text)
    assert "8,086,808 bytes. Right: faithful (caffe-1.0). Crashes: port (caffe-1.0)." in text
    assert "\x1b" not in text
    assert "\x1b[31m" in render(sample_document(), "terminal", colour=True)


def test_a_flood_of_failures_is_cut_short_only_in_the_terminal():
    request = TIE.request("")
    cases = [samples.make_case(f"accuracy/a/{i}", request, samples.HIT) for i in range(50)]
    document = document_of(*((case, answer(0.0)) for case in cases))
    assert render(document, "terminal").count("rerun:") == 1
    assert render(document, "terminal").count("FAIL accuracy/a/") == 50
    assert render(document, "terminal", details=True).count("rerun:") == 50
    assert render(document, "markdown").count("--case") == 50


def test_the_rerun_command_survives_a_shell():
    spec, path = "exec:./my port --name 'a b' $HOME", "my cases/it's.yaml"
    text = render(document_of((TIE, answer(0.0)), spec=spec, case_paths=(path,)), "terminal")
    words = shlex.split(re.search("rerun: (.*)", text)[1])
    assert (words[3], words[-2:]) == (spec, ["--cases", path])


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_says_when_a_run_is_partial_and_none_speaks_of_bugs(name):
    said = "partial run" if name == "badge" else "tag ties"
    partial = render(document_of(PASS, partial_because=("--tag ties",)), name)
    assert "partial" in partial
    assert said in partial
    assert said not in render(document_of(PASS), name)
    assert not re.search(r"\bbug", render(sample_document(), name), re.IGNORECASE)


def test_percentages_round_down():
    assert percentage(Tally(Counter({Outcome.PASS: 9999, Outcome.FAIL: 1}))) == "99.9%"
    assert percentage(Tally(Counter({Outcome.PASS: 29, Outcome.UNSUPPORTED: 71}))) == "29%"
    assert percentage(Tally(Counter({Outcome.PASS: 1, Outcome.UNSPECIFIED: 1}))) == "100%"


@pytest.mark.parametrize(
    ("other", "words", "outcome"),
    [
        ((TIE, answer(1.0)), "Yes", None),
        ((UNDEFINED, no_answer("crash")), "Yes", None),
        ((TOO_DEEP, answer(1.0)), "Yes, on valid input", "accepts bad input"),
        ((TOO_DEEP, no_answer("error")), "Yes, on valid input", "breaks on bad input"),
        ((TIE, no_answer("unsupported")), PARTLY, "refused"),
        ((TIE, no_answer("rejected")), PARTLY, "refused"),
        ((TIE, no_answer("timeout")), PARTLY, "crashes"),
        ((TIE, answer(0.0)), "No, answers change", "silently wrong"),
    ],
)
def test_the_verdict_tells_changed_answers_from_refusals_and_from_leniency(other, words, outcome):
    verdict = verdict_of(columns_of(document_of(PASS, other))[0])
    assert (verdict.answer, verdict.scope) == (words, "the Accuracy layer only")
    assert [change.term.word for change in verdict.changes] == ([outcome] if outcome else [])


def test_a_partial_run_never_earns_a_yes():
    column = columns_of(document_of(PASS, partial_because=("--case x",)))[0]
    assert verdict_of(column).answer == "So far"


@pytest.mark.parametrize(
    ("pairs", "fields", "message"),
    [
        ([PASS, (UNDEFINED, answer(0.0))], {}, "conformant"),
        ([PASS, (TIE, answer(0.0))], {}, "50% of 2"),
        ([PASS, (TIE, no_answer("unsupported"))], {}, "50% of 2"),
        ([PASS], {"partial_because": ("--tag x",)}, "partial run, 1/1"),
        ([PASS], {"given_up": ("it would not restart",)}, "partial run, 1/1"),
        ([(UNDEFINED, answer(0.0))], {}, "nothing scored"),
    ],
)
def test_the_badge_is_conformant_only_for_a_full_clean_run(pairs, fields, message):
    badge = ElementTree.fromstring(render(document_of(*pairs, **fields), "badge"))
    assert badge.get("aria-label") == f"caffe-1.0 (accuracy): {message}"


def test_junit_counts_each_outcome():
    root = ElementTree.fromstring(render(sample_document(), "junit"))
    keys = ("tests", "failures", "errors", "skipped")
    assert [root.get(key) for key in keys] == ["14", "3", "1", None]
    assert [[int(each.get(key)) for key in keys] for each in root] == [[7, 0, 0, 1], [7, 3, 1, 2]]


def test_junit_skips_known_failures_fails_stale_ones_and_keeps_markup_as_text():
    root = ElementTree.fromstring(render(markup_document(), "junit").encode())
    assert (root.get("failures"), root.get("errors"), root[0].get("skipped")) == ("1", "1", "1")
    assert root.find(".//system-err").text == printable(samples.MARKUP)


def test_the_terminal_keeps_control_codes_as_text():
    text = render(markup_document(), "terminal", colour=True)
    assert "\\x1b[31m ]]>" in text
    assert "\x1b[31m ]]>" not in text


def test_markdown_keeps_markup_as_text():
    html = html_of(render(markup_document(), "markdown"))
    assert not {"img", "script", "a", "em"} & set(re.findall(r"</?(\w+)", html))
    assert "&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt; [a](b) *c* `d` | " in html


@pytest.mark.parametrize(
    "text",
    ["a|b", "a\\|b", "`a``", "_a_ __b__ c_d", "1. x", "- x", "---", "# x", "~~a~~", "&lt;", "a\\"],
)
def test_escaped_text_reads_back_as_it_was(text):
    def shown(markdown):
        return "".join(ElementTree.fromstring(html_of(markdown)).itertext()).strip()

    assert shown(markdown_text(text)) == shown(markdown_code(text)) == text
    assert shown(f"| {markdown_text(text)} |\n| - |") == text
    assert shown(markdown_block(f"```\n{text}")) == f"```\n{text}"


def test_a_folder_gets_every_file_format(tmp_path):
    write_folder(sample_document(), tmp_path / "new folder")
    names = sorted(path.name for path in (tmp_path / "new folder").iterdir())
    assert names == ["badge.svg", "junit.xml", "report.html", "report.json", "report.md"]


def test_refusals_that_share_a_reason_are_explained_in_the_backends_words():
    refusal = no_answer("rejected", "Needs three classes. See the manual.")
    pairs = [(PLAIN, refusal), (TIE, refusal), (samples.WIDE, no_answer("rejected", "other"))]
    (change,) = verdict_of(columns_of(document_of(*pairs))[0]).changes
    assert change.sentence.endswith('in 3 cases: mostly "Needs three classes".')


def test_the_terminal_attributes_only_answers_to_a_clause_and_shows_each_kind_of_error():
    cases = [replace(TIE, id=f"accuracy/ties/{number}") for number in range(30)]
    messages = ["KeyError"] * 29 + ["IndexError"]
    errors = [(case, no_answer("error", text)) for case, text in zip(cases, messages, strict=True)]
    document = document_of(*errors, (PLAIN, answer(0.0)))
    printed = render(document, "terminal", details=True)
    assert re.findall(r"^port as caffe-1.0 (breaks \S+|gives.*)", printed, re.MULTILINE) == [
        "breaks ACC-TOPK",
        "gives an error, in 30 cases",
    ]
    assert "IndexError" in render(document, "terminal").partition("What else fails")[2][:300]
