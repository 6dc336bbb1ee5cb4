"""The page of one net, for `check` and `compare`: its drawing, with each layer's findings on it."""

from collections.abc import Sequence

from caffe_conformance.files.templating import fill_page
from caffe_conformance.net.model import Net
from caffe_conformance.net.render.drawing import SIGNS, Mark, draw_net, shape_label
from caffe_conformance.spec.text import counted
from caffe_conformance.spec.version import VERSION

__all__ = ["Mark", "render_net_page"]


def render_net_page(
    net: Net,
    title: str,
    summary: str,
    marks: Sequence[Mark],
    legend: Sequence[tuple[str, str]] = (),
) -> str:
    """Marks are listed in order, with those of level `ok` folded away. `legend` defines terms."""
    facts = [net.options.dialect.name, f"phase {net.options.phase}"]
    facts.append(counted(len(net.layers), "layer"))
    if net.memory_bytes is not None:
        facts.append(f"{counted(net.memory_bytes, 'byte')} for data")
    numbered = list(enumerate(marks, start=1))
    levels = {mark.level for mark in marks}
    return fill_page(
        "net.html",
        styles=["base.css", "drawing.css", "net.css"],
        scripts=["grid.js", "net.js"],
        title=title,
        summary=summary,
        level=next((level for level in SIGNS if level in levels), "ok"),
        legend=legend,
        facts=facts,
        layers=net.layers,
        marks=[(number, mark) for number, mark in numbered if mark.level != "ok"],
        fine=[(number, mark) for number, mark in numbered if mark.level == "ok"],
        drawing=draw_net(net.layers, marks),
        signs=SIGNS,
        shape_label=shape_label,
        version=VERSION,
    )
