"""Mined patterns as a prefix tree, with every occurrence in memory linear in the text."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.patterns.text import Ints, Text


@dataclass(frozen=True, eq=False)
class PatternTree:
    """One place in each array for each node. Nodes are ordered by length, then by their steps."""

    text: Text
    threshold: int
    found: NDArray[np.bool_]  # a result, and not just a step on the way to one
    length: Ints
    first: Ints  # the first occurrence
    prefix: Ints  # the node without the last step, or -1
    suffix: Ints  # the node without the first step; meaningless at length 1
    occurrences: Ints  # overlapping ones included
    exact_support: Ints
    support: Ints
    longest: Ints  # for each position, the longest node that starts there, or -1

    def steps(self, node: int) -> list[int]:
        start = self.first[node]
        symbols: list[int] = self.text.symbols[start : start + self.length[node]].tolist()
        return symbols

    def levels(self) -> list[slice]:
        """The nodes of each length, from 1 upwards."""
        bounds = self.length.searchsorted(np.arange(1, self.length.max(initial=0) + 2))
        return [slice(low, high) for low, high in pairwise(bounds.tolist())]

    def starts(self, node: int) -> Ints:
        """Every occurrence, in no useful order."""
        return self.positions[self.offset[node] : self.offset[node] + self.occurrences[node]]

    def sample(self, nodes: Ints, size: int) -> Ints:
        """Node × `size` occurrences, spread evenly over the ways in which each node goes on."""
        spread = (self.occurrences[nodes, None] * (np.arange(size) + 0.5) / size).astype(np.intp)
        return self.positions.take(self.offset[nodes, None] + spread)

    def occurs(self, nodes: Ints, positions: Ints) -> NDArray[np.bool_]:
        """Whether each node starts at each position; the arrays broadcast."""
        there = self.longest[positions]
        inside = self.offset[there] - self.offset[nodes]
        deeper = (there >= 0) & (self.length[there] >= self.length[nodes])
        return deeper & (inside >= 0) & (inside < self.occurrences[nodes])

    @cached_property
    def offset(self) -> Ints:
        """Where each node's run in `positions` begins. Its children's runs lie at its head."""
        offset = np.zeros(len(self.length) + 1, dtype=np.intp)  # the last place is the root
        for level in self.levels():
            counts, parents = self.occurrences[level], self.prefix[level]
            before = counts.cumsum() - counts
            offset[level] = offset[parents] + before - before[parents.searchsorted(parents)]
        return offset[:-1]

    @cached_property
    def positions(self) -> Ints:
        """A suffix array, cut off where patterns stop being frequent."""
        order = np.lexsort((-self.length, self.offset + self.occurrences))
        rank = np.empty(len(order), dtype=np.int64)
        rank[order] = np.arange(len(order))
        starts = np.flatnonzero(self.longest >= 0)
        packed = rank[self.longest[starts]] << 32 | starts
        packed.sort()
        return packed.astype(np.int32)
