"""The sweep of the paper's recipes, and new users assigned to saved profiles."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby

from readfit.analysis.behaviour.saved import Assignments
from readfit.analysis.behaviour.sweep import Sweep, Trial
from readfit.prose import counted
from readfit.reports.blocks import Section, Table

SHOWN = 50


def present_sweep(sweep: Sweep) -> Section:
    def table(caption: str, value: Callable[[Trial], int | str]) -> Table:
        pairings = groupby(sweep.trials, key=lambda trial: (trial.model, trial.distance))
        rows = [[*pairing, *map(value, trials)] for pairing, trials in pairings]
        return Table(caption, ["Model", "Distance", "Single", "Complete", "Average"], rows)

    best = max(sweep.trials, key=lambda trial: trial.proper_groups)
    finding = (
        f"Of {len(sweep.trials)} recipes on {counted(sweep.users, 'user')}, the most proper groups "
        f"come from --model {best.model} --distance {best.distance} --linkage {best.linkage}."
    )
    tables = [
        table(
            "The least k with a second group of three or more",
            lambda t: t.second_group_at or "never",
        ),
        table("Proper groups (two or more users), over every k", lambda t: t.proper_groups),
        table("The elbow of WCSS", lambda t: t.elbow),
    ]
    return Section("The sweep", [finding], tables)


def present_assignments(result: Assignments) -> Section:
    tally = Counter((a.group or 0, a.name) for a in result.assignments)
    findings = [
        f"Group {group}. {name}: {counted(users, 'user')}."
        if group
        else f"No group, since none of their actions is known: {counted(users, 'user')}."
        for (group, name), users in sorted(tally.items())
    ]
    rows = [(a.user, a.group, a.confidence, a.unknown) for a in result.assignments[:SHOWN]]
    caption = f"The first {SHOWN} users" if len(result.assignments) > SHOWN else "Each user"
    columns = ["User", "Group", "Confidence", "Share of unknown actions"]
    return Section("Assigned users", findings, [Table(caption, columns, rows)])
