"""A group's automaton as a picture of its busiest part, and as a table."""

from collections import Counter
from collections.abc import Sequence

from readfit.analysis.behaviour.result import Trait, Transition
from readfit.prose import percent
from readfit.reports.blocks import Block, Cell, Figure, Part, Share, Table
from readfit.reports.pictures.graph import Edge, Node, state_graph

STATES, ARROWS, ROWS = 10, 16, 60
LEAST_WEIGHT = 0.1  # the paper's


def automaton_blocks(
    transitions: Sequence[Transition], edges: Sequence[str], traits: Sequence[Trait]
) -> list[Block]:
    """`transitions` has the commonest first, and `edges` are the duration bins' in words."""
    drawn = pictured(transitions, next((t.actions for t in traits if t.more), []))
    states = dict.fromkeys(state for t in drawn for state in (t.source, t.target))
    most = max(t.count for t in drawn)
    arrows = [
        Edge(
            t.source,
            t.target,
            percent(sum(t.weights)),
            t.count / most,
            "dashed" if edges and t.weights[-1] > sum(t.weights) / 2 else "solid",
        )
        for t in drawn
    ]
    nodes = [Node(state, "Start" if state is None else state, state is None) for state in states]
    caption = "The main transitions, each with its share of what follows that action."
    caption += " Thicker ones are commoner."
    caption += f" Dashed ones mostly come after a pause of over {edges[-1]}." if edges else ""
    bins = [*(f"Within {edge}" for edge in edges), f"Over {edges[-1]}"] if edges else []
    rows: list[list[Cell]] = []
    for t in transitions[:ROWS]:
        paced: list[Cell] = [Share(weight) if t.source else None for weight in t.weights]
        rows.append([t.source or "(start)", t.target, t.count, Share(sum(t.weights))])
        rows[-1] += paced[: len(bins)]
    table = Table("The commonest transitions", ["From", "To", "Times", "Share", *bins], rows)
    return [
        Figure(state_graph(nodes, arrows), caption),
        Part("The transitions as a table", [table], True),
    ]


def pictured(transitions: Sequence[Transition], trait: Sequence[str]) -> list[Transition]:
    """Lead to the group's trait, and grow a tree by the commonest way to a new state.

    Then add the likely ways between the states.
    """
    visits = Counter[str | None]()
    for transition in transitions:
        visits[transition.target] += transition.count
    busy = {state for state, _ in visits.most_common(2 * STATES)}
    entry = next((t for t in transitions if t.source is None), transitions[0])
    drawn = [entry, *_way(transitions, {entry.source, entry.target}, trait[0] if trait else None)]
    drawn += [t for t in transitions if [t.source, t.target] == list(trait) and t not in drawn]
    reached = {state for t in drawn for state in (t.source, t.target)}
    for _ in range(STATES + 1 - len(reached)):
        ways = (t for t in transitions if t.source in reached and t.target not in reached)
        if way := max(ways, key=lambda t: (t.target in busy, t.count), default=None):
            drawn.append(way)
            reached.add(way.target)
    likely = [
        t
        for t in transitions
        if {t.source, t.target} <= reached and sum(t.weights) >= LEAST_WEIGHT and t not in drawn
    ]
    return [*drawn, *likely][:ARROWS]


def _way(
    transitions: Sequence[Transition], starts: set[str | None], goal: str | None
) -> list[Transition]:
    """A shortest way by common transitions, or none if it would fill half the picture."""
    ways: dict[str | None, list[Transition]] = {state: [] for state in starts}
    for _ in range(STATES // 2):
        known = dict(ways)
        for t in transitions:
            if t.source in known:
                ways.setdefault(t.target, [*known[t.source], t])
    return ways.get(goal, [])
