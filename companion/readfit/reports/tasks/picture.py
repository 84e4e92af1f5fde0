"""The intended model, drawn over what people did."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from readfit.analysis.tasks.incidents import Incident
from readfit.analysis.tasks.model import State
from readfit.analysis.tasks.steps import shared_goals
from readfit.reports.blocks import Figure
from readfit.reports.pictures.graph import Edge, Node, state_graph

MAX_NODES, MAX_EDGES = 40, 110
UNFOLDED = 14  # with more states than this, a stretch with no choice in it becomes one arrow
_ACTIONS = 3  # named on one arrow

Counts = Mapping[tuple[str, str], int]  # by state and action


def model_figure(
    states: Sequence[State], counts: Counts | None = None, incidents: Sequence[Incident] = ()
) -> Figure | str:
    """The picture, or a sentence on why there is none."""
    by_name = {state.name: state for state in states}
    alerts = []
    for rank, incident in enumerate(incidents, 1):
        skips = incident.kind in ("wrong", "missing")
        target = by_name[incident.state].next[incident.expected[0]] if skips else incident.state
        what = f"{incident.kind} {incident.action or incident.expected[0]}"
        if incident.kind == "abandoned":
            target, what = "gave up", "stopped"
        label = f"#{rank} {what} ({incident.occurrences:,})"
        alerts.append(Edge(incident.state, target, label, 0.1, "alert"))
    entries = Counter(to for state in states for to in state.next.values())
    marked = {states[0].name, *(end for edge in alerts for end in (edge.source, edge.target))}
    passed = {
        state.name
        for state in (states if len(states) > UNFOLDED else ())
        if len(state.next) == entries[state.name] == 1 and not state.accepting
    } - marked
    shown = [state for state in states if state.name not in passed]
    edges = [edge for state in shown for edge in _arrows(state, by_name, passed, counts)]
    if len(shown) > MAX_NODES or len(edges) > MAX_EDGES:
        return (
            f"With {len(states):,} states, the model is too large to draw. Its table has them all."
        )
    nodes = [Node(s.name, _title(s), s is states[0], s.accepting) for s in shown]
    nodes += [Node("gave up", "gave up")] if "gave up" in marked else []
    caption = "The model starts at the filled state, and may end at one with a double border."
    if counts is not None:
        caption += (
            " Numbers count the times that people took an arrow, and nobody took a grey dashed one."
            " The arrows marked # are the top incidents."
        )
    return Figure(state_graph(nodes, edges + alerts), caption)


def _title(state: State) -> str:
    """Its name, and the innermost goal that is certain there."""
    return "\n".join([state.name, *shared_goals(state.stacks)[1:][-1:]])


def _arrows(
    state: State, by_name: Mapping[str, State], passed: set[str], counts: Counts | None
) -> list[Edge]:
    ways = defaultdict(list)
    for action, to in state.next.items():
        chain = [action]
        while to in passed:
            ((onward, to),) = by_name[to].next.items()
            chain.append(onward)
        text = (
            " → ".join(chain) if len(chain) < 3 else f"{action} … {chain[-1]}, {len(chain)} steps"
        )
        ways[to].append((counts[state.name, action] if counts else 0, text))
    most = max(counts.values()) or 1 if counts else 1
    edges = []
    for to, found in ways.items():
        found.sort(key=lambda way: -way[0])
        lines = [f"{text} ({n:,})" if counts else text for n, text in found[:_ACTIONS]]
        lines += [f"and {len(found) - _ACTIONS} more"] if len(found) > _ACTIONS else []
        total = sum(n for n, _ in found)
        weight = min(total / most, 1) if counts else 0.2
        unused = bool(counts) and not total
        edges.append(
            Edge(state.name, to, "\n".join(lines), weight, "dashed" if unused else "solid")
        )
    return edges
