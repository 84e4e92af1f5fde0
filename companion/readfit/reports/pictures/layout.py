"""Places a directed graph in rows, after Sugiyama.

States take the even rows, by their distance from the start. Every edge has a waypoint of its own
in each row that it passes, and the first holds its label, so no label or line covers a state.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from statistics import fmean

SWEEPS, GAP = 12, 14


@dataclass(eq=False)
class Spot:
    """A state or a waypoint. It reaches `left` and `right` of `x`."""

    left: float
    right: float
    height: float
    row: int = -1
    x: float = 0
    y: float = 0
    neighbours: list["Spot"] = field(default_factory=list)


def arrange(states: Sequence[Spot], edges: Sequence[tuple[Spot, Spot, Spot]]) -> list[list[Spot]]:
    """Set every spot's place. An edge is (source, label, target); its whole route comes back."""
    _rank(states, edges)
    routes = []
    for source, label, target in edges:
        step = -1 if target.row < source.row else 1
        label.row = source.row + step
        between = [Spot(0, 0, 0, row) for row in range(label.row + step, target.row, step)]
        routes.append([source, label, *between, target])
        for one, other in pairwise(routes[-1]):
            one.neighbours.append(other)
            other.neighbours.append(one)
    by_row = defaultdict(list)
    for spot in [*states, *(spot for route in routes for spot in route[1:-1])]:
        by_row[spot.row].append(spot)
    rows = _untangled([by_row[row] for row in sorted(by_row)])
    for sweep in range(2 * SWEEPS):
        for row in rows[:: -1 if sweep % 2 else 1]:
            _spread(row, [fmean([n.x for n in s.neighbours] or [s.x]) for s in row])
    shift, top = GAP - min(row[0].x - row[0].left for row in rows), 26.0
    for row in rows:
        height = max(spot.height for spot in row)
        for spot in row:
            spot.x, spot.y = spot.x + shift, top + height / 2
        top += height + min(18 + 2 * len(row), 40)
    return routes


def _rank(states: Sequence[Spot], edges: Sequence[tuple[Spot, Spot, Spot]]) -> None:
    """Breadth first from the first state, then from each one that is still out of reach."""
    for root in states:
        if root.row >= 0:
            continue
        below = [target.row for source, _, target in edges if source is root and target.row >= 0]
        root.row = max(2, below[0] - 2) if below else 0
        waiting = deque([root])
        while waiting:
            state = waiting.popleft()
            for source, _, target in edges:
                if source is state and target.row < 0:
                    target.row = state.row + 2
                    waiting.append(target)


def _untangled(rows: list[list[Spot]]) -> list[list[Spot]]:
    """Sort each row by its neighbours' mean place, down and up, and keep the fewest crossings."""
    tried = []
    for row in rows:
        _spread(row, [0.0] * len(row))
    for sweep in range(SWEEPS):
        step = -1 if sweep % 2 else 1
        for row in rows[::step]:
            row.sort(
                key=lambda s: fmean([n.x for n in s.neighbours if n.row == s.row - step] or [s.x])
            )
            _spread(row, [0.0] * len(row))
        tried.append((sum(map(_crossings, rows)), [row.copy() for row in rows]))
    best = min(tried, key=lambda attempt: attempt[0])[1]
    for row in best:
        _spread(row, [0.0] * len(row))
    return best


def _crossings(row: list[Spot]) -> int:
    lines = [(s.x, n.x) for s in row for n in s.neighbours if n.row > s.row]
    return sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(lines, 2))


def _spread(row: list[Spot], wanted: list[float]) -> None:
    """The mean of pushing rightwards and leftwards: near the wanted places, and never touching."""
    rightwards, leftwards = wanted.copy(), wanted.copy()
    gaps = [one.right + GAP + other.left for one, other in pairwise(row)]
    for i, gap in enumerate(gaps):
        rightwards[i + 1] = max(rightwards[i + 1], rightwards[i] + gap)
    for i, gap in reversed(list(enumerate(gaps))):
        leftwards[i] = min(leftwards[i], leftwards[i + 1] - gap)
    for spot, one, other in zip(row, rightwards, leftwards, strict=True):
        spot.x = (one + other) / 2
