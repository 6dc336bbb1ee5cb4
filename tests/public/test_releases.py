"""Programs written for a release, and the files that it stored, work in every later release."""

import json

import pytest

from tests.public import surface

pytestmark = pytest.mark.parametrize(
    "release", sorted(surface.RELEASES.iterdir()), ids=lambda folder: folder.name
)

# Changed on purpose. CHANGELOG.md has the upgrade step for each.
CHANGED = {
    "caffe_conformance.forward: dialect defaults to 'caffe-1.0'",
    "cases lint --cases: repeats",
    "cases lint --cases: takes a value",
}


def frozen(release, kind):
    return json.loads((release / "surface.json").read_text())[kind]


def lost(release, kind, facts):
    return sorted(set(frozen(release, kind)) - set(facts) - CHANGED)


def outcomes(document):
    return [
        (result["backend"], result["dialect"], result["case"], result["outcome"])
        for result in document["results"]
    ]


def test_python_names_and_signatures_are_kept(release):
    assert lost(release, "python", surface.python_facts()) == []


def test_commands_and_flags_are_kept(release):
    facts = set(surface.command_facts())
    with_choices = {fact.partition(": accepts ")[0] for fact in facts if ": accepts " in fact}
    missing = [
        fact
        for fact in lost(release, "commands", facts)
        # An option that now takes any text has lost no choice.
        if ": accepts " not in fact or fact.partition(": accepts ")[0] in with_choices
    ]
    assert missing == []


def test_nothing_new_is_required(release):
    now = surface.required()
    for name, needs in frozen(release, "required").items():
        assert set(now[name]) <= set(needs), name


def test_case_clause_and_finding_ids_are_kept(release, cli):
    assert lost(release, "ids", surface.id_facts(cli)) == []


def test_keys_of_documents_and_requests_are_kept(release, cli, tmp_path):
    pytest.importorskip("hypothesis")
    assert lost(release, "documents", surface.document_facts(cli, tmp_path)) == []
    if release.name != "0.1.0":
        pytest.importorskip("onnxruntime")
        assert lost(release, "later documents", surface.later_document_facts(cli, tmp_path)) == []


def test_stored_cases_and_known_failures_give_the_stored_outcomes(release, cli):
    stored = outcomes(json.loads((release / "report.json").read_text()))
    done = cli(
        *("run", "--cases", "cases", "--known-failures", "known-failures.yaml"),
        *("--backend", "reference", "--backend", "numpy-argmax", "--format", "json"),
        cwd=release,
    )
    assert done.returncode == 0, done.stderr
    assert set(stored) <= set(outcomes(json.loads(done.stdout)))
    assert {"pass", "fail"} <= {outcome for *_, outcome in stored}


def test_a_stored_report_opens_whole(release, cli):
    stored = json.loads((release / "report.json").read_text())
    opened = json.loads(cli("report", release / "report.json", "--format", "json").stdout)
    assert_contains(opened, {**stored, "format": opened["format"]})


@pytest.mark.parametrize("name", ["terminal", "markdown", "html", "junit", "badge"])
def test_a_stored_report_renders(release, cli, name):
    done = cli("report", release / "report.json", "--format", name, "--backend", "numpy-argmax")
    assert done.returncode == 0, done.stderr
    assert "caffe-1.0" in done.stdout


def assert_contains(now, stored):
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_contains(now[key], value)
    elif isinstance(stored, list):
        for item, stored_item in zip(now, stored, strict=True):
            assert_contains(item, stored_item)
    else:
        assert now == stored
