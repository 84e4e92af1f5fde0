"""What a log holds, and how it was read."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np

from readfit.results import Result
from readfit.traces.log import EventLog


@dataclass(frozen=True)
class ActionCount:
    action: str
    events: int
    users: int


@dataclass(frozen=True)
class TransitionCount:
    source: str
    target: str
    count: int


@dataclass(frozen=True)
class Summary(Result):
    presenter = "summary:present"
    main_table = "action_counts"

    events: int
    users: int
    actions: int
    sessions: int | None
    first: str | None
    last: str | None
    median_events: float
    dropped: dict[str, int]
    columns: dict[str, str]
    notes: list[str]
    action_counts: list[ActionCount]
    transitions: list[TransitionCount]


def summarise(log: EventLog, transitions: int | None = 20) -> Summary:
    """Counts of events, users and actions, and so many of the commonest transitions, or all."""
    user, action, names = log.user.codes, log.action.codes, log.action.names
    with ThreadPoolExecutor(1) as pool:
        uses = pool.submit(_pair_counts, user, action)
        within = user[1:] == user[:-1]
        source, target, counts = _pair_counts(action[:-1][within], action[1:][within])
        _, used, times = uses.result()
    events, users = np.bincount(used, times), np.bincount(used)
    sessions = None
    if log.session is not None:
        named = log.session.codes >= 0
        sessions = len(_pair_counts(user[named], log.session.codes[named])[0])
    return Summary(
        events=len(log),
        users=len(log.user.names),
        actions=len(names),
        sessions=sessions,
        first=None if log.time is None else log.when(int(log.time.argmin())),
        last=None if log.time is None else log.when(int(log.time.argmax())),
        median_events=float(np.median(np.diff(log.starts))),
        dropped=log.reading.dropped,
        columns=log.reading.columns,
        notes=log.reading.sentences(),
        action_counts=[
            ActionCount(names[code], int(events[code]), int(users[code]))
            for code in np.argsort(-events, kind="stable")
        ],
        transitions=[
            TransitionCount(names[source[pair]], names[target[pair]], int(counts[pair]))
            for pair in np.argsort(-counts, kind="stable")[:transitions]
        ],
    )


Codes = np.typing.NDArray[np.int32]


def _pair_counts(first: Codes, second: Codes) -> tuple[Codes, Codes, np.typing.NDArray[np.intp]]:
    width = int(second.max(initial=0)) + 1
    small = (int(first.max(initial=0)) + 1) * width < 2**31
    keys: np.typing.NDArray[Any] = first.astype(np.int32 if small else np.int64)
    keys *= width
    keys += second
    keys.sort()
    opens = np.ones(len(keys), dtype=bool)
    opens[1:] = keys[1:] != keys[:-1]
    distinct, counts = keys[opens], np.diff(np.flatnonzero(opens), append=len(keys))
    return (distinct // width).astype(np.int32), (distinct % width).astype(np.int32), counts
