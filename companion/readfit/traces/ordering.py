"""Puts events in order: by user, then by time, then as they happened."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int32]
DAY = 86400


def ordered(
    rows: Rows,
    user: NDArray[np.int32],
    time: NDArray[np.float64] | None,
    position: NDArray[np.float64] | None,
    file_sizes: Sequence[int],
    notes: list[str],
) -> tuple[Rows, bool]:
    """Sort `rows`, and say whether `position` was of use.

    Events at one time follow `position` if it tells them all apart. Otherwise they keep the order
    of their file, read from the bottom if that file runs from new to old.
    """
    if position is not None:
        keys: list[NDArray[Any]] = [
            position[rows],
            *([] if time is None else [time[rows]]),
            user[rows],
        ]
        order = np.lexsort(keys)
        tied = np.logical_and.reduce([np.diff(key[order]) == 0 for key in keys])
        if not tied.any() and not np.isnan(keys[0]).any():
            return rows[order], True
    grouped, who = _by_user(rows, user)
    if time is None:
        return grouped, False
    earlier, later = _steps(who, time[grouped])
    if earlier.any() or not later.any():
        rows = _oldest_first(rows, grouped, earlier, later, time, file_sizes, notes)
        grouped, _ = _by_user(rows[np.argsort(time[rows], kind="stable")], user)
    return grouped, False


def pass_midnight(
    rows: Rows, user: NDArray[np.int32], time: NDArray[np.float64], notes: list[str]
) -> None:
    """Add a day where times of day start again, if the rows are otherwise in order."""
    grouped, who = _by_user(rows, user)
    earlier, later = _steps(who, time[grouped])
    drops = -np.diff(time[grouped])[earlier]
    if 0 < len(drops) <= later.sum() and drops.min() > DAY / 2 and time[rows].max() < DAY:
        days = np.append(0, earlier.cumsum())
        time[grouped] += DAY * (days - days[who.searchsorted(who)])
        notes.append("The times have no dates, so a new day begins where they pass midnight.")


def _by_user(rows: Rows, user: NDArray[np.int32]) -> tuple[Rows, NDArray[np.int32]]:
    """The rows in a stable order by user, and their users.

    Sorting keys that hold their own place is much faster than argsort.
    """
    keys = user[rows].astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(rows), dtype=np.int32)
    keys.sort()
    places, who = keys.astype("<i8", copy=False).view("<i4").reshape(-1, 2).T
    return rows[places], who


def _steps(
    who: NDArray[np.int32], when: NDArray[np.float64]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Where a user's next row is earlier, and where it is later."""
    same = who[1:] == who[:-1]
    return same & (when[1:] < when[:-1]), same & (when[1:] > when[:-1])


def _oldest_first(
    rows: Rows,
    grouped: Rows,
    earlier: NDArray[np.bool_],
    later: NDArray[np.bool_],
    time: NDArray[np.float64],
    file_sizes: Sequence[int],
    notes: list[str],
) -> Rows:
    """Turn over each file that runs from new to old."""
    file = np.repeat(np.arange(len(file_sizes), dtype=np.int32), file_sizes)[grouped]
    within = file[1:] == file[:-1]
    down, up = (
        np.bincount(file[1:][s & within], minlength=len(file_sizes)) for s in (earlier, later)
    )
    parts = np.split(rows, rows.searchsorted(np.cumsum(file_sizes)[:-1]))
    for place, part in enumerate(parts):
        # Where each user has a single time, only the file as a whole shows its direction.
        if down[place] > 3 * up[place] or (
            up[place] == 0
            and len(part)
            and time[part[0]] > time[part[-1]]
            and (np.diff(time[part]) <= 0).all()
        ):
            parts[place] = part[::-1]
            notes.append("The rows run from new to old, so ties were read from the bottom.")
    return np.concatenate(parts)
