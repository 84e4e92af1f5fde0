"""Mined patterns as a prefix tree, with every occurrence in memory linear in the text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.patterns.text import Ints, Text

Name = TypeVar("Name")


@dataclass(frozen=True, eq=False)
class PatternTree:
    """One place in each array for each node. Nodes are ordered by length, then by their steps."""

    text: Text
    positions: Ints  # a suffix array, sorted only as deep as patterns are frequent
    threshold: int
    found: NDArray[np.bool_]  # a result, and not just a step on the way to one
    length: Ints
    first: Ints  # the first occurrence
    offset: Ints  # where its occurrences begin in `positions`
    prefix: Ints  # the node without the last step, or -1
    suffix: Ints  # the node without the first step, or -1
    occurrences: Ints  # overlapping ones included
    exact_support: Ints
    support: Ints

    def steps(self, node: int) -> list[int]:
        start = self.first[node]
        symbols: list[int] = self.text.symbols[start : start + self.length[node]].tolist()
        return symbols

    def spelt(self, nodes: Ints, names: Sequence[Name]) -> list[tuple[Name, ...]]:
        """The steps of many nodes at once, with each symbol replaced by its name."""
        table, lengths = np.array(names, dtype=object), self.length[nodes]
        spelt = np.empty(len(nodes), dtype=object)
        for length in np.unique(lengths).tolist():
            alike = np.flatnonzero(lengths == length)
            steps = table[self.text.symbols[self.first[nodes[alike]] + np.arange(length)[:, None]]]
            spelt[alike] = np.fromiter(zip(*steps.tolist(), strict=True), object, len(alike))
        return list(spelt.tolist())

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
        inside = self._slot[positions] - self.offset[nodes]
        return np.asarray((inside >= 0) & (inside < self.occurrences[nodes]))

    def node_at(self, positions: Ints, length: int) -> Ints:
        """The node of this length that starts at each position, where there is one."""
        low, high = self.length.searchsorted([length, length + 1])
        nodes = low + self.offset[low:high].searchsorted(self._slot[positions], "right") - 1
        return np.asarray(nodes[(nodes >= low) & self.occurs(nodes, positions)])

    @cached_property
    def _slot(self) -> Ints:
        slot = np.empty_like(self.positions)
        slot[self.positions] = np.arange(len(slot), dtype=slot.dtype)
        return slot
