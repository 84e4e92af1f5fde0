"""Whether the groups, found from behaviour alone, go with something else that is known."""

import numpy as np
import polars as pl

from readfit.analysis.behaviour.automata import Labels
from readfit.analysis.behaviour.result import Outcome
from readfit.traces.log import EventLog

MOST_VALUES = 12
SHUFFLES, SHUFFLED_USERS = 999, 2000


def outcome_by_cluster(log: EventLog, labels: Labels, seed: int) -> Outcome | None:
    """A user's value is their last. None where there is nothing to compare."""
    k = int(labels.max()) + 1
    if log.group is None or k == 1:
        return None
    told = np.flatnonzero(log.group.codes >= 0)
    last = told[np.diff(log.user.codes[told], append=-1) != 0]
    labels = labels[log.user.codes[last]]
    column = log.group.take(last)
    numbers = pl.Series(column.names, dtype=pl.String).cast(pl.Float64, strict=False).to_numpy()
    numeric = len(column.names) > 5 and bool(np.isfinite(numbers).all())
    if not numeric and not 2 <= len(column.names) <= MOST_VALUES:
        return None
    values = numbers[column.codes, None] if numeric else np.eye(len(column.names))[column.codes]
    centred = values - values.mean(axis=0)

    def sums(rows: np.typing.NDArray[np.float64], groups: Labels) -> np.typing.NDArray[np.float64]:
        return np.column_stack([np.bincount(groups, part[: len(groups)], k) for part in rows.T])

    def between(rows: np.typing.NDArray[np.float64], groups: Labels) -> float:
        return float(
            np.sum(sums(rows, groups) ** 2 / np.bincount(groups, minlength=k).clip(1)[:, None])
        )

    random = np.random.default_rng(seed)
    some = random.permutation(len(labels))[:SHUFFLED_USERS]
    rows, seen = centred[some], between(centred[some], labels[some])
    beaten = sum(
        between(rows, random.permutation(labels[some])) >= seen - 1e-9 for _ in range(SHUFFLES)
    )
    sizes = np.bincount(labels, minlength=k)[:, None]
    return Outcome(
        log.reading.columns.get("group", "group"),
        [] if numeric else list(column.names),
        (sums(values, labels) / (np.where(sizes, sizes, np.nan) if numeric else 1)).tolist(),
        between(centred, labels) / float(np.sum(centred**2)),
        (beaten + 1) / (SHUFFLES + 1),
    )
