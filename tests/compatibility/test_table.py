"""The table by layer, on a runtime whose faults are known."""

import json
import re

import msgspec
import pytest

from caffe_conformance.check.against.records import LayerUse, Support
from caffe_conformance.harness.document.attribution import Observation, attribute
from caffe_conformance.harness.document.build import with_uses
from caffe_conformance.harness.document.by_layer import runtimes_of, with_summaries
from caffe_conformance.harness.render.formats import render
from tests.report.samples import layers_document

CELLS = {
    ("LRN", None): "some silently wrong",
    ("LRN", "k"): "silently wrong",
    ("Tile", None): "refused",
    ("InnerProduct", "transpose"): "crashes",
    ("Flatten", "end_axis"): "wrong rank",
    ("PReLU", "channel_shared"): "missing",
}


def test_each_planted_fault_is_attributed_to_its_setting_and_nothing_else_is_blamed():
    careless, reference = runtimes_of(layers_document())
    assert {(each.type, each.when, each.support) for each in careless.faults} == {
        ("LRN", ("k: not 1", "norm_region: default"), Support.WRONG),
        ("Tile", (), Support.REFUSED),
        ("InnerProduct", ("transpose: true",), Support.CRASHES),
        ("Flatten", ("end_axis: not -1",), Support.WRONG_RANK),
        ("PReLU", ("channel_shared: true",), Support.MISSING),
    }
    assert reference.faults == ()


@pytest.mark.parametrize(("row", "text"), CELLS.items(), ids=str)
def test_every_format_has_the_same_cell(row, text):
    document, (kind, setting) = layers_document(), row
    assert re.search(
        rf"^{kind} +{setting or ''} +{text} +right$", render(document, "terminal"), re.M
    )
    markdown = render(document, "markdown").replace("*", "")
    assert f"| {kind} | {setting or ''} | {text} | right |" in markdown
    rows = {(r["type"], r["setting"]): r for r in json.loads(render(document, "json"))["layers"]}
    cell = rows[row]["backends"]["careless"]
    assert "some " * cell.get("partly", False) + cell["support"] == text
    assert list(rows[row]["backends"]) == ["careless", "reference"]


def test_a_setting_that_passes_is_right_beside_one_that_fails():
    assert "| LRN | alpha | right | right |" in render(layers_document(), "markdown")


def test_wrong_values_rank_above_a_wrong_rank_and_a_pass_narrows_a_fault():
    def seen(support, *traits):
        use = LayerUse("A", (*traits, "writes a net output: yes"))
        return Observation(f"case {traits}", (use,), support)

    runtime = attribute(
        "x",
        None,
        [
            seen(Support.RIGHT, "a: set"),
            seen(Support.RIGHT, "b: set"),
            seen(Support.WRONG_RANK, "c: set"),
            seen(Support.WRONG, "a: set", "b: set"),
        ],
    )
    assert [fault.when for fault in runtime.faults] == [("a: set", "b: set"), ("c: set",)]


def test_the_deploy_headline_splits_the_results():
    document = layers_document()
    (counts,) = (total.deploy for total in document.totals if total.backend == "careless")
    wrong = counts[Support.WRONG] + counts[Support.WRONG_RANK]
    refused = counts[Support.REFUSED] + counts[Support.CRASHES] + counts[Support.MISSING]
    pattern = rf"{counts[Support.RIGHT]} equal, {wrong} silently wrong .*, {refused} refused"
    assert re.search(pattern, render(document, "terminal"))


@pytest.mark.parametrize("name", ["terminal", "markdown"])
def test_unsupported_cases_show_their_net_and_a_missing_blob_is_no_different_answer(name):
    text = render(layers_document(), name)
    assert re.search(r'layers/tile/baseline`?\n.*no Tile here\n(.*\n){1,4}.*type: "Tile"', text)
    assert "y: missing; the backend did not return this blob" in text
    assert "Does not return a blob in 2 cases" in text


def test_an_older_report_gets_its_table_from_unchanged_cases_and_says_what_is_left_out():
    document = layers_document()
    replace = msgspec.structs.replace
    cases = tuple(
        replace(case, uses=(), deploy=False, digest="other" if "/tile/" in case.id else case.digest)
        for case in document.cases
    )
    old = with_summaries(replace(document, cases=cases))
    assert old.layers == ()
    upgraded = with_uses(old)
    assert {row.type for row in document.layers} - {row.type for row in upgraded.layers} == {"Tile"}
    assert "leaves out 5 cases" in render(upgraded, "terminal")


def test_a_forks_batch_norm_has_its_own_row(cli):
    dialect = "caffe-1.0+nvcaffe-bn"
    done = cli("run", "--backend=reference", f"--dialect={dialect}", "--layer=BatchNorm")
    assert "BatchNorm (nvcaffe-bn)" in done.stdout
