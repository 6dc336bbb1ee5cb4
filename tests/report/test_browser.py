"""The pages in real Chromium. Any script error, policy violation or request fails a test."""

import shutil
from dataclasses import replace

import pytest

from caffe_conformance.check import check_net
from caffe_conformance.report.common.netpage import Mark, render_net_page
from caffe_conformance.report.run.formats import render
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.support.text import printable
from tests.report.samples import MARKUP, TIE, answer, document_of, markup_document, sample_document

LOWEST_CONTRAST = """() => {
  const light = (colour) => {
    const [r, g, b] = colour.match(/[\\d.]+/g).map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ground = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? ground(element.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("body :not(svg, svg *)")].map((element) => {
    const ratio = light(getComputedStyle(element).color) / light(ground(element));
    return element.innerText ? Math.max(ratio, 1 / ratio) : Infinity;
  }));
}"""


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


def listed(page):
    return page.locator(".case .id").all_inner_texts()


def test_the_verdicts_need_no_script(visit):
    rows = visit(java_script_enabled=False).locator(".verdicts tbody tr")
    assert "Nothing changes" in rows.nth(0).inner_text()
    assert "No, answers change" in rows.nth(1).inner_text()
    counts = rows.nth(1).locator(".count").all_inner_texts()
    assert counts == ["2 cases", "1 with errors, 1 unsupported", "1 answered"]


def test_the_published_verdicts_fit_the_first_screen(visit, checkout):
    page = visit((checkout / "reports/compatibility.html").read_text(encoding="utf-8"))
    box = page.locator(".verdicts").bounding_box()
    assert box["y"] + box["height"] <= 800


def test_a_cell_leads_to_its_clause_and_to_the_tie_that_failed(visit):
    page = visit()
    page.get_by_role("radio", name="By clause").check()
    page.locator(".by-clause tr", has_text="ACC-TIES").locator("td.changed a").click()
    page.wait_for_selector("#clause .clause")
    assert "higher index" in page.inner_text("#clause")
    assert listed(page) == [TIE.id]
    assert page.inner_text("td.label").split() == ["label", "2", "0.5"]
    assert page.inner_text("td.tied").split() == ["tied", "0", "0.5"]
    assert page.locator(".sides tbody td").all_inner_texts() == ["1", "0"]
    assert page.inner_text(".rerun pre").endswith(f"port --dialect caffe-1.0 --case {TIE.id}")


def test_filters_and_search_work_by_keyboard_and_the_address_restores_them(visit):
    page = visit()
    assert len(listed(page)) == 7
    page.keyboard.press("/")
    page.keyboard.type("ACCURACY/ unsupported")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    assert listed(page) == ["accuracy/basic/top-2"]
    shared = visit(address="#" + page.url.partition("#")[2])
    assert listed(shared) == ["accuracy/basic/top-2"]
    assert shared.input_value("[name=show]") == "short"
    shared.get_by_text("Clear the filters").click()
    shared.wait_for_selector("#clear", state="hidden")
    assert len(listed(shared)) == 7


def test_a_link_to_what_the_report_lacks_says_so(visit):
    assert visit(address="#case=gone&clause=%zz").inner_text("#count") == "No case matches."


def test_only_a_screenful_of_many_cases_is_laid_out(visit):
    pairs = [(replace(TIE, id=f"accuracy/ties/{i}"), answer(0.0)) for i in range(300)]
    page = visit(render(document_of(*pairs), "html"))
    assert len(listed(page)) == 30
    page.click("#more")
    assert len(listed(page)) == 60


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_legible_on_a_phone(visit, scheme):
    page = visit(address="#backend=port", size=(360, 700), color_scheme=scheme)
    page.evaluate("document.querySelectorAll('.case').forEach((each) => each.open = true)")
    page.wait_for_selector("td.first")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert (background == "rgb(255, 255, 255)") == (scheme == "light")


def test_markup_stays_text_and_its_links_still_work(visit):
    page = visit(render(markup_document(), "html"))
    page.click(".concern.missing .count")
    page.wait_for_selector(".result")
    assert listed(page) == [TIE.id]
    assert printable(MARKUP) in page.inner_text(".sides")
    assert page.locator("img").count() == 0


def test_the_net_page_links_findings_and_layers_both_ways(visit, checkout):
    net = check_net(checkout / "examples/lenet/lenet.prototxt", NetOptions(CAFFE_1_0)).net
    marks = [Mark(None, "note", MARKUP, MARKUP), Mark(2, "error", "too large", "Shrink `conv1`.")]
    page = visit(render_net_page(net, MARKUP, MARKUP, marks), size=(360, 700))
    assert page.inner_text("h1") == printable(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("#layer-3 a")
    assert "Shrink conv1." in page.inner_text("li:target")
    page.click("li:target a")
    assert page.locator("g:target").get_attribute("class").split() == ["layer", "error"]
