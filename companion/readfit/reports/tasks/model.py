"""A model on its own, and the labels that a recogniser gave."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from readfit.analysis.tasks.model import State
from readfit.analysis.tasks.outline import ModelOutline
from readfit.prose import counted, listed, percent
from readfit.reports.blocks import Block, Section, Share, Steps, Table
from readfit.reports.tasks.picture import Counts, model_figure
from readfit.reports.tasks.wording import path

if TYPE_CHECKING:
    from readfit.analysis.tasks.recognisers import Labelling

_WAYS = 12  # listed for one state


def state_table(states: Sequence[State], counts: Counts | None = None) -> Table:
    def ways(state: State) -> str:
        texts = [
            f"{action} → {to}" + (f" ({counts[state.name, action]:,})" if counts else "")
            for action, to in state.next.items()
        ]
        return "; ".join(texts[:_WAYS]) + f"; and {len(texts) - _WAYS} more" * (len(texts) > _WAYS)

    def goals(state: State) -> str:
        return "; ".join(dict.fromkeys(map(path, state.stacks[:_WAYS])))

    return Table(
        "The states. Every trace starts in S1.",
        ["State", "May end", "Next action", "Possible goals"],
        [[s.name, "yes" * s.accepting, ways(s), goals(s)] for s in states],
    )


def unused_goals(goals: Sequence[str]) -> list[str]:
    return [f"The first rule never leads to {listed(goals, 'or', 6)}."] if goals else []


def present_model(outline: ModelOutline, pictures: bool = True) -> Section:
    size = f"{counted(len(outline.states), 'state')} and {counted(len(outline.actions), 'action')}"
    findings = [
        f"The model has {size}. Runs are counted for {listed(outline.tasks, 'and', 8)}.",
        *unused_goals(outline.unused_goals),
    ]
    blocks: list[Block] = [model_figure(outline.states)] if pictures else []
    blocks.append(state_table(outline.states))
    if outline.valid_traces:
        blocks.append(
            Table(
                "The shortest valid traces." if outline.more_traces else "Every valid trace.",
                ["Length", "Trace"],
                [[len(t), Steps(t) if t else "(nothing)"] for t in outline.valid_traces],
            )
        )
    return Section("Task model", findings, blocks)


def present_labels(labelling: "Labelling") -> Section:
    total = len(labelling.events)
    findings = [f"{counted(total, 'event')} were labelled by {labelling.recogniser}."]
    if labelling.accuracy is not None:
        findings.append(f"Of those with a label in the log, {percent(labelling.accuracy)} got it.")
    rows = [(label, n, Share(n / total)) for label, n in labelling.counts.items()]
    return Section("Labels", findings, [Table("Labels", ["Label", "Events", "Share"], rows)])
