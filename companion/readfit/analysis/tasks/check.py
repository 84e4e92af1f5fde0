"""Check a log against a task model."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from msgspec import Struct

from readfit.analysis.tasks import runs as running
from readfit.analysis.tasks.alignment import Alignment, align
from readfit.analysis.tasks.incidents import Incident, find_incidents
from readfit.analysis.tasks.model import State, TaskModel, state_name
from readfit.analysis.tasks.moves import EXTRA, MATCH, MISSING, MOVE_NAMES
from readfit.analysis.tasks.runs import GoalSummary, Run, Runs
from readfit.analysis.tasks.steps import Stack
from readfit.analysis.tasks.traces import Per, Traces
from readfit.results import Result
from readfit.traces.log import EventLog

LISTED_RUNS = 200


class Deviation(Struct, frozen=True, gc=False):
    kind: str
    position: int  # of the event, from 0; a missing action belongs before that event
    action: str | None
    expected: tuple[str, ...]
    state: str
    goals: Stack
    unfinished: bool  # one of the edits that stand for a task left unfinished


class Abandonment(Struct, frozen=True, gc=False):
    state: str
    goals: Stack
    expected: tuple[str, ...]


class CheckedTrace(Struct, frozen=True):
    user: str
    session: str | None
    cost: int
    events: int
    runs: int
    completed: int
    completion_rate: float | None
    seconds: float | None  # spent in tasks
    abandoned: Abandonment | None
    deviations: list[Deviation]
    goals: list[int]  # for each event, a place in `TaskCheck.stacks`


@dataclass(frozen=True)
class Transition:
    state: str
    action: str
    to: str
    count: int  # times that somebody made it


@dataclass(frozen=True)
class TaskCheck(Result):
    presenter = "tasks:present"
    main_table = "traces"

    events: int
    cost: int
    traces: list[CheckedTrace]
    goals: list[GoalSummary]
    runs: list[Run]
    incidents: list[Incident]
    named_incidents: list[Incident]
    incident_kinds: int
    stacks: tuple[Stack, ...]
    states: tuple[State, ...]
    transitions: list[Transition]
    unknown_actions: dict[str, int]  # in the log and not in the model, with their counts
    unused_actions: list[str]  # in the model and not in the log
    unused_goals: tuple[str, ...]
    label_agreement: float | None  # labelled events whose label is one of their goals


def check_tasks(
    log: EventLog, model: TaskModel, *, per: Per = "user", details: bool = True
) -> TaskCheck:
    """Align each trace with the model.

    Without `details`, no event or deviation is listed, and only the costliest runs are.
    """
    alignment = align(model, Traces.of(log, per))
    levels = list(running.runs_by_depth(alignment))
    tasks = running.task_runs(alignment, levels)
    place = {stack: n for n, stack in enumerate(alignment.stacks)}
    goals = [summary for runs in levels for summary in running.summarise(alignment, runs)]
    goals = [goal for goal in goals if goal.is_task or goal.goals not in model.passing]
    counts = dict(zip(log.action.names, np.bincount(log.action.codes).tolist(), strict=True))
    unknown = sorted(counts.keys() - set(model.actions), key=lambda name: (-counts[name], name))
    return TaskCheck(
        len(log),
        len(alignment.edits.kind),
        list(_traces(alignment, tasks, details)),
        sorted(goals, key=lambda g: [place[g.goals[:n]] for n in range(1, len(g.goals) + 1)]),
        running.records(alignment, tasks if details else tasks.costliest(LISTED_RUNS)),
        *find_incidents(alignment),
        alignment.stacks,
        model.states,
        _transitions(alignment),
        {name: counts[name] for name in unknown},
        [action for action in model.actions if action not in counts],
        model.unused,
        _agreement(alignment),
    )


def _traces(a: Alignment, tasks: Runs, details: bool) -> Iterator[CheckedTrace]:
    traces, size = a.traces, len(a.traces)
    allowed = [tuple(state.next) for state in a.model.states]
    runs = np.bincount(tasks.trace, minlength=size).tolist()
    completed = np.bincount(
        tasks.trace[tasks.outcome == running.COMPLETED], minlength=size
    ).tolist()
    seconds = np.bincount(tasks.trace, np.nan_to_num(tasks.seconds), size).round(3).tolist()
    deviations, stacks = (_deviations(a, allowed), a.event_stacks.tolist()) if details else ([], [])
    ends = zip(a.last_states.tolist(), a.stack[a.starts[1:] - 1].tolist(), strict=True)
    edits = pairwise(np.r_[0, a.costs.cumsum()].tolist())
    for n, (user, (start, stop), (first, last), gave_up, (state, stack)) in enumerate(
        zip(traces.users(), traces.spans(), edits, a.abandoned.tolist(), ends, strict=True)
    ):
        yield CheckedTrace(
            user,
            traces.session(n),
            last - first,
            stop - start,
            runs[n],
            completed[n],
            completed[n] / runs[n] if runs[n] else None,
            None if traces.log.time is None else seconds[n],
            Abandonment(state_name(state), a.stacks[stack], allowed[state]) if gave_up else None,
            deviations[first:last],
            stacks[start:stop],
        )


def _deviations(a: Alignment, allowed: list[tuple[str, ...]]) -> list[Deviation]:
    edits, log = a.edits, a.traces.log
    done = log.action.codes[np.minimum(a.traces.starts[edits.trace] + edits.position, len(log) - 1)]
    alone, states = [(action,) for action in a.model.actions], a.model.states
    columns = (edits.kind, edits.position, done, edits.expected, edits.state, a.stack[edits.move])
    return [
        Deviation(
            MOVE_NAMES[kind],
            position,
            None if kind == MISSING else log.action.names[action],
            allowed[state] if kind == EXTRA else alone[expected],
            states[state].name,
            a.stacks[stack],
            closing,
        )
        for kind, position, action, expected, state, stack, closing in zip(
            *(column.tolist() for column in (*columns, edits.closing)), strict=True
        )
    ]


def _transitions(a: Alignment) -> list[Transition]:
    actions, made = a.model.actions, a.kind == MATCH
    keys = a.state[made] * len(actions) + a.action[made]
    counts = np.bincount(keys, minlength=len(a.model.table) * len(actions))
    return [
        Transition(state_name(s), actions[x], state_name(to), int(counts[s * len(actions) + x]))
        for s, row in enumerate(a.model.table)
        for x, to in row.items()
    ]


def _agreement(a: Alignment) -> float | None:
    label = a.traces.log.label
    if label is None or not label.names:
        return None
    known = label.codes >= 0
    keys = a.event_stacks[known].astype(np.int64) * len(label.names) + label.codes[known]
    pairs, counts = np.unique(keys, return_counts=True)
    agree = [label.names[k % len(label.names)] in a.stacks[k // len(label.names)] for k in pairs]
    return float(counts[agree].sum() / counts.sum())
