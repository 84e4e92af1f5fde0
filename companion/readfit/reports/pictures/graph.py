"""States and the transitions between them."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from textwrap import TextWrapper
from typing import Literal

from markupsafe import Markup

from readfit.reports.pictures.layout import GAP, Spot, arrange
from readfit.reports.pictures.svg import element, picture, shortened, text, text_width

LINE, LOOP, ARROW = 16, 24, 8

_WRAPPER = TextWrapper(20)
_WRAPPER.wordsep_re = re.compile(r"( +|(?<=\w[/_.:-])(?=\w))")  # paths break between their parts


@dataclass(frozen=True)
class Node:
    id: Hashable
    label: str
    start: bool = False
    accepting: bool = False


@dataclass(frozen=True)
class Edge:
    source: Hashable
    target: Hashable
    label: str = ""
    weight: float = 0.2  # from 0 to 1: the line's thickness
    style: Literal["solid", "dashed", "alert"] = "solid"


def state_graph(nodes: Sequence[Node], edges: Sequence[Edge]) -> str:
    """Top to bottom from the start. Long labels wrap, and show in full on hover."""
    if not nodes:
        return ""
    nodes = sorted(nodes, key=lambda node: not node.start)
    loops = defaultdict(list)
    for edge in edges:
        if edge.source == edge.target:
            loops[edge.source].append(edge)
    links = [edge for edge in edges if edge.source != edge.target]
    spots = {node.id: _state_spot(node, loops[node.id]) for node in nodes}
    routes = arrange(
        list(spots.values()),
        [(spots[edge.source], _label_spot(edge.label), spots[edge.target]) for edge in links],
    )
    parts = [_link(edge, route) for edge, route in zip(links, routes, strict=True)]
    for edge, (_, at, *_) in zip(links, routes, strict=True):
        parts.append(_words(edge.label, at.x + 7, at.y, "start", f"label {edge.style}"))
    parts += [_state(node, spots[node.id], loops[node.id]) for node in nodes]
    every = [*spots.values(), *(spot for route in routes for spot in route)]
    width = max(spot.x + spot.right for spot in every) + GAP
    height = max(spot.y + spot.height / 2 for spot in every) + GAP
    return picture(width, height, f"{len(nodes)} states and {len(edges)} transitions", parts)


def _lines(label: str) -> list[str]:
    return [line for part in label.split("\n") for line in _WRAPPER.wrap(shortened(part, 54))]


def _label_spot(label: str) -> Spot:
    lines = _lines(label)
    return Spot(2, 7 + max(map(text_width, lines), default=0), LINE * len(lines))


def _state_spot(node: Node, loops: list[Edge]) -> Spot:
    name, beside = _label_spot(node.label), [_label_spot(loop.label) for loop in loops]
    half = max(name.right / 2 + 9, 22)
    room = max((LOOP + label.right for label in beside), default=0)
    return Spot(half, half + room, max(name.height + 16, sum(max(s.height, 20) for s in beside)))


def _words(label: str, x: float, y: float, anchor: str, kind: str = "") -> Markup:
    lines = _lines(label)
    top = y - LINE * (len(lines) - 1) / 2
    written = (text(line, x, top + LINE * i, anchor, kind) for i, line in enumerate(lines))
    return element("g", element("title", label), *written) if lines else Markup()


def _arrow(edge: Edge, path: str, x: float, y: float, dx: float, dy: float) -> Markup:
    """A line and its head. The head's tip is at (x, y), and it points along (dx, dy)."""
    back_x, back_y = x - (ARROW + 1) * dx, y - (ARROW + 1) * dy
    head = (x, y, back_x + 5 * dy, back_y + 5 * dx, back_x - 5 * dy, back_y - 5 * dx)
    return element(
        "g",
        element("path", d=path, stroke_width=1 + 3.5 * min(max(edge.weight, 0), 1)),
        element("polygon", points=" ".join(f"{value:.1f}" for value in head)),
        class_=f"edge {edge.style}",
    )


def _port(state: Spot, towards: Spot) -> tuple[float, float]:
    """Edges share the side of a state in the order of where they lead, so they do not cross."""
    side = sorted((n for n in state.neighbours if n.row == towards.row), key=lambda n: n.x)
    pitch = min(18, (2 * state.left - 10) / len(side))
    x = state.x + pitch * (side.index(towards) - (len(side) - 1) / 2)
    return x, state.y + (towards.row - state.row) * state.height / 2


def _link(edge: Edge, route: list[Spot]) -> Markup:
    source, *waypoints, target = route
    heading = target.row - waypoints[-1].row
    tip_x, tip_y = _port(target, waypoints[-1])
    start, end = _port(source, waypoints[0]), (tip_x, tip_y - heading * ARROW)
    path = "M{:.1f} {:.1f}".format(*start)
    if source.row == target.row:  # a U below the row, with the label under its lowest point
        x, y = waypoints[0].x, waypoints[0].y - waypoints[0].height / 2 - 2
        path += (
            f"Q{start[0]:.1f} {y:.1f} {x:.1f} {y:.1f}Q{tip_x:.1f} {y:.1f} {tip_x:.1f} {end[1]:.1f}"
        )
    else:
        sides = [(s.x, s.y + way * heading * s.height / 2) for s in waypoints for way in (-1, 1)]
        for (x0, y0), (x1, y1) in pairwise([start, *sides, end]):
            middle = (y0 + y1) / 2
            path += f"C{x0:.1f} {middle:.1f} {x1:.1f} {middle:.1f} {x1:.1f} {y1:.1f}"
    return _arrow(edge, path, tip_x, tip_y, 0, heading)


def _state(node: Node, spot: Spot, loops: list[Edge]) -> Markup:
    top, right = spot.y - spot.height / 2, spot.x + spot.left
    parts = [
        element(
            "rect",
            x=spot.x - spot.left + inset,
            y=top + inset,
            width=2 * (spot.left - inset),
            height=spot.height - 2 * inset,
            rx=9 - inset,
            class_="state start" if node.start else "state",
        )
        for inset in ((0, 3) if node.accepting else (0,))
    ]
    parts.append(_words(node.label, spot.x, spot.y, "middle", "start" if node.start else ""))
    for place, loop in enumerate(loops):
        y = top + spot.height * (place + 0.5) / len(loops)
        path = f"M{right:.1f} {y - 7:.1f}h12c12 0 12 14 0 14h-4"
        parts.append(_arrow(loop, path, right, y + 7, -1, 0))
        parts.append(_words(loop.label, right + LOOP + 3, y, "start", f"label {loop.style}"))
    return element("g", *parts)
