"""A part of a very large log that keeps whole users and every group."""

import numpy as np

from readfit.analysis.patterns.text import ranges
from readfit.traces.log import EventLog

FEWEST_USERS = 100  # of each group


def sampled(log: EventLog, events: int) -> EventLog:
    """About this many events: random users and, if those still have too many, their first."""
    if len(log) <= events:
        return log
    lengths, random = np.diff(log.starts), np.random.default_rng(0)
    group = log.group.codes[log.starts[:-1]] if log.group else np.zeros(len(lengths))
    kept = np.zeros_like(lengths)
    for name in np.unique(group):
        users = random.permutation(np.flatnonzero(group == name))
        users = users[: max(FEWEST_USERS, len(users) * events // len(log))]
        kept[users] = lengths[users]
    if kept.sum() > 1.25 * events:
        kept = np.ceil(kept * (events / kept.sum())).astype(int)
    return log.take(ranges(log.starts[:-1], kept))
