import json
from dataclasses import replace

import jsonschema
import numpy as np
import pytest

from caffe_conformance.harness.document.build import scrub
from caffe_conformance.harness.document.excerpts import input_excerpt
from caffe_conformance.harness.document.storage import read_document, schema_text
from caffe_conformance.harness.render.formats import FORMATS, render
from caffe_conformance.harness.results import Mismatch
from caffe_conformance.spec.contract import ShapesRequest
from caffe_conformance.spec.errors import InputError
from tests.report import samples
from tests.report.samples import document_of, no_answer, sample_document, scores


def saved(tmp_path, text):
    path = tmp_path / "run.json"
    path.write_bytes(text.encode())
    return path


def test_results_have_the_promised_keys():
    printed = json.loads(render(sample_document(), "json"))
    assert printed["format"] == 1
    assert printed["results"][0] == {
        "case": "accuracy/basic/plain",
        "backend": "faithful",
        "dialect": "caffe-1.0",
        "outcome": "pass",
    }
    port = printed["totals"][1]
    assert (port["passed"], port["scored"], port["percent"]) == (1, 6, 16.6)
    assert port["clauses"]["ACC-TIES"] == [0, 1]


@pytest.mark.parametrize("make", [sample_document, samples.markup_document])
def test_a_saved_document_fits_the_schema_and_renders_as_the_run_did(tmp_path, make):
    document = make()
    text = render(document, "json")
    jsonschema.validate(json.loads(text), json.loads(schema_text()))
    again = read_document(saved(tmp_path, text))
    assert [render(again, name) for name in FORMATS] == [render(document, name) for name in FORMATS]


def test_the_schema_refuses_an_unknown_outcome():
    printed = json.loads(render(sample_document(), "json"))
    printed["results"][0]["outcome"] = "fine"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(printed, json.loads(schema_text()))


def test_a_document_of_format_1_opens_in_every_later_release(checkout):
    """Never regenerate this file: it stands for the reports that users have kept."""
    document = read_document(checkout / "tests/report/format-1.json")
    assert "out, first at [1, 1, 1]: expected 17, actual 0" in render(document, "terminal")
    assert all(render(document, name) for name in FORMATS)


def test_a_bom_crlf_and_unknown_keys_change_nothing(tmp_path):
    text = render(sample_document(), "json").replace('"format": 1,', '"format": 1, "later": [],')
    assert (
        read_document(saved(tmp_path, "\ufeff" + text.replace("\n", "\r\n"))) == sample_document()
    )


def test_a_document_cut_anywhere_is_called_truncated(tmp_path):
    text = render(sample_document(), "json").rstrip()
    for end in [*range(1, len(text), 37), len(text) - 1]:
        with pytest.raises(InputError, match="truncated"):
            read_document(saved(tmp_path, text[:end]))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: "", "empty"),
        (lambda text: "# Caffe compatibility report", "not a JSON report"),
        (lambda text: '{"ok": true}', "not a report"),
        (lambda text: '{"x":' + "[" * 100_000, "not a report"),
        (lambda text: '{"format": 2, "results": "other"}', "format 2.*upgrade"),
        (lambda text: text.replace('"outcome":"crash"', '"outcome":"boom"'), r"results\[12\]"),
        (lambda text: text.replace('"name":"port"', '"name":"x"'), "`port` is not listed"),
        (lambda text: text.replace('"id":"ACC-TIES"', '"id":"x"'), "`ACC-TIES` is not listed"),
        (lambda text: text.replace('"id":"layers/', '"id":"x/'), "ramp` is not listed"),
        (
            lambda text: "\n".join(x for x in text.split("\n") if '"outcome":"crash"' not in x),
            "more or fewer results",
        ),
    ],
)
def test_a_bad_document_is_explained(tmp_path, edit, message):
    with pytest.raises(InputError, match=message):
        read_document(saved(tmp_path, edit(render(sample_document(), "json"))))


def test_a_rerun_differs_only_in_its_timing():
    def texts(pid, clock, folder, seconds):
        tail = (
            f"F0102 {clock}.123456 {pid} net.cpp:51] Check failed\n"
            f"    @     0x7f3a{pid}c0 google::LogMessage::Fail()\n"
            f'  File "/home/{folder} x/port.py", line 3\n'
            f"[ERROR:0@0.{pid}] cannot open /tmp/tmp{folder}/net.prototxt\n"
            f"2026-01-02 {clock}.5 worker pid={pid} wrote /tmp/tmp{folder}.bin"
        )
        document = document_of((samples.TIE, no_answer("crash", tail, tail)), seconds=seconds)
        return [render(document, name).split('"timing"')[0] for name in FORMATS]

    assert texts(4242, "10:00:01", "a1b2c3d4", 1.0) == texts(977, "23:59:59", "zz_9yy8x", 2.0)


@pytest.mark.parametrize(
    "text", ["inception_3a/1x1/bn: 1x0x3000000", "hits / count = 1/2/3", "</b> 16777216 (1 vs. 2)"]
)
def test_scrubbing_leaves_names_and_numbers(text):
    assert scrub(text) == text


def test_only_failed_and_unsupported_cases_keep_their_input_and_no_case_its_path():
    document = sample_document()
    assert [case.id for case in document.cases if case.input is None] == [
        "accuracy/basic/plain",
        "accuracy/undefined/label",
    ]
    assert "/somewhere" not in render(document, "json")


def test_a_large_input_is_cut_round_its_tie():
    table = np.tile(np.arange(1000), (500, 1))
    table[321, [7, 400]] = 5000
    excerpt = input_excerpt(scores(table, [400] * 500), ())
    assert (excerpt.positions, excerpt.classes, len(excerpt.rows)) == (500, 1000, 6)
    row = excerpt.rows[-1]
    assert (row.position, row.label_class, row.tied, len(row.classes)) == (321, 400, (7,), 12)
    assert row.scores[row.classes.index(7)] == "5000"


def test_samples_follow_the_class_axis_and_labels_are_read_as_caffe_reads_them():
    request = scores(np.arange(8).reshape(1, 2, 4), [1.9, 255, np.nan, 2], ignore_label=255)
    rows = input_excerpt(request, ()).rows
    assert rows[1].scores == ("1", "5")
    assert [(row.label, row.label_class, row.ignored) for row in rows] == [
        ("1.9", 1, False),
        ("255", None, True),
        ("nan", None, False),
        ("2", None, False),
    ]


@pytest.mark.parametrize(
    ("change", "labels"),
    [
        ({"axis": 5}, []),
        ({"scores": np.zeros((0, 3), np.float32)}, []),
        ({"labels": np.zeros(1, np.float32)}, ["0", None]),
    ],
)
def test_inputs_that_caffe_refuses_still_have_an_excerpt(change, labels):
    excerpt = input_excerpt(replace(scores([[0, 1], [1, 0]], [0, 1]), **change), ())
    assert [row.label for row in excerpt.rows] == labels


def test_a_long_net_is_cut_round_the_layer_that_differs():
    request = ShapesRequest(prototxt="\n".join(f'layer {{ name: "l{i}" }}' for i in range(500)))
    excerpt = input_excerpt(request, [Mismatch("top_shapes of l300", "[1]", "[2]", subject="l300")])
    assert (excerpt.first_line, excerpt.lines) == (297, 500)
    assert '"l300"' in excerpt.prototxt
    assert '"l400"' not in excerpt.prototxt


def test_a_difference_in_a_blob_keeps_its_neighbours():
    nearby = sample_document().results[-1].differences[0].nearby
    assert (nearby.start, nearby.first_difference) == (15, 17)
    assert (nearby.expected[:3], nearby.actual[:3]) == (("15", "16", "17"), ("15", "16", "0"))
