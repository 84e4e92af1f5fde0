"""Attempts that were dropped early, before a fresh start or another task.

Deleting such a beginning costs less than supplying its end, so the alignment has only a stretch of
extra actions. It counts as abandoned where an equally cheap reading deletes a task's first steps.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.tasks.alignment import Alignment
from readfit.analysis.tasks.model import TaskModel
from readfit.analysis.tasks.moves import EXTRA, MATCH, NOTHING
from readfit.analysis.tasks.steps import END, Stack, shared_goals

MIN_STEPS = 2  # one action alone is as likely a slip


class Dropped(NamedTuple):
    first: int  # moves of the alignment
    last: int
    goals: Stack  # those that are certain
    run: int  # the run that began with it, or NOTHING


def dropped_attempts(
    a: Alignment,
    depth: int,
    first: NDArray[np.intp],
    last: NDArray[np.intp],
    events: NDArray[np.int32],
) -> Iterator[Dropped]:
    """Among the runs at `depth`, which have these first and last moves. `events` is each move's."""
    model, log = a.model, a.traces.log
    if model.variables or all(model.task_span(stack)[0] != depth for stack in a.stacks):
        return
    extra = np.flatnonzero(a.kind == EXTRA)
    opens = np.flatnonzero((np.diff(extra, prepend=-2) > 1) | np.isin(extra, a.starts))
    sizes = np.diff(opens, append=len(extra))
    starts, sizes = extra[opens][sizes >= MIN_STEPS], sizes[sizes >= MIN_STEPS]
    runs = first.searchsorted(starts, "right") - 1
    runs[starts > np.r_[last, NOTHING][runs]] = NOTHING
    begins = np.where(runs == NOTHING, starts, np.r_[first, 0][runs])
    slips = np.flatnonzero(a.kind != MATCH)
    clean = slips[slips.searchsorted(begins)] == starts  # it is the run's first deviation
    known = {action: code for code, action in enumerate(model.actions)}
    codes = np.array([known.get(name, NOTHING) for name in log.action.names])
    openers: list[set[int]] = [set() for _ in model.table]
    for subset, state in zip(model.subsets, model.state_of, strict=True):
        openers[state].update(s for s in subset if s != END)
    for steps in openers:
        steps -= {s for s in steps if model.task_span(model.steps[s].goals)[0] != depth}
    columns = (column[clean].tolist() for column in (begins, starts, sizes, runs))
    for begin, start, size, run in zip(*columns, strict=True):
        word = codes[log.action.codes[events[begin] : events[start + size]]].tolist()
        state = reached = int(a.state[begin])
        for action in word[size:]:
            if (reached := model.table[reached].get(action, NOTHING)) == NOTHING:
                break
        if reached == a.state[start]:
            for since, until, goals in _beginnings(model, openers[state], word[:size], depth):
                yield Dropped(begin + since, begin + until, goals, run)


def _beginnings(
    model: TaskModel, openers: set[int], word: list[int], depth: int
) -> list[tuple[int, int, Stack]]:
    """The word as attempts (first event, last event, goals), or none if it holds anything else."""
    found, at = [], 0
    while at < len(word):
        since, onward, made = at, openers, list[int]()
        while at < len(word) and (fits := sorted(s for s in onward if model.codes[s] == word[at])):
            made, at = fits, at + 1
            links = (link for s in made for link in model.places[model.steps[s].place].items())
            onward = {step for step, kept in links if step != END and kept >= depth}
        if at - since < MIN_STEPS:
            return []
        stacks = [model.steps[step].goals for step in made]
        found.append((since, at - 1, max(shared_goals(stacks), stacks[0][:depth], key=len)))
    return found
