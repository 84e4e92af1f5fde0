"""Each time that somebody pursued a goal: how it ended, how long it took, and its errors."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from readfit.analysis.tasks.alignment import Alignment
from readfit.analysis.tasks.moves import EXTRA, MATCH, MISSING, NOTHING
from readfit.analysis.tasks.restarts import dropped_attempts
from readfit.analysis.tasks.steps import Stack

COMPLETED, ABANDONED, UNRECOGNISED = range(3)
OUTCOMES = ("completed", "abandoned", "unrecognised")
# An alignment forces any events into runs. One counts only if the user really made most of its
# steps: all but one, or all but this share. Extra actions do not count against it.
UNDONE_SHARE = 0.25


class Run(Struct, frozen=True, gc=False):
    user: str
    session: str | None
    task: str
    method: str
    start: int  # its events are start:end in the trace
    end: int
    cost: int
    seconds: float | None
    outcome: str


@dataclass(frozen=True)
class GoalSummary:
    goals: Stack
    is_task: bool
    users: int
    runs: int
    completed: int
    abandoned: int
    unrecognised: int
    completion_rate: float
    median_seconds: float | None  # of the completed runs
    errors: int


@dataclass(frozen=True, eq=False)
class Runs:
    """The runs of the goals at one depth of the stack."""

    goal: NDArray[Any]  # a number in `Alignment.stacks`
    last_stack: NDArray[Any]
    trace: NDArray[Any]
    start: NDArray[Any]  # events of the log
    end: NDArray[Any]
    cost: NDArray[Any]
    seconds: NDArray[Any]
    outcome: NDArray[Any]

    def costliest(self, count: int) -> "Runs":
        chosen = np.sort(np.argsort(-self.cost, kind="stable")[:count])
        return Runs(**{name: column[chosen] for name, column in vars(self).items()})


def runs_by_depth(alignment: Alignment) -> Iterator[Runs]:
    a, time = alignment, alignment.traces.log.time
    numbers = {stack: number for number, stack in enumerate(a.stacks)}
    depth_of = np.array([len(stack) for stack in a.stacks], np.int16)[a.stack]
    last_moves = a.starts[1:] - 1
    kept = a.kept.copy()
    kept[last_moves] = 0
    events, matches, steps = (
        np.r_[np.int32(0), np.cumsum(mask, dtype=np.int32)]
        for mask in (a.kind != MISSING, a.kind == MATCH, a.kind != EXTRA)
    )
    # The move at or before each one that was a step of the model, and that was a match.
    moves = np.arange(len(a.kind), dtype=np.int32)
    last_step, last_match = (
        np.maximum.accumulate(np.where(mask, moves, 0))
        for mask in (a.kind != EXTRA, a.kind == MATCH)
    )
    given_up = np.zeros(len(a.kind), bool)
    given_up[last_moves[a.abandoned]] = True
    for depth in range(1, depth_of.max() + 1):
        inside = depth_of >= depth
        goes_on = (kept >= depth) & inside & np.roll(inside, -1)
        first = np.flatnonzero(inside & ~np.roll(goes_on, 1))
        last = np.flatnonzero(inside & ~goes_on)
        stopped = given_up[last] & (a.kept[last] >= depth)
        done = matches[last + 1] - matches[first]
        asked = steps[last_match[last] + 1] - steps[first]
        outcome = np.where(stopped | (last_step[last] > last_match[last]), ABANDONED, COMPLETED)
        outcome[(done == 0) | (asked - done > np.maximum(1, UNDONE_SHARE * asked))] = UNRECOGNISED
        # The closing edits go to the goals that were left open.
        edits = a.edits.move[~a.edits.closing | (a.kept[a.edits.move] >= depth)]
        cost = edits.searchsorted(last, "right") - edits.searchsorted(first)
        stack, last_stack = a.stack[first], a.stack[last_step[last]]
        if dropped := list(dropped_attempts(a, depth, first, last, events)):
            since, until, goals, run = np.array(
                [(d.first, d.last, numbers[d.goals], d.run) for d in dropped]
            ).T
            within, sizes = run != NOTHING, until + 1 - since
            np.add.at(first, run[within], sizes[within])
            np.subtract.at(cost, run[within], sizes[within])
            # A run that was nothing but such attempts is gone.
            order = np.argsort(np.r_[first, since])
            order = order[np.r_[first <= last, np.ones(len(since), bool)][order]]
            first, last, cost, stack, last_stack, outcome = (
                np.r_[old, new][order]
                for old, new in zip(
                    (first, last, cost, stack, last_stack, outcome),
                    (since, until, sizes, goals, goals, np.full(len(since), ABANDONED)),
                    strict=True,
                )
            )
        start, end = events[first], events[last + 1]
        seconds = np.full(len(first), np.nan)
        if time is not None:
            seconds[end > start] = time[end[end > start] - 1] - time[start[end > start]]
        goal = np.array([numbers[goals[:depth]] for goals in a.stacks])[stack]
        trace = a.starts.searchsorted(first, "right") - 1
        yield Runs(goal, last_stack, trace, start, end, cost, seconds, outcome)


def summarise(alignment: Alignment, runs: Runs) -> Iterator[GoalSummary]:
    users = alignment.traces.log.user.codes[alignment.traces.starts[runs.trace]]
    order = np.argsort(runs.goal, kind="stable")
    for part in np.split(order, np.flatnonzero(np.diff(runs.goal[order])) + 1):
        stack, outcome = alignment.stacks[runs.goal[part[0]]], runs.outcome[part]
        completed, abandoned, unrecognised = np.bincount(outcome, minlength=3).tolist()
        times = runs.seconds[part][outcome == COMPLETED]
        times = times[~np.isnan(times)]
        yield GoalSummary(
            stack,
            alignment.model.task_span(stack)[0] == len(stack),
            len(np.unique(users[part])),
            len(part),
            completed,
            abandoned,
            unrecognised,
            completed / len(part),
            round(float(np.median(times)), 3) if len(times) else None,
            int(runs.cost[part].sum()),
        )


def task_runs(alignment: Alignment, levels: list[Runs]) -> Runs:
    """The runs of the model's tasks, in the order of the log."""
    is_task = np.array([alignment.model.task_span(s)[0] == len(s) for s in alignment.stacks])
    columns = {
        name: np.concatenate([getattr(runs, name)[is_task[runs.goal]] for runs in levels])
        for name in vars(levels[0])
    }
    order = np.lexsort((columns["start"], columns["trace"]))
    return Runs(**{name: column[order] for name, column in columns.items()})


def records(alignment: Alignment, runs: Runs) -> list[Run]:
    traces, stacks = alignment.traces, alignment.stacks
    users, sessions = traces.users(), [traces.session(n) for n in range(len(traces))]
    methods = [alignment.model.method(stack) for stack in stacks]
    offset = traces.starts[runs.trace]
    columns = (runs.trace, runs.goal, runs.last_stack, runs.start - offset, runs.end - offset)
    seconds = [None if s != s else s for s in runs.seconds.round(3).tolist()]
    return [
        Run(users[n], sessions[n], stacks[goal][-1], methods[last], a, b, cost, s, OUTCOMES[ending])
        for n, goal, last, a, b, cost, ending, s in zip(
            *(column.tolist() for column in (*columns, runs.cost, runs.outcome)),
            seconds,
            strict=True,
        )
    ]
