"""Incidents and places in a log, in words."""

from readfit.analysis.tasks.incidents import Incident
from readfit.analysis.tasks.steps import Stack
from readfit.analysis.tasks.traces import Excerpt
from readfit.prose import counted, listed
from readfit.reports.blocks import Steps


def path(goals: Stack) -> str:
    """The innermost two, without the first rule, which every stack starts with."""
    return " › ".join(goals[1:][-2:] or goals)


def happened(incident: Incident) -> str:
    more = round(incident.edits / incident.occurrences) - 1 if incident.kind != "abandoned" else 0
    return _first_step(incident) + f", with {counted(more, 'more error')} after it" * bool(more)


def _first_step(incident: Incident) -> str:
    action, expected = incident.action, listed(incident.expected, most=3)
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
