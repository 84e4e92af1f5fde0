"""Incidents and places in a log, in words."""

from collections.abc import Sequence

from readfit.analysis.tasks.incidents import Incident
from readfit.analysis.tasks.steps import Stack
from readfit.analysis.tasks.traces import Excerpt
from readfit.prose import counted
from readfit.reports.blocks import Steps


def listed(names: Sequence[str], last: str = "or", most: int = 3) -> str:
    quoted = [f"“{name}”" for name in names[:most]]
    quoted += [f"{len(names) - most} more"] if len(names) > most else []
    return f" {last} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def path(goals: Stack) -> str:
    """The innermost two, without the first rule, which every stack starts with."""
    return " › ".join(goals[1:][-2:] or goals)


def happened(incident: Incident) -> str:
    more = round(incident.edits / incident.occurrences) - 1 if incident.kind != "abandoned" else 0
    return _first_step(incident) + f", with {counted(more, 'more error')} after it" * bool(more)


def _first_step(incident: Incident) -> str:
    action, expected = incident.action, listed(incident.expected)
    after = f"after “{incident.after}”" if incident.after else "at the start"
    match incident.kind:
        case "abandoned":
            return f"stopped {after}, with {expected} to come"
        case "missing":
            return f"left out {expected} {after}"
        case "wrong" if action in incident.expected:
            return f"did “{action}” to another object {after}"
        case "wrong":
            return f"did “{action}” instead of {expected} {after}"
    return (
        f"repeated “{action}”" if action == incident.after else f"did an extra “{action}” {after}"
    )


def place(excerpt: Excerpt) -> str:
    return f"{excerpt.user}, row {excerpt.row:,}"


def steps(excerpt: Excerpt) -> Steps:
    return Steps(excerpt.actions, [excerpt.marked])
