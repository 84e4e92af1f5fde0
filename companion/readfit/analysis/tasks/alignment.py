"""The optimal alignment of every trace in a log, as arrays with one entry for each move."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.tasks.aligner import Aligner
from readfit.analysis.tasks.frontier import Thing
from readfit.analysis.tasks.model import TaskModel
from readfit.analysis.tasks.moves import EXTRA, MISSING, NOTHING, Edit, Reading
from readfit.analysis.tasks.steps import Stack
from readfit.analysis.tasks.traces import Traces
from readfit.errors import ReadfitError

_BATCH = 200_000  # events that are Python lists at one time

Integers = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Edits:
    """Every deviation, in order. Each trace has as many as its cost."""

    trace: Integers
    move: Integers  # for a closing edit, the trace's last move
    position: Integers  # of the event in its trace; a missing action belongs before that event
    kind: Integers
    expected: Integers
    state: Integers
    closing: NDArray[np.bool_]  # it stands for a task that was left unfinished


@dataclass(frozen=True, eq=False)
class Alignment:
    """A move is an event, or an action that is missing. An unfinished trace just stops."""

    model: TaskModel
    traces: Traces
    stacks: tuple[Stack, ...]
    starts: NDArray[np.intp]  # trace n has the moves starts[n]:starts[n + 1]
    kind: NDArray[np.int8]
    action: Integers  # the model's; for an extra event, the last that it made before
    state: Integers  # before the move
    stack: Integers
    kept: NDArray[np.int16]  # goals that stay open after the move
    edits: Edits

    @property
    def costs(self) -> NDArray[np.intp]:
        return np.bincount(self.edits.trace, minlength=len(self.traces))

    @property
    def abandoned(self) -> NDArray[np.bool_]:
        return np.bincount(self.edits.trace[self.edits.closing], minlength=len(self.traces)) > 0

    @cached_property
    def last_states(self) -> Integers:
        """Where each trace stops."""
        last, table = self.starts[1:] - 1, self.model.table
        moves = zip(*(c[last].tolist() for c in (self.kind, self.state, self.action)), strict=True)
        return np.array([s if kind == EXTRA else table[s][a] for kind, s, a in moves], np.int32)

    @property
    def event_stacks(self) -> Integers:
        return self.stack.compress(self.kind != MISSING)


def align(model: TaskModel, traces: Traces) -> Alignment:
    aligner = Aligner(model)
    readings = _read(aligner, traces)
    starts = np.cumsum([0, *(len(reading.choices) for reading in readings)])
    choice = np.concatenate([reading.choices for reading in readings])
    edits = _edits(model, readings, starts)
    kind = np.zeros(len(choice), np.int8)
    kind[edits.move[~edits.closing]] = edits.kind[~edits.closing]
    step, state, kept = np.array(aligner.labeller.choices, np.int32).T
    state = state[choice]
    state[edits.move[~edits.closing]] = edits.state[~edits.closing]

    # An extra event takes the choice before it, and only the goals which that leaves open.
    extra = np.flatnonzero(kind == EXTRA)
    opens = np.isin(extra, starts) | (np.diff(extra, prepend=-2) > 1)
    first = extra[opens][np.cumsum(opens) - 1]
    choice[extra] = np.where(np.isin(first, starts), 0, choice[first - 1])

    root = (next(iter(model.rules)),)
    goals = [model.steps[s].goals if s >= 0 else root for s in step.tolist()]
    kept = np.maximum(kept, 1).astype(np.int16)
    stacks = {s.goals[:n]: 0 for s in model.steps for n in range(1, len(s.goals) + 1)}
    numbers = {stack: number for number, stack in enumerate(stacks)}
    stack = np.array([numbers[g] for g in goals], np.int32)[choice]
    between = [numbers[g[:n]] for g, n in zip(goals, kept.tolist(), strict=True)]
    stack[extra] = np.array(between)[choice[extra]]
    names = tuple(stacks)
    for reading, end in zip(readings, starts[1:].tolist(), strict=True):
        for back, depth in enumerate(reading.certain, 1):
            stack[end - back] = numbers[names[stack[end - back]][:depth]]
    action = np.array([*model.codes, NOTHING], np.int32)[step][choice]
    return Alignment(model, traces, names, starts, kind, action, state, stack, kept[choice], edits)


def _read(aligner: Aligner, traces: Traces) -> list[Reading]:
    """Each trace's reading. Traces that are alike are aligned once."""
    model, log = aligner.model, traces.log
    known = {action: code for code, action in enumerate(model.actions)}
    codes = np.array([known.get(name, len(known)) for name in log.action.names], np.int32)
    events = codes[log.action.codes][:, None]
    if model.variables:
        if log.object is None:
            raise ReadfitError(
                f"The model compares objects (<{model.variables[0]}>)."
                " Name the log's column of objects with --object."
            )
        events = np.c_[events, log.object.codes]
    keys = [events[start:stop].tobytes() for start, stop in traces.spans()]
    batches: list[list[bytes]] = [[]]
    size = 0
    for key in dict.fromkeys(keys):
        if (size := size + len(key)) > 4 * _BATCH:
            batches.append([])
            size = len(key)
        batches[-1].append(key)
    found: dict[bytes, Reading] = {}
    for batch in batches:
        rows, width = [memoryview(key).cast("i") for key in batch], events.shape[1]
        things: Sequence[Sequence[Thing]] | None = None
        if model.variables:
            things = [[None if code < 0 else code for code in row[1::2]] for row in rows]
        readings = aligner.read([row[::width].tolist() for row in rows], things)
        for key, (choices, *rest) in zip(batch, readings, strict=True):
            found[key] = Reading._make((array("i", choices), *rest))
    return [found[key] for key in keys]


def _edits(model: TaskModel, readings: list[Reading], starts: NDArray[np.intp]) -> Edits:
    lists: list[Sequence[Edit]] = [part for r in readings for part in (r.edits, r.closing)]
    part = np.repeat(np.arange(len(lists), dtype=np.int32), [len(edits) for edits in lists])
    fields = np.fromiter(chain.from_iterable(chain.from_iterable(lists)), np.int32, 5 * len(part))
    move, position, kind, expected, subset = fields.reshape(-1, 5).T
    trace, closing = part // 2, part % 2 == 1
    move = np.where(closing, starts[trace + 1] - 1, starts[trace] + move).astype(np.int32)
    state = np.array(model.state_of, np.int32)[subset]
    return Edits(trace, move, position, kind, expected, state, closing)
