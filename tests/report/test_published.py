"""The files in reports/ must say what the library says today. `make compatibility` mends them."""

import tomllib

import pytest

from caffe_conformance.harness.registry import BUILT_IN, load_backend
from caffe_conformance.harness.runner import run
from caffe_conformance.harness.session import session_of
from caffe_conformance.library.load import load_cases
from caffe_conformance.library.select import Selection, select
from caffe_conformance.report.document.build import build_document
from caffe_conformance.report.document.combine import filter_document
from caffe_conformance.report.document.storage import read_document, schema_text
from caffe_conformance.report.run.diff import diff_documents
from caffe_conformance.report.run.formats import render
from caffe_conformance.spec.contract import Unavailable
from docs.generate import readme

STALE = "out of date: run `make compatibility`"


@pytest.fixture(scope="module")
def published(checkout):
    return read_document(checkout / "reports/compatibility.json")


def wording_of(document):
    return {*document.clauses, *((c.id, c.why, c.clauses, c.tags) for c in document.cases)}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_column_matches_the_library(published, name):
    try:
        backend = load_backend(name)
    except Unavailable as error:
        pytest.skip(str(error))
    today = build_document(run([session_of(backend)], select(load_cases(), Selection())))
    column = filter_document(published, [name], [])
    assert not diff_documents(column, today).changes[:5], STALE
    # The diff overlooks wording, which the page shows.
    assert not wording_of(column) ^ wording_of(today), STALE


def test_it_has_every_backend_of_the_project(checkout, published):
    project = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ours = project["entry-points"]["caffe_conformance.backends"]
    assert set(ours) <= {backend.name for backend in published.backends}, STALE


def test_it_is_a_full_run_that_real_caffe_passes(published):
    assert [total.conformant for total in published.totals if total.backend == "caffe"] == [True]


@pytest.mark.parametrize(("suffix", "name"), [("md", "markdown"), ("html", "html")])
def test_the_other_formats_come_from_the_document(checkout, published, suffix, name):
    text = (checkout / f"reports/compatibility.{suffix}").read_text(encoding="utf-8")
    is_current = text == render(published, name)  # pytest would take minutes to diff the two
    assert is_current, STALE


def test_the_readme_shows_the_published_matrix(checkout):
    text = (checkout / "README.md").read_text(encoding="utf-8")
    assert "| numpy-argmax |" in text
    assert text == readme.page(), STALE


def test_the_schema_is_current(checkout):
    assert (checkout / "reports/schema.json").read_text(encoding="utf-8") == schema_text(), STALE
