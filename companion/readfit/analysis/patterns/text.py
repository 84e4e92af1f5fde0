"""Sequences laid end to end in one integer array: what every search here runs on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]

# A table with a place for every possible key beats sorting while it is no larger than this
# many times the keys.
TABLE_FACTOR = 4


@dataclass(frozen=True, eq=False)
class Text:
    """Steps as symbols below `alphabet`. A place in it is a position; a pattern's is its start."""

    symbols: Ints
    opens: NDArray[np.bool_]  # whether each step begins a sequence
    alphabet: int

    def __len__(self) -> int:
        return len(self.symbols)

    @cached_property
    def firsts(self) -> Ints:
        """Where each sequence begins."""
        return np.flatnonzero(self.opens)

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.firsts, append=len(self))

    @cached_property
    def sequence(self) -> Ints:
        """The sequence at each position."""
        return np.repeat(np.arange(len(self.firsts), dtype=np.int32), self.lengths)

    @cached_property
    def room(self) -> Ints:
        """The steps from each position to the end of its sequence, itself included."""
        ends = np.repeat((self.firsts + self.lengths).astype(np.int32), self.lengths)
        return np.asarray(ends - np.arange(len(self), dtype=np.int32))

    def windows(self, length: int) -> Ints:
        """For each sequence, the number of places where a pattern this long could start."""
        return np.maximum(self.lengths - length + 1, 0)


def number(keys: Ints, size: int) -> tuple[Ints, Ints]:
    """A compact number for each key below `size`, and each number's count, which may be 0."""
    if size <= TABLE_FACTOR * len(keys):
        return keys, np.bincount(keys, minlength=size)
    _, numbers, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return numbers, counts


def distinct_counts(keys: Ints, size: int, values: Ints, value_limit: int) -> Ints:
    """For each key below `size`, how many different values come with it."""
    bits = value_limit.bit_length()
    pairs: Ints = keys.astype(np.int32 if size << bits < 2**31 else np.int64)
    pairs <<= bits
    pairs |= values
    pairs.sort()
    bounds = pairs.searchsorted(np.arange(size + 1, dtype=pairs.dtype) << bits)
    repeats = np.flatnonzero(pairs[1:] == pairs[:-1])
    return np.diff(bounds) - np.diff(repeats.searchsorted(bounds))
