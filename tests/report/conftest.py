"""Real Chromium. Any script error, policy violation or request fails a test."""

import shutil

import pytest

from caffe_conformance.harness.render.formats import render
from tests.report.samples import sample_document


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    problems, pages = [], []

    def open_page(html=None, address="", size=(1280, 800), **options):
        path = tmp_path / "page.html"
        path.write_text(html or render(sample_document(), "html"), encoding="utf-8")
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        pages.append(page)
        page.on("pageerror", problems.append)
        page.on("dialog", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda r: r.is_navigation_request() or problems.append(r.url))
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert problems == []
