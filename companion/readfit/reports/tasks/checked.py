"""How a log compares with a task model."""

from collections import defaultdict
from datetime import timedelta

from readfit.analysis.tasks.check import CheckedTrace, TaskCheck
from readfit.analysis.tasks.incidents import Incident
from readfit.analysis.tasks.runs import GoalSummary, Run
from readfit.prose import counted, listed, percent
from readfit.reports.blocks import Block, Cell, Part, Section, Share, Table
from readfit.reports.tasks.model import state_table, unused_goals
from readfit.reports.tasks.picture import model_figure
from readfit.reports.tasks.wording import happened, path, place, steps

DRAWN_INCIDENTS = 5
GOALS, FOLDED_ROWS = 30, 200


def present(check: TaskCheck, top: int = 10, pictures: bool = True) -> Section:
    counts = {(t.state, t.action): t.count for t in check.transitions}
    blocks: list[Block] = [_goals(check.goals)]
    if check.incidents:
        shown = check.incidents[:top]
        kinds = f"{len(shown)} of {counted(check.incident_kinds, 'kind')}"
        blocks.append(_incidents(f"Incidents: {kinds}, by the number of users.", shown))
    if pictures:
        blocks.append(model_figure(check.states, counts, check.incidents[:DRAWN_INCIDENTS]))
    if check.named_incidents:
        blocks.append(_named(check.named_incidents))
    worst = sorted(check.traces, key=lambda trace: -trace.cost)
    blocks.append(_participants(worst[:top], len(worst)))
    if len(worst) < top < len(check.runs):  # with so few people, the runs say more
        blocks.append(_runs(sorted(check.runs, key=lambda run: -run.cost)[:top]))
    if check.incidents:
        rows = [
            (rank, place(e), e.time, steps(e))
            for rank, incident in enumerate(check.incidents[:top], 1)
            for e in incident.examples
        ]
        table = Table("The marked event is the place.", ["#", "Where", "Time", "Around it"], rows)
        blocks.append(Part("Examples of each incident", [_tidy(table)], folded=True))
    if len(worst) > top:
        more = _participants(worst[:FOLDED_ROWS], len(worst))
        blocks.append(Part("More participants", [more], folded=True))
    states = state_table(check.states[:FOLDED_ROWS], counts)
    blocks.append(Part("The model as a table", [states], folded=True))
    return Section("Tasks", _findings(check), blocks)


def _findings(check: TaskCheck) -> list[str]:
    traces, tasks = check.traces, [goal for goal in check.goals if goal.is_task]
    found = []
    strange = sum(check.unknown_actions.values())
    if strange:
        names = listed(list(check.unknown_actions), "and", 3)
        share = percent(strange / check.events)
        found.append(f"The model does not name {names}, in {share} of the events.")
    if check.unused_actions:
        hint = " Check their spelling, and the --action column." * (2 * strange > check.events)
        found.append(f"Nobody did {listed(check.unused_actions, most=3)}.{hint}")
    main = []
    if runs := sum(task.runs for task in tasks):
        done, left = (sum(t.completed for t in tasks), sum(t.abandoned for t in tasks))
        name = f"“{tasks[0].goals[-1]}”" if len(tasks) == 1 else f"the {len(tasks)} tasks"
        text = f"People completed {done:,} of {counted(runs, 'run')} of {name}"
        text += f" ({percent(done / runs)})" + f", and abandoned {left:,}" * bool(left)
        if lost := runs - done - left:
            text += f"; {lost:,} strayed too far from the model to count as either"
        main.append(f"{text}.")
    exact = sum(not trace.cost for trace in traces)
    fit = f"{exact:,} of {len(traces):,} traces follow the model exactly. " * (len(traces) > 1)
    edits = counted(check.cost, "edit") if check.cost else "no edits"
    main.append(f"{fit}It takes {edits} to make all {counted(check.events, 'event')} valid.")
    if check.incidents:
        first = check.incidents[0]
        main.append(
            f"Look first at {path(first.goals)}, where {counted(first.users, 'user')}"
            f" {happened(first)} ({counted(first.occurrences, 'time')})."
        )
    if check.label_agreement is not None:
        found.append(
            f"{percent(check.label_agreement)} of the log's labels are among their event's goals."
        )
    parts = (found, main) if 2 * strange > check.events else (main, found)
    return [*parts[0], *parts[1], *unused_goals(check.unused_goals)]


def _tidy(table: Table) -> Table:
    """Without the columns that have nothing in them, such as times in a log that has none."""
    kept = [n for n in range(len(table.columns)) if any(row[n] is not None for row in table.rows)]
    rows = [[row[n] for n in kept] for row in table.rows]
    return Table(table.caption, [table.columns[n] for n in kept], rows)


def _time(length: float | None) -> str | None:
    if length is None:
        return None
    return f"{length:.3g} s" if length < 600 else str(timedelta(seconds=round(length)))


def _goals(goals: list[GoalSummary]) -> Table:
    depth = max((len(goal.goals) for goal in goals if goal.is_task), default=1) + 1
    near = [goal for goal in goals if len(goal.goals) <= depth]
    kept = {g.goals for g in sorted(near, key=lambda g: (len(g.goals), -g.runs))[:GOALS]}
    rows: list[list[Cell]] = [
        [
            "· " * (len(g.goals) - 1) + g.goals[-1],
            g.users,
            g.runs,
            Share(g.completion_rate),
            g.abandoned,
            _time(g.median_seconds),
            round(g.errors / g.runs, 2),
        ]
        for g in near
        if g.goals in kept
    ]
    columns = ["Goal", "Users", "Runs", "Completed", "Abandoned", "Median time", "Errors a run"]
    return _tidy(Table("Goals, with the parts of each under it.", columns, rows))


def _incidents(caption: str, incidents: list[Incident]) -> Table:
    rows = [
        (rank, happened(i), path(i.goals), i.state, i.users, i.occurrences, place(i.examples[0]))
        for rank, i in enumerate(incidents, 1)
    ]
    return Table(caption, ["#", "What they did", "In", "State", "Users", "Times", "Example"], rows)


def _named(incidents: list[Incident]) -> Table:
    by_name = defaultdict(list)
    for incident in incidents:
        by_name[incident.name].append(incident)
    rows = [
        (name, sum(i.occurrences for i in alike), happened(alike[0]))
        for name, alike in by_name.items()
    ]
    return Table("Named incidents, which the ranking skips.", ["Name", "Times", "Mostly"], rows)


def _runs(runs: list[Run]) -> Table:
    rows = [
        (r.user, r.method, f"{r.start + 1:,}–{r.end:,}", _time(r.seconds), r.cost, r.outcome)
        for r in runs
    ]
    columns = ["User", "Task", "Events", "Time", "Cost", "Outcome"]
    return _tidy(Table("The runs with the most errors.", columns, rows))


def _participants(traces: list[CheckedTrace], total: int) -> Table:
    rows: list[list[Cell]] = [
        [
            t.user,
            t.session,
            t.events,
            t.runs,
            None if t.completion_rate is None else Share(t.completion_rate),
            _time(t.seconds),
            t.cost,
            path(t.abandoned.goals) if t.abandoned else None,
        ]
        for t in traces
    ]
    columns = ["User", "Session", "Events", "Runs", "Completed", "Time", "Cost", "Gave up in"]
    some = f": the {len(traces)} of {total:,} with the most errors" * (len(traces) < total)
    return _tidy(Table(f"Participants{some}.", columns, rows))
