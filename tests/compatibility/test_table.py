"""The table by layer, on a runtime whose faults are known."""

import json
import re

import msgspec
import pytest

from caffe_conformance.check.against.records import LayerUse, Support
from caffe_conformance.check.against.traits import describe
from caffe_conformance.harness.document.attribution import Observation, attribute
from caffe_conformance.harness.document.build import with_uses
from caffe_conformance.harness.document.by_layer import runtimes_of, with_summaries
from caffe_conformance.harness.render.formats import render
from tests.report.samples import layers_document, mixed_document

CELLS = {
    "LRN": "silently wrong in 2 of 20 (`k` not 1, `norm_region` at its default)",
    "InnerProduct": "crashes in 3 of 16 (`transpose` true)",
    "Flatten": "wrong rank in 2 of 9 (`end_axis` not -1)",
    "PReLU": "missing in 2 of 7 (`channel_shared` true)",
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


@pytest.mark.parametrize(("kind", "text"), CELLS.items())
def test_every_format_has_the_same_cell_with_its_condition(kind, text):
    document = layers_document()
    assert f"\n  {kind}: {text}\n" in render(document, "terminal", details=True)
    assert f"| {kind} |  | {text} | right |" in render(document, "markdown").replace("*", "")
    rows = {(r["type"], r["setting"]): r for r in json.loads(render(document, "json"))["layers"]}
    assert list(rows[kind, None]["backends"]) == ["careless", "reference"]
    cell = rows[kind, None]["backends"]["careless"]
    ((support, count, (when,), _),) = (each.values() for each in cell["failures"])
    assert f"{support} in {count} of {count + cell['passed']} ({when})" == text


def test_a_setting_has_its_own_count_and_condition():
    markdown = render(layers_document(), "markdown")
    assert "| LRN | `alpha` | right | right |" in markdown
    assert "| LRN | `k` | **silently wrong in 2 of 4** (`k` not 1, " in markdown
    assert "| InnerProduct | `transpose` | crashes (`transpose` true) | right |" in markdown


def test_a_type_shows_each_of_its_results_and_a_backend_that_was_not_given_it():
    markdown, terminal = (render(mixed_document(), name) for name in ("markdown", "terminal"))
    assert "| **Tile** |  | crashes in 1 of 5, refused in 4 of 5 | not run |" in markdown
    assert "  Tile: crashes in 1 of 5, refused in 4 of 5\n" in terminal
    assert "  Refused in every case: Tile.\n" in render(layers_document(), "terminal")


@pytest.mark.parametrize("name", ["terminal", "markdown", "html"])
def test_a_runtime_that_runs_our_export_is_explained(name):
    sentence = "the net is first converted by"
    assert sentence in render(mixed_document(), name)
    assert sentence not in render(layers_document(), name)


@pytest.mark.parametrize(
    ("trait", "words"),
    [
        ("next layer: no", "as the last layer"),
        ("bottom count: 1", "with 1 bottom"),
        ("top count: 3 or more", "with 3 or more tops"),
        ("output axes: 1", "a net output has 1 axis"),
        ("repeated bottom: no", '"repeated bottom" does not apply'),
    ],
)
def test_a_condition_is_put_in_words(trait, words):
    assert describe([trait]) == words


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
    pattern = rf"{counts[Support.RIGHT]} right, {wrong} silently wrong .*, {refused} refused"
    assert re.search(pattern, render(document, "terminal"))


@pytest.mark.parametrize("name", ["terminal", "markdown"])
def test_unsupported_cases_show_their_net_and_a_missing_blob_is_no_different_answer(name):
    text = render(layers_document(), name, details=True)
    assert re.search(
        r'layers/tile/baseline.*\n(.*\n){0,2}.*no Tile here\n(.*\n){1,4}.*type: "Tile"', text
    )
    assert "y: missing; the backend did not return this blob" in text
    assert "Missing in 2 cases" in text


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
