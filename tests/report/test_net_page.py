"""The page of one net, in real Chromium."""

import pytest

from caffe_conformance.check import check_net
from caffe_conformance.net.render.page import Mark, render_net_page
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import printable
from tests.report.samples import MARKUP

INPUT = 'input: "b0" input_shape { dim: 1 dim: 2 dim: 4 dim: 4 }\n'
NAME = "inception_resnet_v2_block{}_residual_branch_with_a_long_name_{}"
BOXES_IN_VIEW = """() => {
  const frame = document.querySelector(".canvas").getBoundingClientRect();
  return [...document.querySelectorAll(".layer")].map((each) => each.getBoundingClientRect())
    .filter((box) => box.left >= frame.left && box.right <= frame.right
      && box.bottom > frame.top && box.top < frame.bottom).length;
}"""
TARGET_IS_IN_VIEW = """async () => {
  await new Promise((settled) => setTimeout(settled, 300));
  const layer = document.querySelector(".layer:target"), box = layer?.getBoundingClientRect();
  const y = box?.top + box?.height / 2;
  return layer && [box.left + 9, box.left + box.width / 2].every((x) =>
    layer.contains(document.elementFromPoint(x, y)));
}"""


def block(number):
    """One short branch and one long branch, which pull the next block to one side."""
    short, first, second = (NAME.format(number, part) for part in "abc")
    wires = [(short, f"b{number}"), (first, f"b{number}"), (second, first)]
    layers = [
        f'name: "{name}" type: "TanH" bottom: "{bottom}" top: "{name}"' for name, bottom in wires
    ]
    bottoms = f'bottom: "{short}" bottom: "{second}"'
    layers.append(f'name: "sum{number}" type: "Eltwise" {bottoms} top: "b{number + 1}"')
    return "".join(f"layer {{ {layer} }}\n" for layer in layers)


@pytest.fixture(scope="module")
def deep_page(tmp_path_factory):
    path = tmp_path_factory.mktemp("deep") / "deep.prototxt"
    path.write_text(INPUT + "".join(map(block, range(200))))
    net = check_net(path, NetOptions(CAFFE_1_0)).net
    assert len(net.layers) > 1000
    return render_net_page(net, "deep", "", [Mark(1, "note", "a note", "")], [("term", "meaning")])


@pytest.mark.parametrize("width", [1280, 360])
def test_a_thousand_layers_stay_in_view_with_whole_names_and_shapes(visit, deep_page, width):
    page = visit(deep_page, size=(width, 800))
    assert page.locator("svg.net").bounding_box()["width"] < 1000
    for step in range(8):
        page.evaluate(
            f"(c = document.querySelector('.canvas')).scrollTop = c.scrollHeight * {step / 7}"
        )
        assert page.evaluate(BOXES_IN_VIEW) > 0
    lines = page.locator("#layer-753 text.name:not(.right)").all_text_contents()
    assert "".join(lines) == NAME.format(150, "a")
    shape = page.locator("#row-753 b").bounding_box()
    assert shape["x"] + shape["width"] <= width
    kind = page.locator("#row-2 .type")
    kind.evaluate("(cell) => cell.innerHTML = '<span>Convolution</span>'")
    assert kind.evaluate("(cell) => cell.firstChild.getClientRects().length") == 1
    assert page.locator(".layers a:not([tabindex='-1'])").count() == 1
    assert page.inner_text(".legend").split() == ["term", "meaning"]


def test_search_brings_each_match_into_view_and_zoom_shows_more(visit, deep_page):
    page = visit(deep_page)
    page.keyboard.press("/")
    page.keyboard.type("block150_ tanh")
    page.keyboard.press("Enter")
    assert page.inner_text("#found") == "2 of 3"
    found, frame = (page.locator(each).bounding_box() for each in (".current", ".canvas"))
    assert frame["y"] < found["y"] < frame["y"] + frame["height"]
    before = page.evaluate(BOXES_IN_VIEW)
    page.get_by_role("button", name="Zoom out").click(click_count=3)
    assert page.evaluate(BOXES_IN_VIEW) > 1.5 * before
    page.fill("#find", "absent")
    assert page.inner_text("#found") == "No layer matches"


def test_the_drawing_opens_at_a_warning(visit, checkout):
    net = check_net(checkout / "examples/lenet/lenet.prototxt", NetOptions(CAFFE_1_0)).net
    page = visit(render_net_page(net, "", "", [Mark(11, "warning", "odd", "")]), size=(1280, 400))
    marked, frame = (page.locator(each).bounding_box() for each in (".layer.warning", ".canvas"))
    assert frame["y"] < marked["y"] < frame["y"] + frame["height"]


def test_of_two_layers_with_one_name_the_faulty_layer_is_marked(visit, cli, tmp_path):
    pool = 'layer {{ name: "p" type: "Pooling" bottom: "b{}" top: "b{}" pooling_param {{ {} }} }}\n'
    path = tmp_path / "net.prototxt"
    path.write_text(INPUT + pool.format(0, 1, "stride: 1") + pool.format(1, 2, "kernel_size: 1"))
    page = visit(cli("check", path, "--format", "html").stdout)
    assert [each.get_attribute("id") for each in page.locator(".layer.error").all()] == ["layer-2"]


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


def test_on_a_phone_a_link_to_a_layer_shows_it(visit, deep_page):
    page = visit(deep_page, "#layer-753", size=(390, 800))
    assert page.evaluate(TARGET_IS_IN_VIEW)
    for number in (753, 4):  # the first leaves the address as it is
        page.evaluate("document.querySelector('.canvas').scrollTo(0, 5000)")
        page.click(f"#row-{number} a")
        assert page.evaluate(TARGET_IS_IN_VIEW)


def test_on_a_phone_the_table_gives_a_name_most_of_a_line(visit, deep_page):
    name = visit(deep_page, size=(390, 800)).locator("#row-753 a")
    assert name.evaluate("(each) => each.getClientRects().length") <= 2


def test_a_comparisons_legend_has_no_number_that_could_be_taken_for_the_error(visit, cli, tmp_path):
    path = tmp_path / "net.prototxt"
    path.write_text(INPUT + 'layer { name: "t" type: "TanH" bottom: "b0" top: "t" }')
    page = visit(cli("compare", path, "--against=reference", "--format=html").stdout)
    legend = page.inner_text(".legend")
    assert legend.startswith("equal")
    assert not any(map(str.isdigit, legend))
