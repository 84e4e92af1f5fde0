"""Seeded logs from a Markov chain."""

import numpy as np

from readfit.traces.log import Coded, EventLog

BLOCK = 100  # steps drawn for many walks at once


def markov_log(events: int, actions: int, mean_length: int | None, seed: int = 0) -> EventLog:
    """Each action has up to 30 successors of uneven chance. With no `mean_length`, one user."""
    random = np.random.default_rng(seed)
    fan = min(actions, 30)
    successors = np.array([random.choice(actions, fan, replace=False) for _ in range(actions)])
    chances = random.dirichlet(np.full(fan, 0.3), actions)
    rows = zip(successors, chances, strict=True)
    table = np.array([random.choice(row, 1000, p=chance) for row, chance in rows])
    walks = np.empty((BLOCK, -(-events // BLOCK)), dtype=np.int32)
    walks[0] = random.integers(actions, size=walks.shape[1])
    for step in range(1, BLOCK):
        walks[step] = table[walks[step - 1], random.integers(1000, size=walks.shape[1])]
    opens = random.random(events) < (1 / mean_length if mean_length else 0)
    opens[0] = False
    user = opens.cumsum(dtype=np.int32)
    return EventLog(
        user=Coded(user, tuple(f"u{number}" for number in range(user[-1] + 1))),
        action=Coded(walks.T.ravel()[:events], tuple(f"a{number}" for number in range(actions))),
        row=np.arange(events, dtype=np.int32),
    )
