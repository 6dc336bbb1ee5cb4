"""The report's page in real Chromium."""

from dataclasses import replace

import pytest

from caffe_conformance.harness.document.storage import read_document
from caffe_conformance.harness.render.formats import render
from caffe_conformance.spec.text import printable
from tests.report.samples import (
    MARKUP,
    TIE,
    answer,
    document_of,
    layers_document,
    markup_document,
    mixed_document,
)

FOCUS_IS_ON_TOP = """() => {
  const box = document.activeElement.getBoundingClientRect();
  return document.activeElement.contains(document.elementFromPoint(box.x + 9, box.y + 2));
}"""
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
CASES_BEHIND_EACH_LINK = """() => [...document.querySelectorAll(".support a")].map((anchor) => [
  anchor.hash,
  [...anchor.textContent.matchAll(/ in (\\d+) of /g)].reduce((sum, [, n]) => sum + Number(n), 0),
  matching(Object.fromEntries(new URLSearchParams(anchor.hash.slice(1)))).length,
])"""
FORM = """() => Object.fromEntries(
  [...new FormData(document.getElementById("filters"))].filter(([, value]) => value))"""


def listed(page):
    return page.locator(".case .id").all_inner_texts()


def test_the_verdicts_need_no_script(visit):
    rows = visit(java_script_enabled=False).locator(".verdicts tbody tr")
    assert "Nothing changes" in rows.nth(0).inner_text()
    assert "No, answers change" in rows.nth(1).inner_text()
    counts = rows.nth(1).locator(".count").all_inner_texts()
    assert counts == ["2 silently wrong", "1 crashes, 1 refused", "1 accepts bad input"]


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


@pytest.fixture(scope="module")
def layers_page():
    return render(layers_document(), "html")


def row_of(page, layer, setting=None):
    group = page.locator(
        ".support tbody", has=page.locator(f"tr:first-child th :text-is('{layer}')")
    )
    if setting is None:
        return group.locator("tr").first
    return group.locator(".setting", has=page.locator(f"th :text-is('{setting}')"))


def test_the_page_opens_on_the_layers_and_a_type_opens_into_its_settings(visit, layers_page):
    page = visit(layers_page)
    assert page.locator(".support tbody").first.bounding_box()["y"] < 500
    assert page.locator(".support .backend").all_inner_texts()[0].split()[0] == "careless"
    assert not row_of(page, "LRN", "k").is_visible()
    page.get_by_role("button", name="LRN").click()
    cell = row_of(page, "LRN", "k").locator("td").first
    assert cell.inner_text().startswith("silently wrong")
    cell.locator("a").click()
    page.wait_for_selector("#clear:visible")
    assert listed(page) == ["layers/lrn/k", "layers/lrn/only-k"]
    assert page.inner_text(".cause") == "Traced to: LRN (k not 1, norm_region at its default)."


def test_without_a_script_every_setting_is_shown(visit, layers_page):
    assert row_of(visit(layers_page, java_script_enabled=False), "LRN", "k").is_visible()


def test_a_phone_shows_the_real_runtime_first(visit, layers_page):
    page = visit(layers_page, size=(360, 700))
    for table in (".support", ".by-subject .matrix"):
        first = page.locator(f"{table} .backend").first
        assert first.inner_text().startswith("careless")
        assert first.bounding_box()["x"] + first.bounding_box()["width"] <= 360
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5


def test_each_count_leads_to_that_many_cases(visit, layers_page):
    page = visit(layers_page)
    links = page.locator(".split a").all()
    assert [link.inner_text() for link in links] == ["110 right", "4 silently wrong", "10 refused"]
    for link in links:
        count = link.inner_text().split()[0]
        link.click()
        page.wait_for_selector(f"#count:text-matches('^{count} of')")


@pytest.fixture(scope="module")
def published_page(checkout):
    return render(read_document(checkout / "reports/compatibility.json"), "html")


def test_every_link_of_the_table_leads_to_cases_and_to_as_many_as_it_counts(visit, published_page):
    links = visit(published_page).evaluate(CASES_BEHIND_EACH_LINK)
    assert len(links) > 1000
    assert [address for address, _, found in links if not found] == []
    counted = [(address, stated, found) for address, stated, found in links if stated]
    assert len(counted) > 100
    assert [address for address, stated, found in counted if stated != found] == []


@pytest.mark.parametrize("width", [390, 800, 1100, 1400])
def test_the_runtimes_names_and_the_conditions_stay_in_view(visit, published_page, width):
    page = visit(published_page, size=(width, 800))
    condition = row_of(page, "Softmax").locator("small").first
    condition.evaluate("(each) => each.scrollIntoView({ block: 'center', inline: 'center' })")
    assert condition.is_visible()
    for shown in (condition, page.locator(".support thead")):
        assert 0 <= round(shown.bounding_box()["y"]) < 800
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_types_cell_shows_each_result_and_tells_a_backend_that_was_not_run(visit):
    page = visit(render(mixed_document(), "html"))
    row = row_of(page, "Tile")
    assert row.locator(".share").all_inner_texts() == ["crashes in 1 of 5", "refused in 4 of 5"]
    assert row.locator("td").last.inner_text() == "not run"
    assert "via our export" in page.locator(".support .backend").last.inner_text()


def test_the_form_shows_every_filter_and_going_back_clears_them(visit, layers_page):
    page = visit(layers_page)
    everything = page.inner_text("#count")
    row_of(page, "LRN").locator("td a").first.click()
    page.wait_for_selector("#clear:visible")
    assert page.evaluate(FORM) == {"show": "traced", "backend": "careless", "layer": "LRN"}
    page.evaluate("history.back()")
    page.wait_for_selector("#clear", state="hidden")
    assert (page.evaluate(FORM), page.inner_text("#count")) == ({}, everything)
    assert visit(layers_page, "#case=layers/lrn/k").evaluate(FORM) == {"case": "layers/lrn/k"}


def test_search_finds_the_words_of_the_table(visit, layers_page):
    page = visit(layers_page)
    counts = {"silently wrong": 2, "wrong rank": 2, "crashes": 3, "refused": 5, "missing": 2}
    for words, count in counts.items():
        page.fill("[name=q]", words.title())
        pills = page.locator(".tallies .pill").all_inner_texts()
        assert [pill[2:] for pill in pills] == [words] * count
    page.fill("[name=q]", "silently wrong norm_region at its default")
    assert listed(page) == ["layers/lrn/k", "layers/lrn/only-k"]


def test_a_count_of_further_clauses_is_a_link(visit):
    clauses = ("ACC-TOPK", "ACC-TIES", "ACC-AXIS", "ACC-IGNORE", "NET-TABLE")
    cases = [replace(TIE, id=f"accuracy/a/{name}", clauses=(name,)) for name in clauses]
    page = visit(render(document_of(*((case, answer(0.0)) for case in cases)), "html"))
    page.get_by_role("link", name="2 more").click()
    page.wait_for_selector("#clear:visible")
    assert len(listed(page)) == 5


def test_search_finds_backends_and_layer_types_and_obeys_the_backend_filter(visit):
    page = visit()
    page.fill("[name=q]", "faithful")
    assert len(listed(page)) == 7
    for word in ("innerproduct", "SIGSEGV"):
        page.fill("[name=q]", word)
        assert listed(page) == ["nets/lenet/test"]
    page.select_option("[name=backend]", "faithful")
    assert listed(page) == []


def test_the_headers_links_keep_the_filters_in_the_address(visit):
    page = visit(address="#backend=port&show=changed")
    page.click("nav >> text=Matrix")
    page.wait_for_selector("#matrix:focus")
    assert abs(page.locator("#matrix").bounding_box()["y"]) < 50
    assert len(listed(visit(address="#" + page.url.partition("#")[2]))) == 2


def test_an_unsupported_case_shows_its_net_and_the_message(visit, layers_page):
    page = visit(layers_page, address="#case=layers/tile/baseline")
    assert 'type: "Tile"' in page.inner_text(".case-body pre")
    assert "no Tile here" in page.inner_text(".result")
    assert "y of shape 1x4x2x1 with values [" in page.inner_text(".case-body")


def test_each_table_is_one_tab_stop_and_its_heading_never_hides_the_focus(visit, layers_page):
    page = visit(layers_page, size=(1280, 400))
    assert page.locator(".matrix :is(a, button):not([tabindex='-1']):visible").count() == 2
    page.click("#all-settings")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("End")
    rows = set()
    for _ in range(20):
        page.keyboard.press("ArrowUp")
        assert page.evaluate(FOCUS_IS_ON_TOP)
        rows.add(page.evaluate("document.activeElement.closest('tr').rowIndex"))
    assert len(rows) == 20


def test_the_verdicts_are_one_tab_stop_and_the_arrows_reach_every_link_of_a_row(visit):
    page = visit()
    assert page.locator(".verdicts a:not([tabindex='-1'])").count() == 1
    links = page.locator(".verdicts tr:has(.causes a)").first.locator("a").all()
    links[0].focus()
    for link in links[1:]:
        page.keyboard.press("ArrowRight")
        assert link.evaluate("(link) => link === document.activeElement")


def test_a_cases_net_is_shown_whole_on_a_phone(visit, layers_page):
    page = visit(layers_page, "#case=layers/lrn/only-k", size=(360, 700))
    assert page.locator(".case-body pre").first.evaluate("(e) => e.scrollWidth <= e.clientWidth")


def test_a_split_layer_is_drawn_in_the_font_that_its_box_was_sized_for(visit):
    page = visit()
    size = "(each) => each.map((layer) => getComputedStyle(layer).fontSize)"
    assert page.locator(".layer.split").count() == 2
    assert set(page.locator(".layer").evaluate_all(size)) == {"12px"}
