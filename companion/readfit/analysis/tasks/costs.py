"""The least edits still to come, from every state at every event, computed from the end backwards.

One column of that table depends only on the next column and the action between them. Less their
minimum, few different columns ever occur, so each (column, action) is worked out once and is a
dictionary look-up from then on. New ones are worked out for all waiting traces in one numpy call.

Columns are capped at `slack` above their minimum, which makes far more of them equal. That is the
same as allowing a jump between any two states for `slack` edits. So costs can only come out too
low, and an alignment with no jump is optimal. The caller raises the slack for the others.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.tasks.moves import EXTRA, MATCH, MISSING, WRONG

JUMP = 4
FAR = 1 << 29
_MEMORY = 48_000_000  # bytes of columns for one stretch of events; at most twice this is held
_PIECE = 1_000
_CELLS = 250_000  # in one numpy call, to stay in the processor's cache


class Link(NamedTuple):
    """An action and the column after it."""

    key: int  # of the column before the action
    moves: bytes  # the best move from each state
    before: bytes
    after: bytes


def values(column: bytes) -> Sequence[int]:
    return memoryview(column).cast("i")


class Graph:
    """Edges (source, action, target) as arrays. The last action code is for all other actions."""

    def __init__(
        self, edges: Sequence[tuple[int, int, int]], accepting: Sequence[bool], actions: int
    ) -> None:
        self.size, self.actions = len(accepting), actions + 1
        source, action, target = np.array(edges, np.intp).reshape(-1, 3).T
        own = np.arange(self.size)
        pairs = np.unique(np.r_[source, own] * self.size + np.r_[target, own])
        self.neighbours = pairs % self.size
        self.firsts = np.searchsorted(pairs // self.size, own)
        self.into = _distances(self.size, source, target)
        self.ending = self.into[np.flatnonzero(accepting)].min(axis=0)
        order = np.argsort(action, kind="stable")
        self.sources, self.targets = source[order], target[order]
        self.starts = np.searchsorted(action[order], np.arange(self.actions + 1)).tolist()
        self.widest = int(np.diff(self.starts).max(initial=1))

    def back(
        self, after: NDArray[np.int32], actions: list[int]
    ) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """The columns before `actions`, which are sorted, and the best moves."""
        matched, reached = np.full((2, *after.shape), FAR, np.int32)
        first = 0
        for action, count in Counter(actions).items():
            rows, edges = (
                slice(first, first := first + count),
                slice(*self.starts[action : action + 2]),
            )
            if edges.start < edges.stop:
                sources, costs = self.sources[edges], after[rows, self.targets[edges]]
                matched[rows, sources] = costs
                reached[rows] = (costs[:, :, None] + self.into[sources]).min(axis=1)
        wrong = np.minimum.reduceat(after[:, self.neighbours], self.firsts, axis=1) + 1
        before = np.minimum(wrong, reached)
        # Ties go to the move that keeps more of what the user did.
        moves = np.where(after + 1 == before, np.uint8(EXTRA), np.uint8(WRONG))
        moves[reached == before] = MISSING
        moves[matched == before] = MATCH
        return before, moves


def _distances(size: int, source: NDArray[np.intp], target: NDArray[np.intp]) -> NDArray[np.int32]:
    """[t, s] is the least number of actions from s to t."""
    before: list[set[int]] = [set() for _ in range(size)]
    for s, t in zip(source.tolist(), target.tolist(), strict=True):
        before[t].add(s)
    into = np.empty((size, size), np.int32)
    for goal in range(size):
        row, queue = [FAR] * size, [goal]
        row[goal] = 0
        for there in queue:
            for here in before[there]:
                if row[here] == FAR:
                    row[here] = row[there] + 1
                    queue.append(here)
        into[goal] = row
    return into


class Costs:
    def __init__(self, graph: Graph, slack: int) -> None:
        self.graph, self.slack = graph, slack
        self.capacity = _MEMORY // (5 * graph.size + 400)
        self.ending = np.minimum(graph.ending, slack).tobytes()
        self._keys: dict[bytes, int] = {}
        self._columns: list[bytes] = []
        self._links: dict[int, Link] = {}  # by a column's key plus an action

    def along(self, words: Sequence[list[int]]) -> Iterator[Iterable[Link]]:
        """For each word, the link of each of its actions. Use each before asking for the next."""
        batch: list[list[int]] = []
        events = 0
        for word in words:
            if (events := events + len(word)) > self.capacity:
                yield from self._sweep(batch, self.ending)
                batch, events = [], len(word)
            if len(word) > self.capacity:
                yield chain.from_iterable(self._in_stretches(word))
            else:
                batch.append(word)
        yield from self._sweep(batch, self.ending)

    def _in_stretches(self, word: list[int]) -> Iterator[list[Link]]:
        """Keep one column a stretch on the way back, and work each stretch out again in turn."""
        starts = range(0, len(word), self.capacity)
        ends = [self.ending]
        for start in reversed(starts[1:]):
            ends.append(self._sweep([word[start : start + self.capacity]], ends[-1])[0][0].before)
        for start in starts:
            yield self._sweep([word[start : start + self.capacity]], ends.pop())[0]

    def _sweep(self, words: list[list[int]], ending: bytes) -> list[list[Link]]:
        if len(self._links) > self.capacity:
            self._keys, self._columns, self._links = {}, [], {}
        # Columns soon forget how the trace ends, so the pieces of a long word, swept side by side,
        # find nearly all the links that it will need, in far fewer calls to numpy.
        long = [word for word in words if len(word) > 8 * _PIECE] if len(words) < 8 else []
        self._follow([w[n : n + _PIECE] for w in long for n in range(0, len(w), _PIECE)], ending)
        return self._follow(words, ending)

    def _follow(self, words: list[list[int]], ending: bytes) -> list[list[Link]]:
        found: list[list[Link]] = [[] for _ in words]
        known, last = self._links.get, self._key(ending)
        running = [(last, reversed(word), links) for word, links in zip(words, found, strict=True)]
        while running:
            waiting = []
            for key, rest, links in running:
                for action in rest:
                    if (link := known(key + action)) is None:
                        waiting.append((key + action, rest, links))
                        break
                    links.append(link)
                    key = link[0]
            self._work_out({wanted for wanted, _, _ in waiting})
            running = []
            for wanted, rest, links in waiting:
                links.append(link := self._links[wanted])
                running.append((link[0], rest, links))
        for links in found:
            links.reverse()
        return found

    def _key(self, column: bytes) -> int:
        if (key := self._keys.get(column)) is None:
            key = self._keys[column] = len(self._columns) * self.graph.actions
            self._columns.append(column)
        return key

    def _work_out(self, wanted: set[int]) -> None:
        size, actions, columns = self.graph.size, self.graph.actions, self._columns
        ordered = sorted(wanted, key=lambda key: key % actions)
        for start in range(0, len(ordered), step := 1 + _CELLS // (size * self.graph.widest)):
            keys = ordered[start : start + step]
            after = [columns[key // actions] for key in keys]
            block = np.frombuffer(b"".join(after), np.int32).reshape(-1, size)
            before, moves = self.graph.back(block, [key % actions for key in keys])
            before -= before.min(axis=1, keepdims=True)
            moves[before > self.slack] = JUMP
            rows = np.minimum(before, self.slack, order="C").view(f"V{4 * size}").ravel().tolist()
            choices = np.ascontiguousarray(moves).view(f"V{size}").ravel().tolist()
            for key, later, row, choice in zip(keys, after, rows, choices, strict=True):
                number = self._key(row)
                self._links[key] = Link(number, choice, columns[number // actions], later)
