import random
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from caffe_conformance.net.render.drawing import Mark, draw_net
from caffe_conformance.net.render.graph_layout import lay_out
from caffe_conformance.spec.contract import LayerRow
from tests.report.samples import MARKUP, sample_document

WIDTH = 100


def layer(name, bottoms, tops):
    return LayerRow(name, "Layer", tuple(bottoms), tuple(tops), ((1, 2),) * len(tops))


def drawn(layers, marks=()):
    return ElementTree.fromstring(draw_net(layers, marks))


def edges(svg):
    return sorted(path.findtext("title") for path in svg.findall("path"))


def texts(group):
    return [text.text for text in group.iter("text") if text.text]


@pytest.mark.parametrize("seed", range(20))
def test_boxes_never_overlap_and_edges_run_down_past_them(seed):
    rng = random.Random(seed)
    heights = [rng.choice([26, 43, 90]) for _ in range(30)]
    pairs = rng.sample(list(combinations(range(30), 2)), 45)
    layout = lay_out(WIDTH, heights, pairs)
    boxes = [(x, y, x + WIDTH, y + h) for (x, y), h in zip(layout.corners, heights, strict=True)]
    assert all(min(b) >= 0 and b[2] <= layout.width and b[3] <= layout.height for b in boxes)

    def overlap(a, b):
        return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]

    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    for (source, target), route in zip(pairs, layout.routes, strict=True):
        assert (route[0][1], route[-1][1]) == (boxes[source][3], boxes[target][1])
        for (x0, y0), (x1, y1) in pairwise(route):
            assert y0 < y1
            assert not any(overlap((min(x0, x1), y0, max(x0, x1), y1), box) for box in boxes)


def test_the_trunk_of_a_deep_residual_net_stays_straight():
    pairs = [(i, i + 1) for i in range(999)] + [(i, i + 3) for i in range(0, 996, 3)]
    xs = [x for x, _ in lay_out(WIDTH, [40] * 1000, pairs).corners]
    assert max(xs) - min(xs) < 10


def test_a_thousand_long_edges_are_all_drawn_within_a_bounded_width():
    pairs = [(i, i + 1) for i in range(999)] + [(i, 999) for i in range(998)]
    layout = lay_out(WIDTH, [40] * 1000, pairs)
    assert len(layout.routes) == len(pairs)
    assert layout.width < 4000


def test_lenet_has_every_layer_shape_and_wire():
    svg = drawn(sample_document().lenet.layers)
    groups = svg.findall("g")
    assert [group.get("id") for group in groups] == [f"layer-{i}" for i in range(1, 13)]
    shape = "100x20x24x24".replace("x", "\N{MULTIPLICATION SIGN}")
    assert texts(groups[2]) == ["conv1", "Convolution", "conv1", shape]
    assert texts(groups[7]) == ["relu1", "ReLU"]
    assert len(edges(svg)) == 12


def test_an_in_place_layer_is_stacked_only_when_nothing_read_the_blob_before_it():
    source, in_place = layer("a", [], ["x"]), layer("relu", ["x"], ["x"])
    reader = layer("b", ["x"], ["y"])
    assert edges(drawn([source, in_place, reader])) == ["x"]
    assert edges(drawn([source, reader, in_place])) == ["x", "x"]


def test_a_broken_net_is_drawn_as_far_as_it_goes():
    unknown = LayerRow("b", "Layer", ("missing",), ("y", "z"), (None, (None, 3)))
    svg = drawn([unknown, layer("c", ["w"], ["w"])])
    assert texts(svg.find("g"))[2:] == ["y", "?", "z", "?\N{MULTIPLICATION SIGN}3"]
    assert edges(svg) == []
    assert drawn([]).findall("g") == []


def test_marks_show_gravest_first_with_a_sign_and_a_link():
    marks = [Mark(0, "note", "N1", ""), Mark(None, "error", "net", ""), Mark(0, "error", "E1", "")]
    group = drawn([layer("a", [], [])], marks).find("g")
    assert "error" in group.get("class").split()
    assert [(link.get("href"), *texts(link)) for link in group.findall("a")] == [
        ("#mark-3", "✕ E1"),
        ("#mark-1", "i N1"),
    ]


def test_names_stay_text_and_long_ones_are_cut():
    svg = drawn([layer(MARKUP, [], [MARKUP * 50])], [Mark(0, "error", MARKUP, "")])
    assert svg.find(".//img") is None
    assert max(map(len, texts(svg))) <= 40
