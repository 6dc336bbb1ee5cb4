"""The files in reports/ must say what the library says today. `make compatibility` mends them."""

import re
import tomllib

import pytest

from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.harness.backends.session import session_of
from caffe_conformance.harness.document.build import build_document
from caffe_conformance.harness.document.combine import filter_document
from caffe_conformance.harness.document.storage import read_document
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.select import Selection, select
from caffe_conformance.harness.render.diff import diff_documents
from caffe_conformance.harness.runner import run
from caffe_conformance.spec.contract import Unavailable
from caffe_conformance.spec.entry_points import BUILT_IN
from docs.generate import readme
from docs.generate.published import derived_files

STALE = "out of date: run `make compatibility`"


@pytest.fixture(scope="module")
def published(checkout):
    return read_document(checkout / "reports/compatibility.json")


def wording_of(document):
    return {*document.clauses, *((c.id, c.why, c.clauses, c.tags) for c in document.cases)}


@pytest.mark.published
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


@pytest.mark.published
def test_it_has_every_backend_of_the_project(checkout, published):
    project = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ours = project["entry-points"]["caffe_conformance.backends"]
    assert set(ours) <= {backend.name for backend in published.backends}, STALE


def test_it_is_a_full_run_that_real_caffe_passes(published):
    assert [total.conformant for total in published.totals if total.backend == "caffe"] == [True]


def test_the_other_formats_and_the_shipped_runtimes_come_from_the_document(checkout, published):
    files = derived_files(published).items()
    assert [n for n, text in files if (checkout / n).read_text(encoding="utf-8") != text] == [], (
        STALE
    )


def test_the_readme_shows_the_published_table(checkout):
    text = (checkout / "README.md").read_text(encoding="utf-8")
    assert re.search(r"^\| opencv .*LRN \(.*`k`", text, re.MULTILINE)
    assert text == readme.page(), STALE
