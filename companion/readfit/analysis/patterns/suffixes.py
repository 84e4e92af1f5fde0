"""Positions in the order of what follows them, so that each pattern's occurrences lie together.

Several steps are packed into one 64-bit key, and one sort then serves patterns of several lengths.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.patterns.text import Ints, Text, ranges
from readfit.errors import ReadfitError

Keys = NDArray[np.int64]  # never negative: signed keys sort a fifth faster

BATCH = 1 << 16  # keys worked on at once: they stay in the processor's cache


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
    probes: dict[int, Keys]  # every n-th of those keys
    repeats: Keys
    changes: Keys

    def __init__(self, text: Text, shortest: int) -> None:
        self.text, self.shortest = text, shortest  # `sequences` answers from that length on
        self.step_bits = text.alphabet.bit_length()  # 0 marks the end of a sequence
        self.place_bits = len(text).bit_length()
        self.key_bits = 63 - self.place_bits
        self.width = self.key_bits // self.step_bits
        self.length, self.left = 0, self.width
        self.slots: Ints | None = None  # of `positions`, that are still being sorted; at first, all
        self.keys = np.empty(len(text), dtype=np.int64)
        cuts = np.unique(text.firsts.searchsorted([*range(0, len(text), BATCH), len(text)]))
        with ThreadPoolExecutor(2) as threads:  # numpy works without the interpreter's lock
            repeats = list(threads.map(self._fill, map(slice, cuts[:-1], cuts[1:])))
        self.repeats, self.changes = map(np.concatenate, zip(*repeats, strict=True))
        self.positions = self._sort()

    def extend(self, runs: Runs | None, at_least: int) -> tuple[Ints, Ints, Runs]:
        """Patterns a step longer that occur so often: the prefix's place, the step and the run."""
        parents = np.zeros(1, dtype=np.int64) if runs is None else runs.key
        if runs is not None and not self.left:
            parents = self._next_block(runs)
        self.length, self.left = self.length + 1, self.left - 1
        shift = self.place_bits + self.left * self.step_bits
        # A run of 2n or more holds two slots in a row that are multiples of n.
        stride = min(at_least // 2, len(self.keys)) or 1
        if stride not in self.probes:
            self.probes = {stride: np.ascontiguousarray(self.keys[::stride])}
        key = self.probes[stride] >> shift
        edges = np.flatnonzero(np.r_[True, key[1:] != key[:-1], True])
        long = np.flatnonzero(np.diff(edges) >= min(at_least, 2))
        key, low, high = key[edges[long]], edges[long] * stride, edges[long + 1] * stride
        low = self._reaches(key << shift, low, stride)
        high = self._reaches(key << shift | (1 << shift) - 1, high, stride, np.less_equal)
        parent = parents.searchsorted(key >> self.step_bits).clip(max=len(parents) - 1)
        step = (key & (1 << self.step_bits) - 1).astype(np.intp) - 1
        real = (parents[parent] == key >> self.step_bits) & (step >= 0)
        often = np.flatnonzero(real & (high - low >= at_least))
        return parent[often], step[often], Runs(key, low, high)[often]

    def _reaches(self, bounds: Keys, slots: Ints, stride: int, below: np.ufunc = np.less) -> Ints:
        """Where the keys stop being below each bound, which is within `stride` up to its slot."""
        last = slots - stride
        for power in reversed(range((stride - 1).bit_length())):
            last += below(self.keys.take(last + (1 << power), mode="clip"), bounds) << power
        return np.asarray((last + 1).clip(0, len(self.keys)))

    def first(self, runs: Runs) -> Ints:
        """The earliest occurrence of each."""
        edges = np.column_stack([runs.low, runs.high]).ravel()
        return np.minimum.reduceat(self.starts, edges[edges < len(self.starts)])[::2]

    def sequences(self, runs: Runs) -> Ints:
        """The sequences that hold each: its occurrences, less the repeats within a sequence."""
        if len(self.text.firsts) == 1:
            return np.ones_like(runs.low)
        shift = self.left * self.step_bits
        repeats = np.flatnonzero(self.changes < 1 << shift)
        self.changes, self.repeats = self.changes[repeats], self.repeats[repeats]
        keys = np.sort(self.repeats & (1 << self.key_bits) - 1)
        within = keys.searchsorted(runs.key << shift | (1 << shift) - 1, "right")
        within -= keys.searchsorted(runs.key << shift)
        return runs.high - runs.low - within

    def offsets(self, runs: Runs) -> Ints:
        """Where the occurrences of each begin in `positions`."""
        return runs.low if self.slots is None else self.slots[runs.low]

    def _pack(self, sequences: slice) -> Keys:
        """The `width` steps from each position of these sequences, with the first one highest.

        The step after a sequence's last is 0. No pattern gets past that, so the rest may be any.
        """
        firsts, bits, have = self.text.firsts[sequences], self.step_bits, 1
        symbols = self.text.symbols[firsts[0] :][: self.text.lengths[sequences].sum()]
        ahead, firsts = symbols.astype(np.min_scalar_type(self.text.alphabet)), firsts - firsts[0]
        ahead += 1
        while more := min(have, self.width - have):
            ahead = ahead.astype(np.min_scalar_type((1 << (have + more) * bits) - 1), copy=False)
            following = ahead[have:] >> (have - more) * bits
            following[firsts[firsts >= have] - have] = 0
            ahead <<= more * bits
            ahead[: len(following)] |= following
            have += more
        return ahead.astype(np.uint64, copy=False).view(np.int64)

    @cached_property
    def _ahead(self) -> Keys:
        return self._pack(slice(None))

    def _fill(self, sequences: slice) -> tuple[Keys, Keys]:
        """Write the first keys of these sequences, and give their repeats."""
        ahead, low = self._pack(sequences), self.text.firsts[sequences.start]
        keys = np.left_shift(ahead, self.place_bits, out=self.keys[low : low + len(ahead)])
        keys |= np.arange(low, low + len(ahead))
        lengths = self.text.lengths[sequences]
        ahead |= np.repeat(np.arange(len(lengths), dtype=np.int64) << self.key_bits, lengths)
        return self._repeats(ahead)

    def _next_block(self, runs: Runs) -> Keys:
        """Sort the occurrences of these patterns by their next steps. Gives their new keys."""
        sizes, numbers = runs.high - runs.low, np.arange(len(runs.key), dtype=np.int64)
        inside = ranges(runs.low, sizes)
        self.slots = inside if self.slots is None else self.slots[inside]
        starts = self.starts[inside]
        steps = (self.key_bits - len(sizes).bit_length()) // self.step_bits
        if not steps:
            raise ReadfitError(
                "There are too many patterns of too many actions. Raise the minimum."
            )
        after = starts + self.length
        keys = self._ahead.take(after, mode="clip")
        keys[self.text.opens.take(after, mode="wrap")] = 0
        keys >>= (self.width - steps) * self.step_bits
        keys |= np.repeat(numbers << steps * self.step_bits, sizes)
        self.keys, self.left = keys << self.place_bits | starts, steps
        keys |= self.text.sequence[starts].astype(np.int64) << self.key_bits
        with ThreadPoolExecutor(1) as beside:
            repeats = beside.submit(self._repeats, keys)
            self.positions[self.slots] = self._sort()
        self.repeats, self.changes = repeats.result()
        return numbers

    def _sort(self) -> Ints:
        self.keys.sort()
        self.probes = {}
        self.starts: Ints = self.keys.astype(np.int32)
        self.starts &= (1 << self.place_bits) - 1
        return self.starts

    def _repeats(self, keys: Keys) -> tuple[Keys, Keys]:
        """Of keys under their sequence's number, those that begin like the next lower one.

        Such is every occurrence but one in a sequence. Also gives the bits in which they differ.
        """
        if len(self.text.firsts) == 1:  # `sequences` needs none
            return keys[:0], keys[:0]
        keys.sort()
        changes = keys[1:] ^ keys[:-1]
        free = min(max(self.length + self.left - self.shortest, 0), self.left - 1)
        alike = np.flatnonzero(changes < 1 << free * self.step_bits)
        return keys[1:].take(alike), changes.take(alike)
