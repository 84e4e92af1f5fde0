"""Sequences laid end to end in one integer array: what every search here runs on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]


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


def ranges(firsts: Ints, sizes: Ints) -> Ints:
    """Each `range(first, first + size)`, end to end."""
    return np.asarray(np.arange(sizes.sum()) + np.repeat(firsts + sizes - sizes.cumsum(), sizes))
