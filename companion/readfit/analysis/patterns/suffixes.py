"""Positions in the order of what follows them, so that each pattern's occurrences lie together.

Several steps are packed into one 64-bit key, and one sort then serves patterns of several lengths.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.patterns.text import Ints, Text, ranges
from readfit.errors import ReadfitError

Keys = NDArray[np.uint64]


@dataclass(frozen=True, eq=False)
class Runs:
    """Patterns of one length, each as the run of a sorted block that holds its occurrences."""

    key: Keys
    low: Ints
    high: Ints

    def __getitem__(self, kept: Ints) -> "Runs":
        return Runs(self.key[kept], self.low[kept], self.high[kept])


class Suffixes:
    """Sorts as deep as it is asked to. Call `extend` with what is kept of its last answer."""

    keys: Keys  # of the block that is being sorted: pattern so far, next steps, position
    left: int  # the steps in those keys that no pattern has reached yet
    repeats: Keys
    changes: Keys

    def __init__(self, text: Text) -> None:
        self.text = text
        self.step_bits = text.alphabet.bit_length()  # 0 marks the end of a sequence
        self.place_bits = len(text).bit_length()
        self.width = (64 - self.place_bits) // self.step_bits
        self.ahead = self._ahead()
        self.length = 0
        self.slots: Ints = np.arange(len(text), dtype=np.int32)  # those still being sorted
        self._sort(self.ahead, self.slots, self.width)
        self.positions = self.starts

    def extend(self, runs: Runs | None, at_least: int) -> tuple[Ints, Ints, Runs]:
        """Patterns a step longer that occur so often: the prefix's place, the step and the run."""
        parents = np.zeros(1, dtype=np.uint64) if runs is None else runs.key
        if runs is not None and not self.left:
            parents = self._next_block(runs)
        self.length, self.left = self.length + 1, self.left - 1
        shift = self.place_bits + self.left * self.step_bits
        # A run of n or more holds a slot that is a multiple of n.
        key = self.keys[::at_least] >> np.uint64(shift)
        key = key[np.append(True, key[1:] != key[:-1])]
        parent = parents.searchsorted(key >> self.step_bits).clip(max=len(parents) - 1)
        step = (key & (1 << self.step_bits) - 1).astype(np.intp) - 1
        real = np.flatnonzero((parents[parent] == key >> self.step_bits) & (step >= 0))
        runs = Runs(key[real], *_bounds(self.keys, key[real], shift))
        often = np.flatnonzero(runs.high - runs.low >= at_least)
        return parent[real[often]], step[real[often]], runs[often]

    def first(self, runs: Runs) -> Ints:
        """The earliest occurrence of each."""
        edges = np.column_stack([runs.low, runs.high]).ravel()
        return np.minimum.reduceat(self.starts, edges[edges < len(self.starts)])[::2]

    def sequences(self, runs: Runs) -> Ints:
        """The sequences that hold each: its occurrences, less the repeats within a sequence."""
        shift = self.left * self.step_bits
        repeats = np.flatnonzero(self.changes < 1 << shift)
        self.changes, self.repeats = self.changes[repeats], self.repeats[repeats]
        keys = np.sort(self.repeats & (1 << 64 - self.place_bits) - 1)
        low, high = _bounds(keys, runs.key, shift)
        return runs.high - runs.low - (high - low)

    def _ahead(self) -> Keys:
        """The `width` steps from each position, packed with the first one highest."""
        text, bits, have = self.text, self.step_bits, 1
        ahead = text.symbols.astype(np.min_scalar_type(text.alphabet)) + 1
        while more := min(have, self.width - have):
            following = ahead[have:] if more == have else ahead[have:] >> (have - more) * bits
            have += more
            ahead = ahead.astype(np.min_scalar_type((1 << have * bits) - 1))
            ahead <<= more * bits
            ahead[: len(following)] |= following
        ahead = ahead.astype(np.uint64, copy=False)
        for room in range(1, self.width):
            last = (text.firsts + text.lengths - room)[text.lengths >= room]
            ahead[last] &= 2**64 - (1 << (self.width - room) * bits)
        return np.asarray(ahead)

    def _next_block(self, runs: Runs) -> Keys:
        """Sort the occurrences of these patterns by their next steps. Gives their new keys."""
        sizes, numbers = runs.high - runs.low, np.arange(len(runs.key), dtype=np.uint64)
        inside = ranges(runs.low, sizes)
        self.slots, starts = self.slots[inside], self.starts[inside]
        steps = (64 - self.place_bits - len(sizes).bit_length()) // self.step_bits
        if not steps:
            raise ReadfitError(
                "There are too many patterns of too many actions. Raise the minimum."
            )
        keys = self.ahead.take(starts + self.length, mode="clip")
        keys[self.text.room[starts] <= self.length] = 0
        keys >>= (self.width - steps) * self.step_bits
        keys |= np.repeat(numbers << steps * self.step_bits, sizes)
        self._sort(keys, starts, steps)
        self.positions[self.slots] = self.starts
        return numbers

    def _sort(self, keys: Keys, starts: Ints, steps: int) -> None:
        with ThreadPoolExecutor(1) as beside:  # numpy sorts without the interpreter's lock
            repeats = beside.submit(self._repeats, keys, starts)
            self.keys, self.left = keys << np.uint64(self.place_bits), steps
            self.keys |= starts.view(np.uint32)
            self.keys.sort()
            self.starts: Ints = self.keys.astype(np.int32)
            self.starts &= (1 << self.place_bits) - 1
        self.repeats, self.changes = repeats.result()

    def _repeats(self, keys: Keys, starts: Ints) -> tuple[Keys, Keys]:
        """Keys in order within each sequence, and the bits in which each leaves the one before.

        An occurrence that is not the first in its sequence follows a key that begins alike.
        """
        sequences = self.text.sequence[starts] if self.length else self.text.sequence
        within: Keys = np.left_shift(
            sequences.view(np.uint32), 64 - self.place_bits, dtype=np.uint64
        )
        within |= keys
        within.sort()
        return within[1:], np.bitwise_xor(within[1:], within[:-1])


def _bounds(ordered: Keys, prefixes: Keys, shift: int) -> tuple[Ints, Ints]:
    least = prefixes << shift
    return ordered.searchsorted(least), ordered.searchsorted(least | (1 << shift) - 1, "right")
