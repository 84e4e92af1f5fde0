"""Critical incidents: deviations that are alike, ranked by how many people met them."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from readfit.analysis.tasks.alignment import Alignment
from readfit.analysis.tasks.model import state_name
from readfit.analysis.tasks.moves import EXTRA, MISSING, MOVE_NAMES, NOTHING
from readfit.analysis.tasks.notation import Known
from readfit.analysis.tasks.steps import Stack
from readfit.analysis.tasks.traces import Excerpt

MAX_INCIDENTS = 200  # listed, of the named and of the unnamed kinds
EXAMPLES = 3
_ABANDONED = len(MOVE_NAMES)


@dataclass(frozen=True)
class Incident:
    """A kind of stumble. Deviations with no correct action between them are one occurrence."""

    kind: str  # of its first deviation, or "abandoned"
    action: str | None  # what was done
    expected: tuple[str, ...]
    after: str | None  # the model's action before it
    goals: Stack
    state: str
    users: int
    occurrences: int
    edits: int
    name: str | None = None
    examples: tuple[Excerpt, ...] = ()

    def named(self, name: str) -> Known:
        """The line of a model that recognises this kind."""
        expected = self.expected[0] if self.kind in ("wrong", "missing") else None
        if self.kind == "missing":
            return Known(name, self.kind, expected, None, self.after, self.goals[1:])
        return Known(name, self.kind, self.action, expected, self.after, self.goals[1:])

    def is_a(self, known: Known) -> bool:
        own, goals = self.named(""), iter(self.goals)
        pairs = (own.action, known.action), (own.expected, known.expected), (own.after, known.after)
        return (
            known.kind == self.kind
            and all(wanted in (None, found) for found, wanted in pairs)
            and all(goal in goals for goal in known.goals)
        )


def find_incidents(alignment: Alignment) -> tuple[list[Incident], list[Incident], int]:
    """The unnamed kinds, the named ones, and how many kinds are unnamed in all."""
    a, edits, model, traces = alignment, alignment.edits, alignment.model, alignment.traces
    if not len(edits.move):
        return [], [], 0
    apart = (np.diff(edits.move) > 1) | (np.diff(edits.trace) > 0) | np.diff(edits.closing)
    first = np.flatnonzero(np.r_[True, apart])
    sizes = np.diff(np.r_[first, len(edits.move)])
    trace, move, closing = edits.trace[first], edits.move[first], edits.closing[first]
    kind = np.where(closing, _ABANDONED, edits.kind[first])
    last_event = traces.starts[trace + 1] - 1
    event = np.minimum(traces.starts[trace] + edits.position[first], last_event)
    event[closing] = last_event[closing]
    previous = move - ~closing
    keys = (
        kind,
        np.where(closing | (kind == MISSING), NOTHING, traces.log.action.codes[event]),
        np.where(closing, NOTHING, edits.expected[first]),
        np.where(previous >= a.starts[trace], a.action[previous], NOTHING),
        a.stack[move],
        np.where(closing, a.last_states[trace], edits.state[first]),
    )
    order = np.lexsort((trace, *keys))
    rows = np.array(keys).T[order]
    fresh = np.r_[True, np.diff(rows, axis=0).any(axis=1)]
    bounds = np.flatnonzero(np.r_[fresh, True])
    new_user = fresh | np.r_[True, np.diff(traces.log.user.codes[event[order]]) != 0]
    users, totals = (np.add.reduceat(v, bounds[:-1]) for v in (new_user.astype(int), sizes[order]))
    spans = list(pairwise(bounds.tolist()))
    listed: dict[bool, list[Incident]] = {False: [], True: []}
    unnamed = 0
    for group in np.lexsort((-totals, -np.diff(bounds), -users)).tolist():
        if not model.known and unnamed == MAX_INCIDENTS:
            return listed[False], [], len(spans)
        start, stop = spans[group]
        code, done, expected, after, stack, state = rows[start].tolist()
        allowed = model.table[state] if code in (EXTRA, _ABANDONED) else [expected]
        incident = Incident(
            (*MOVE_NAMES, "abandoned")[code],
            None if done == NOTHING else traces.log.action.names[done],
            tuple(model.actions[action] for action in allowed),
            None if after == NOTHING else model.actions[after],
            a.stacks[stack],
            state_name(state),
            int(users[group]),
            stop - start,
            int(totals[group]),
        )
        name = next((known.name for known in model.known if incident.is_a(known)), None)
        unnamed += name is None
        if len(found := listed[name is not None]) < MAX_INCIDENTS:
            shown = event[order[start:stop][new_user[start:stop]][:EXAMPLES]].tolist()
            found.append(replace(incident, name=name, examples=tuple(map(traces.excerpt, shown))))
    return listed[False], listed[True], unnamed
