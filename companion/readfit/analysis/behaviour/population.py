"""Who is grouped: users or their sessions, all of them or a sample."""

from dataclasses import replace
from typing import Literal

import numpy as np

from readfit.analysis.behaviour.automata import Labels, pauses
from readfit.analysis.behaviour.options import BehaviourOptions
from readfit.errors import ReadfitError
from readfit.traces.log import Coded, EventLog

SESSION_GAP = 1800  # the half hour that web analytics has settled on


def population(
    log: EventLog, options: BehaviourOptions
) -> tuple[EventLog, Literal["user", "session"]]:
    """The log whose users are the ones to group, and what to call one of them."""
    if not isinstance(log, EventLog):
        raise ReadfitError("This takes an EventLog. Make one with readfit.read_log(...).")
    alone = len(log.user.names) == 1 and log.session is not None
    unit = options.per or ("session" if alone else "user")
    if unit == "session":
        log = sessions_as_users(log)
    if options.sample and options.sample < len(log.user.names):
        order = np.random.default_rng(options.seed).permutation(len(log.user.names))
        log = only(log, order[: options.sample])
    return log, unit


def only(log: EventLog, users: Labels) -> EventLog:
    chosen = np.zeros(len(log.user.names), dtype=bool)
    chosen[users] = True
    return log if chosen.all() else log.take(np.flatnonzero(chosen[log.user.codes]))


def sessions_as_users(log: EventLog) -> EventLog:
    """With no session column, a session ends at a pause of over half an hour."""
    if log.session is not None:
        keys = log.user.codes.astype(np.int64) * (len(log.session.names) + 1) + log.session.codes
        log = log.take(order := np.argsort(keys, kind="stable"))
        opens = np.diff(keys[order], prepend=-2) != 0
    elif log.time is not None:
        opens = ~(pauses(log) <= SESSION_GAP)
    else:
        raise ReadfitError("--per session needs a session column or a time column.")
    firsts, names = np.flatnonzero(opens), []
    owners = log.user.codes[firsts]
    numbers = np.arange(len(firsts)) - owners.searchsorted(owners) + 1
    for event, number in zip(firsts.tolist(), numbers.tolist(), strict=True):
        name = (log.session.name_at(event) or "no session") if log.session else f"session {number}"
        names.append(name if len(log.user.names) == 1 else f"{log.user.name_at(event)} / {name}")
    return replace(log, user=Coded(np.cumsum(opens, dtype=np.int32) - 1, tuple(names)))
