"""A group's automaton (Eq. 11), and the paper's five rules that put it into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.behaviour.automata import Labels, WeightedAutomata
from readfit.analysis.behaviour.result import Transition
from readfit.analysis.behaviour.wording import seconds
from readfit.prose import listed
from readfit.traces.log import EventLog

THRESHOLD = 0.1  # of rules 2 and 3
MOST_TRANSITIONS = 1000

Control = tuple[str | None, str]  # a panel, where it is known, and an action


@dataclass(frozen=True, eq=False)
class GroupAutomaton:
    """An action that nothing ever follows has no weights, rather than 0/0."""

    automata: WeightedAutomata
    columns: NDArray[np.intp]
    counts: NDArray[np.float64]
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, automata: WeightedAutomata, members: NDArray[np.bool_]) -> "GroupAutomaton":
        counts = members.astype(np.float32) @ automata.counts
        columns = np.flatnonzero(counts)
        made, source = counts[columns].astype(np.float64), automata.source[columns]
        return cls(automata, columns, made, made / np.bincount(source, made)[source])

    def transitions(self) -> list[Transition]:
        source, target = self.automata.source[self.columns], self.automata.target[self.columns]
        # Columns are sorted, so the bins of one pair of actions stand together.
        opens = (np.diff(source, prepend=-1) != 0) | (np.diff(target, prepend=-1) != 0)
        starts = np.append(np.flatnonzero(opens), len(opens))
        totals, found = np.add.reduceat(self.counts, starts[:-1]), []
        names = (*self.automata.actions, None)
        for pair in np.argsort(-totals, kind="stable")[:MOST_TRANSITIONS]:
            first, own = starts[pair], slice(starts[pair], starts[pair + 1])
            bins = self.automata.bin[self.columns[own]]
            weights = np.bincount(bins, self.weights[own], self.automata.bins).round(4).tolist()
            to = self.automata.actions[target[first]]
            found.append(Transition(names[source[first]], to, int(totals[pair]), weights))
        return found

    def pace_rules(self) -> list[str]:
        edges, bins = self.automata.edges, self.automata.bin[self.columns]
        strong = (self.weights > THRESHOLD) & (
            self.automata.source[self.columns] != self.automata.start
        )
        rules = []
        if edges and strong[bins == len(edges)].any():
            rules.append(
                "Rule 2: they show asynchronous use, meaning a usual step that comes after a "
                f"pause of over {seconds(edges[-1])}."
            )
        if edges and strong[bins == 0].any():
            rules.append(
                "Rule 3: they show synchronous use, meaning a usual step that comes within "
                f"{seconds(edges[0])}."
            )
        return rules


def controls_used(
    log: EventLog, labels: Labels, catalogue: Mapping[str, Sequence[str]] | None
) -> list[set[Control]]:
    """For each group. Panels come from the catalogue, or else from the log's own column."""
    size, panel = len(log.action.names), None if catalogue else log.panel
    keys = (
        log.action.codes if panel is None else log.action.codes + (panel.codes + 1) * np.int64(size)
    )
    panel_names = (None, *(panel.names if panel else ()))
    panels_of: dict[str, list[str | None]] = {}
    for name, actions in (catalogue or {}).items():
        for action in actions:
            panels_of.setdefault(action, []).append(name or None)
    group_of, used = labels.astype(np.int8)[log.user.codes], []
    for group in range(int(labels.max()) + 1):
        found = (divmod(key, size) for key in np.unique(keys[group_of == group]).tolist())
        named = [(panel_names[place], log.action.names[code]) for place, code in found]
        used.append({(p, a) for own, a in named for p in panels_of.get(a, [own])})
    return used


def usage_rules(own: set[Control], anyones: set[Control]) -> list[str]:
    """Rule 4 says nothing of a panel that rule 5 covers, and neither of what nobody used."""
    visited = {panel for panel, _ in own} | {None}
    missed: dict[str | None, list[str]] = {}
    for panel, action in sorted(anyones - own, key=lambda control: (control[0] or "", control[1])):
        missed.setdefault(panel, []).append(action)
    rules = [
        f"Rule 4: they never use {listed(actions)}{f' in the panel “{panel}”' if panel else ''}."
        for panel, actions in missed.items()
        if panel in visited
    ]
    avoided = [panel for panel in missed if panel and panel not in visited]
    panels = f"panel{'s' * (len(avoided) > 1)} {listed(avoided)}"
    return rules[:20] + [f"Rule 5: they never use the {panels}."] * bool(avoided)
