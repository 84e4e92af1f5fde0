"""The tasks section: a log checked against a model or, without one, a proposed model."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from readfit.analysis.tasks.check import check_tasks
from readfit.analysis.tasks.files import read_model
from readfit.analysis.tasks.model import TaskModel
from readfit.analysis.tasks.traces import Per
from readfit.reports.blocks import Section
from readfit.reports.tasks.checked import present as present
from readfit.reports.tasks.learned import present_learned as present_learned
from readfit.reports.tasks.model import present_labels as present_labels
from readfit.reports.tasks.model import present_model as present_model
from readfit.traces.log import EventLog
from readfit.traces.masking import scrub

MIN_EVENTS = 200  # below this a learned model would be an anecdote
LEARNED_EVENTS, CHECKED_EVENTS = 300_000, 3_000_000


def section(
    log: EventLog, model: TaskModel | str | Path | None = None, per: Per = "user"
) -> Section | None:
    if model is None and len(log) < MIN_EVENTS:
        return None
    sample = _sample(log, LEARNED_EVENTS if model is None else CHECKED_EVENTS)
    if model is None:
        from readfit.analysis.tasks.learn import learn_tasks  # scipy takes a while to load

        shown = present_learned(learn_tasks(sample, per=per), whole=False)
    else:
        model = _masked_like(model if isinstance(model, TaskModel) else read_model(model), log)
        shown = present(check_tasks(sample, model, per=per, details=False))
    if sample is log:
        return shown
    note = f"This section uses {len(sample):,} events, of users drawn at random."
    return replace(shown, blocks=[f"{note} “readfit tasks” reads them all.", *shown.blocks])


def _sample(log: EventLog, events: int) -> EventLog:
    if len(log) <= events:
        return log
    order = np.random.default_rng(0).permutation(len(log.user.names))
    chosen = np.zeros(len(order), bool)
    chosen[order[: max(1, np.diff(log.starts)[order].cumsum().searchsorted(events))]] = True
    return log.take(np.flatnonzero(chosen[log.user.codes])[:events])


def _masked_like(model: TaskModel, log: EventLog) -> TaskModel:
    """The model, with its actions under the names that the masked log gives them."""
    if log.action.unmasked is None:
        return model
    masks = dict(zip(log.action.unmasked, log.action.names, strict=True))

    def mask(action: str) -> str:
        unused = action if scrub(action) == action else f"{scrub(action)} (unused)"
        return masks.get(action, unused)

    known = tuple(
        replace(
            k,
            action=k.action and mask(k.action),
            expected=k.expected and mask(k.expected),
            after=k.after and mask(k.after),
        )
        for k in model.known
    )
    return replace(model, actions=tuple(map(mask, model.actions)), known=known)
