"""Draws a net as SVG: a box for each layer with its tops' shapes, in-place layers stacked on it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from markupsafe import Markup

from caffe_conformance.files.templating import fill
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.net.render.graph_layout import Edge, Point, lay_out
from caffe_conformance.spec.text import printable, screen_width, shape_text

# By level, most severe first. The sign carries the level where colour cannot.
SIGNS = {"error": "✕", "warning": "!", "note": "i", "ok": "✓"}

_CHARACTER_WIDTH = 7.3  # of the 12px monospace font in drawing.css
_LINE_HEIGHT = 17
_PADDING = 9
_MIN_COLUMNS, _MAX_COLUMNS = 22, 40
_MAX_NAME_LINES = 6
_MAX_TOPS = 4
_MAX_MARKS = 3


class DrawnLayer(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def type(self) -> str: ...
    @property
    def bottoms(self) -> Sequence[str]: ...
    @property
    def tops(self) -> Sequence[str]: ...
    @property
    def top_shapes(self) -> Sequence[InferredShape]: ...


@dataclass(frozen=True)
class Mark:
    """Something to say about a layer, or about the whole net when `layer_index` is None."""

    layer_index: int | None
    level: str  # a key of SIGNS; a Severity is one
    label: str  # a few words, drawn on the layer
    detail: str  # may have several lines, and `identifiers` in backticks


@dataclass(frozen=True)
class _Line:
    kind: str
    left: str
    right: str = ""
    link: str = ""

    @property
    def columns(self) -> int:
        return screen_width(self.left) + screen_width(self.right) + 2


@dataclass(frozen=True)
class _Part:
    """One layer's share of a box."""

    index: int
    layer: DrawnLayer
    level: str
    lines: Sequence[_Line]

    @property
    def height(self) -> int:
        return len(self.lines) * _LINE_HEIGHT + _PADDING


def shape_label(shape: InferredShape) -> str:
    return shape_text(shape).replace("x", "\N{MULTIPLICATION SIGN}")


def draw_net(layers: Sequence[DrawnLayer], marks: Sequence[Mark] = ()) -> Markup:
    """Layer `i` has the id `layer-<i + 1>`, and `marks[i]` links to `#mark-<i + 1>`."""
    by_layer: defaultdict[int | None, dict[int, Mark]] = defaultdict(dict)
    for number, mark in enumerate(marks, start=1):
        by_layer[mark.layer_index][number] = mark
    stacks, edges = _wire(layers)
    boxes = [[_part(i, layers[i], by_layer[i], i != stack[0]) for i in stack] for stack in stacks]
    needed = (line.columns for box in boxes for part in box for line in part.lines)
    columns = min(max(needed, default=0), _MAX_COLUMNS)
    columns = max(columns, _MIN_COLUMNS)
    width = 2 * round(columns * _CHARACTER_WIDTH / 2 + _PADDING)
    layout = lay_out(width, [sum(part.height for part in box) for box in boxes], list(edges))
    parts = []
    for box, (x, y) in zip(boxes, layout.corners, strict=True):
        for part in box:
            parts.append((part, x, y, [_fit_line(line, columns) for line in part.lines]))
            y += part.height  # noqa: PLW2901
    return fill(
        "drawing.svg",
        layout=layout,
        parts=parts,
        edges=zip(map(_path, layout.routes), edges.values(), strict=True),
        width=width,
        padding=_PADDING,
        line_height=_LINE_HEIGHT,
    )


def _wire(layers: Sequence[DrawnLayer]) -> tuple[list[list[int]], dict[Edge, list[str]]]:
    """The layers in each box, and the blobs that pass between each pair of boxes."""
    stacks: list[list[int]] = []
    writer: dict[str, int] = {}
    read: set[int] = set()
    edges: dict[Edge, list[str]] = {}
    for index, layer in enumerate(layers):
        if len(layer.tops) == 1 and tuple(layer.tops) == tuple(layer.bottoms):
            box = writer.get(layer.tops[0])
            if box is not None and box not in read and len(layers[stacks[box][0]].tops) == 1:
                stacks[box].append(index)
                continue
        for bottom in layer.bottoms:
            if bottom in writer:
                edges.setdefault((writer[bottom], len(stacks)), []).append(bottom)
                read.add(writer[bottom])
        writer.update(dict.fromkeys(layer.tops, len(stacks)))
        stacks.append([index])
    return stacks, edges


def _part(index: int, layer: DrawnLayer, marks: Mapping[int, Mark], stacked: bool) -> _Part:
    lines = _wrapped("name", printable(layer.name), printable(layer.type))
    if not stacked:
        tops = list(zip(layer.tops, layer.top_shapes, strict=False))
        if layer.type == "Split" and tops:
            tops = [(f"{len(tops)} copies", tops[0][1])]
        for top, shape in tops[:_MAX_TOPS]:
            is_repeated = top == layer.name and len(lines) > 1
            lines += _wrapped("top", "" if is_repeated else printable(top), shape_label(shape))
        if tops[_MAX_TOPS:]:
            lines.append(_Line("top", f"and {len(tops) - _MAX_TOPS} more", link=f"row-{index + 1}"))
    ranked = sorted(marks.items(), key=lambda item: list(SIGNS).index(item[1].level))
    for number, mark in ranked[:_MAX_MARKS]:
        text = f"{SIGNS[mark.level]} {printable(mark.label)}"
        lines.append(_Line(f"mark {mark.level}", text, link=f"mark-{number}"))
    if ranked[_MAX_MARKS:]:
        more = f"and {len(ranked) - _MAX_MARKS} more"
        lines.append(_Line("mark", more, link=f"mark-{ranked[_MAX_MARKS][0]}"))
    return _Part(index, layer, ranked[0][1].level if ranked else "", lines)


def _wrapped(kind: str, name: str, right: str) -> list[_Line]:
    """A long name takes several lines, because any part of it may be what tells layers apart."""
    pieces = [""]
    for character in _shortened(name, _MAX_NAME_LINES * (_MAX_COLUMNS - 2)):
        if screen_width(pieces[-1] + character) > _MAX_COLUMNS:
            pieces.append("")
        pieces[-1] += character
    if _Line(kind, pieces[-1], right).columns > _MAX_COLUMNS:
        pieces.append("")
    return [*(_Line(kind, piece) for piece in pieces[:-1]), _Line(kind, pieces[-1], right)]


def _fit_line(line: _Line, columns: int) -> _Line:
    right = _shortened(line.right, columns - 2)
    left = (
        _shortened(line.left, columns - screen_width(right) - 2 * bool(right)) if line.left else ""
    )
    return _Line(line.kind, left, right, line.link)


def _shortened(text: str, columns: int) -> str:
    """Keeps both ends of a text that is too long even for several lines."""
    short, keep = text, columns - 1
    while screen_width(short) > columns:
        short = f"{text[: keep // 2]}…{text[len(text) - (keep - keep // 2) :]}"
        keep -= 1
    return short


def _path(points: Sequence[Point]) -> str:
    steps = [f"M{points[0][0]:.0f} {points[0][1]:.0f}"]
    for (x0, y0), (x1, y1) in pairwise(points):
        middle = (y0 + y1) / 2
        curve = f"C{x0:.0f} {middle:.0f} {x1:.0f} {middle:.0f} {x1:.0f} {y1:.0f}"
        steps.append(f"V{y1:.0f}" if x0 == x1 else curve)
    return "".join(steps)
