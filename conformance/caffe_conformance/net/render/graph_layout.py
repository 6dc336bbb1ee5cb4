"""Places the boxes and edges of a graph whose edges all point to later boxes.

Boxes go in rows by longest path. An edge that skips rows holds a narrow slot in each, so it never
runs behind a box. Each row in turn then moves as near to its neighbours as the room allows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Edge: TypeAlias = tuple[int, int]

_MARGIN = 12
_BOX_GAP = 20
_LANE_WIDTH = 12
_ROW_GAP = 30
_WIDEST_ROW_GAP = 90
# Lanes weigh less than boxes, which keeps the trunk of a residual net straight.
_LANE_WEIGHT = 0.001
# Slots grow with edges times rows. Past this many, the longest edges share one lane at the side.
_MAX_SLOTS = 30_000


@dataclass(frozen=True)
class GraphLayout:
    width: float
    height: float
    corners: list[Point]  # each box's top left
    routes: list[list[Point]]  # each edge's points, from top to bottom


@dataclass(eq=False, slots=True)
class _Slot:
    row: int
    width: float
    weight: float
    x: float = 0.0  # the centre
    above: list["_Slot"] = field(default_factory=list)
    below: list["_Slot"] = field(default_factory=list)


def lay_out(box_width: float, heights: Sequence[float], edges: Sequence[Edge]) -> GraphLayout:
    if not heights:
        return GraphLayout(0, 0, [], [])
    boxes = [_Slot(row, box_width + _BOX_GAP, 1.0) for row in _rows(len(heights), edges)]
    chains = _chains(boxes, edges)
    rows: list[list[_Slot]] = [[] for _ in range(max(box.row for box in boxes) + 1)]
    for slot in (*boxes, *(lane for chain in chains for lane in chain[1:-1])):
        rows[slot.row].append(slot)
    right = _place(rows)
    spans = _row_spans(rows, boxes, heights)

    routes = []
    for (source, _), chain, (leaves, arrives) in zip(
        edges, chains, _endpoints(chains, box_width), strict=True
    ):
        first, last = chain[0].row, chain[-1].row
        points = [(leaves, spans[first][0] + heights[source]), (leaves, spans[first][1])]
        points += ((lane.x, y) for lane in chain[1:-1] for y in spans[lane.row])
        if len(chain) < last - first + 1:
            points += [(right, spans[first + 1][0]), (right, spans[last - 1][1])]
        routes.append(_simplify_route([*points, (arrives, spans[last][0])]))
    corners = [(box.x - box_width / 2, spans[box.row][0]) for box in boxes]
    return GraphLayout(right + _MARGIN, spans[-1][1] + _MARGIN, corners, routes)


def _rows(count: int, edges: Sequence[Edge]) -> list[int]:
    rows = [0] * count
    for source, target in sorted(edges):
        rows[target] = max(rows[target], rows[source] + 1)
    # A box with no input is placed just above its first reader.
    targets = {target for _, target in edges}
    first_read: dict[int, int] = {}
    for source, target in edges:
        if source not in targets:
            first_read[source] = min(first_read.get(source, count), rows[target])
    return [first_read.get(box, row + 1) - 1 for box, row in enumerate(rows)]


def _chains(boxes: Sequence[_Slot], edges: Sequence[Edge]) -> list[list[_Slot]]:
    """For each edge: its source, a lane in each row between, and its target."""
    chains = [[boxes[source], boxes[target]] for source, target in edges]
    slots = 0
    for chain in sorted(chains, key=lambda chain: chain[1].row - chain[0].row):
        between = range(chain[0].row + 1, chain[1].row)
        slots += len(between)
        if slots > _MAX_SLOTS:
            break
        chain[1:1] = (_Slot(row, _LANE_WIDTH, _LANE_WEIGHT) for row in between)
        for upper, lower in pairwise(chain):
            upper.below.append(lower)
            lower.above.append(upper)
    return chains


def _place(rows: Sequence[list[_Slot]]) -> float:
    """Sets each slot's `x`, and returns the right edge."""
    for downwards in (True, False, True):
        for row in rows if downwards else reversed(rows):
            wanted = {
                slot: _mean_position(slot, slot.above if downwards else slot.below) for slot in row
            }
            row.sort(key=wanted.__getitem__)
            _pack(row, _near_centre(row, [wanted[slot] for slot in row]))
    shift = _MARGIN - min(row[0].x - row[0].width / 2 for row in rows)
    for row in rows:
        for slot in row:
            slot.x = round(slot.x + shift)
    return max(row[-1].x + row[-1].width / 2 for row in rows)


def _mean_position(slot: _Slot, neighbours: Sequence[_Slot]) -> float:
    if not neighbours:
        return slot.x
    return round(sum(n.x * n.weight for n in neighbours) / sum(n.weight for n in neighbours))


def _near_centre(row: Sequence[_Slot], wanted: Sequence[float]) -> list[float]:
    """Limits how far boxes move sideways, because small shifts add up in a deep net."""
    reach = sum([slot.width for slot in row if slot.weight > _LANE_WEIGHT][1:]) / 2
    return [
        min(max(x, -reach), reach) if slot.weight > _LANE_WEIGHT else x
        for slot, x in zip(row, wanted, strict=True)
    ]


def _pack(row: Sequence[_Slot], wanted: Sequence[float]) -> None:
    """The least-squares positions that keep the order and do not overlap (isotonic regression)."""
    ends = accumulate(slot.width for slot in row)
    offsets = [end - slot.width / 2 for end, slot in zip(ends, row, strict=True)]
    runs: list[tuple[float, float, int]] = []  # of slots that touch: position, weight, length
    for slot, x, offset in zip(row, wanted, offsets, strict=True):
        position, weight, length = x - offset, slot.weight, 1
        while runs and runs[-1][0] > position:
            other, other_weight, other_length = runs.pop()
            position = (position * weight + other * other_weight) / (weight + other_weight)
            weight, length = weight + other_weight, length + other_length
        runs.append((position, weight, length))
    positions = (position for position, _, length in runs for _ in range(length))
    for slot, position, offset in zip(row, positions, offsets, strict=True):
        slot.x = position + offset


def _row_spans(
    rows: Sequence[Sequence[_Slot]], boxes: Sequence[_Slot], heights: Sequence[float]
) -> list[tuple[float, float]]:
    """Each row's top and bottom. Edges that travel far sideways get more room to turn."""
    tallest = [0.0] * len(rows)
    for box, height in zip(boxes, heights, strict=True):
        tallest[box.row] = max(tallest[box.row], height)
    spans, top = [], float(_MARGIN)
    for row, height in zip(rows, tallest, strict=True):
        spans.append((top, top + height))
        travel = max((abs(slot.x - n.x) for slot in row for n in slot.below), default=0)
        top += height + min(_ROW_GAP + travel // 12, _WIDEST_ROW_GAP)
    return spans


def _endpoints(chains: Sequence[Sequence[_Slot]], box_width: float) -> list[tuple[float, float]]:
    """Where each edge leaves and arrives: spread along the box, in the order of the far ends."""
    sides = []
    for end, neighbour in ((0, 1), (-1, -2)):
        sharing: dict[_Slot, list[int]] = {}
        for i in sorted(range(len(chains)), key=[c[neighbour].x for c in chains].__getitem__):
            sharing.setdefault(chains[i][end], []).append(i)
        xs = [0.0] * len(chains)
        for box, members in sharing.items():
            step = box_width / (len(members) + 1)
            for place, i in enumerate(members, start=1):
                xs[i] = round(box.x - box_width / 2 + place * step)
        sides.append(xs)
    return list(zip(*sides, strict=True))


def _simplify_route(points: Sequence[Point]) -> list[Point]:
    kept = [points[0]]
    for point, following in pairwise(points[1:]):
        if point != kept[-1] and not kept[-1][0] == point[0] == following[0]:
            kept.append(point)
    return [*kept, points[-1]]
