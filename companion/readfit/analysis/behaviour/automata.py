"""Each user's weighted automaton: how often one action follows another, after how long a pause."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from readfit.analysis.behaviour.options import Bins
from readfit.errors import ReadfitError
from readfit.traces.log import EventLog

Counts = csr_array[Any]
Labels = NDArray[np.intp]

MAX_ACTIONS = 20_000
MAX_BINS = 10
TABLE_CELLS = 2**26  # up to here, a table of every possible key beats sorting


def pauses(log: EventLog) -> NDArray[np.float32]:
    """The seconds before each event, and NaN before a user's first."""
    before = np.full(len(log), np.nan, dtype=np.float32)
    if log.time is not None:
        np.subtract(log.time[1:], log.time[:-1], out=before[1:])
        before.round(3, out=before)  # Unix times carry noise below a microsecond
        before[log.starts[:-1]] = np.nan
    return before


def duration_edges(log: EventLog, bins: Bins = "median") -> tuple[float, ...]:
    """Where pauses are cut. A pause on an edge is in the bin below it."""
    if not isinstance(bins, str):
        if log.time is None and bins:
            raise ReadfitError("Duration bins need a time column, and this log has none.")
        if len(bins) >= MAX_BINS or not all(a < b < np.inf for a, b in pairwise([-1e-9, *bins])):
            raise ReadfitError(f"--bins takes up to {MAX_BINS - 1} rising numbers of seconds.")
        return tuple(bins)
    gaps = pauses(log)
    gaps = gaps[~np.isnan(gaps)]
    if not len(gaps):
        return ()
    longest = gaps.max()
    cut = np.median(np.unique(gaps) if bins == "distinct-median" else gaps, overwrite_input=True)
    if cut == longest:  # most pauses are the longest: cut below them, or not at all
        return tuple(round(float(gap), 4) for gap in np.unique(gaps)[-2:-1])
    return (round(float(cut), 4),)


def pause_bins(log: EventLog, edges: Sequence[float]) -> NDArray[np.int8]:
    """The bin of the pause before each event, and 0 before a user's first."""
    before, bins = pauses(log), np.zeros(len(log), dtype=np.int8)
    for edge in edges:
        bins += before > np.float32(edge)
    return bins


def numbered(keys: NDArray[Any], size: int) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """The distinct keys, all below `size`, and each key's place among them."""
    if size > min(TABLE_CELLS, 50 * len(keys)):
        distinct, places = np.unique(keys, return_inverse=True)
        return distinct.astype(np.int64), places.astype(np.int32)
    seen = np.zeros(size, dtype=bool)
    seen[keys] = True
    places = np.cumsum(seen, dtype=np.int32)[keys]
    places -= 1
    return np.flatnonzero(seen), places


def count_rows(items: NDArray[np.int32], starts: NDArray[Any], width: int) -> Counts:
    """Row `r` counts `items[starts[r]:starts[r + 1]]`. The items are reordered in place."""
    ones = np.ones(len(items), dtype=np.float32)
    counts = csr_array((ones, items, starts.astype(np.int32)), shape=(len(starts) - 1, width))
    counts.sum_duplicates()
    return counts


def membership(labels: Labels, groups: int) -> Counts:
    """Multiplying by this sums rows by their label."""
    ones = np.ones(len(labels), dtype=np.float32)
    places = (labels.astype(np.int32), np.arange(len(labels), dtype=np.int32))
    return csr_array((ones, places), shape=(groups, len(labels)))


@dataclass(frozen=True, eq=False)
class WeightedAutomata:
    """A row for each user, and a column for each transition that anyone made.

    A user's first action counts as a transition from `start`, so one event still says something.
    """

    counts: Counts
    source: NDArray[np.int32]
    target: NDArray[np.int32]
    bin: NDArray[np.int32]
    actions: tuple[str, ...]
    edges: tuple[float, ...]

    @classmethod
    def of(
        cls, log: EventLog, edges: Sequence[float] = (), starts: NDArray[Any] | None = None
    ) -> "WeightedAutomata":
        """Other `starts` than the users' give a row to each stretch of events instead."""
        size, bins, codes = len(log.action.names), len(edges) + 1, log.action.codes
        if size > MAX_ACTIONS:
            raise ReadfitError(
                f"The log has {size:,} distinct actions, and the limit is {MAX_ACTIONS:,}. Choose "
                "a coarser --action column, or merge actions with --rename 'page/*=page'."
            )
        cells = (size + 1) * size * bins
        keys: NDArray[Any] = np.roll(codes, 1).astype(
            np.int32 if cells < 2**31 else np.int64, copy=False
        )
        keys[log.starts[:-1]] = size
        keys *= size
        keys += codes
        if edges:
            keys *= bins
            keys += pause_bins(log, edges)
        distinct, columns = numbered(keys, cells)
        del keys
        counts = count_rows(columns, log.starts if starts is None else starts, len(distinct))
        parts = np.unravel_index(distinct, (size + 1, size, bins))
        source, target, bin_of = (part.astype(np.int32) for part in parts)
        return cls(counts, source, target, bin_of, log.action.names, tuple(edges))

    @property
    def start(self) -> int:
        return len(self.actions)

    @property
    def bins(self) -> int:
        return len(self.edges) + 1

    def summed(self, columns: NDArray[Any], width: int) -> Counts:
        """A matrix that adds each transition to its place in `columns`, or nowhere at -1."""
        used = columns >= 0
        ends = np.concatenate([[0], np.cumsum(used)]).astype(np.int32)
        ones = np.ones(ends[-1], dtype=np.float32)
        return csr_array((ones, columns[used].astype(np.int32), ends), shape=(len(used), width))

    def model_a(self) -> tuple[Counts, int]:
        """Eq. 2, without the columns that are zero for everyone, and its true length."""
        return self.counts[:, np.flatnonzero(self.source != self.start)], self.bins * self.start**2

    def model_b(self) -> tuple[Counts, int]:
        """Eq. 3, and its length."""
        length = self.bins * self.start
        columns = np.where(self.source == self.start, -1, self.bin * self.start + self.source)
        return self.counts @ self.summed(columns, length), length


def model_p(log: EventLog, edges: Sequence[float], p: int) -> tuple[Counts, int]:
    """How often each user has each run of p + 1 (action, pause) pairs, and how many could occur."""
    bins = len(edges) + 1
    symbols = log.action.codes.astype(np.int64) * bins + np.roll(pause_bins(log, edges), -1)
    alphabet = len(log.action.names) * bins
    # The last action has no pause after it, so it is in no pair.
    first = np.flatnonzero(np.arange(len(log)) + p + 1 < log.starts[1:][log.user.codes])
    distinct, runs = numbered(symbols[first], alphabet)
    for step in range(1, p + 1):
        keys = runs.astype(np.int64) * alphabet + symbols[first + step]
        distinct, runs = numbered(keys, len(distinct) * alphabet)
    return count_rows(runs, first.searchsorted(log.starts), len(distinct)), alphabet ** (p + 1)
