"""Routines that are run back to back, with no case id to say where one run ends."""

from collections import Counter

import numpy as np

from readfit.analysis.patterns.text import Ints, Text
from readfit.analysis.patterns.tree import PatternTree

BACK_TO_BACK = 1.5  # a pattern that often recurs within this many times its length is in a cycle
ENTRY = 8  # steps in a row that fit a cycle show that a sequence has entered it
OPENING = 1_000  # steps of a sequence in which to look for that
VOTERS = 25  # sequences to look in


def whole_run(tree: PatternTree, nodes: Ints) -> Ints:
    """The first of `nodes` or, if that is the steady part of a cycle, the cycle's commonest form.

    After it come the same cycle begun at other steps, and its pieces.
    """
    best = _one_turn(tree, nodes)
    length, starts = tree.length[best], np.sort(tree.starts(best))
    periods = np.diff(starts)
    close = (periods >= length) & (periods <= BACK_TO_BACK * length)
    close &= periods < tree.text.room[starts[:-1]]
    if close.sum() < len(starts) / 4:
        return np.array([best])
    starts, periods = starts[:-1][close], periods[close]
    runs = np.concatenate([tree.node_at(starts[periods == size], size) for size in set(periods)])
    runs = runs[np.isin(runs, nodes)]
    if not len(runs):
        return np.array([best])
    cycle = tree.steps(int(np.bincount(runs).argmax()))
    start = _entry(tree.text, cycle, np.unique(tree.text.sequence[starts])[:VOTERS])
    turns = [tuple(np.roll(cycle, back - start).tolist()) for back in range(len(cycle))]
    spelt = {tuple(tree.steps(node)): node for node in nodes[tree.length[nodes] == len(cycle)]}
    forms = [pieces := np.array([spelt[turn] for turn in turns if turn in spelt])]
    for size in range(len(cycle) - 1, 0, -1):
        pieces = np.union1d(tree.prefix[pieces], tree.suffix[pieces])
        if size * BACK_TO_BACK < len(cycle):  # a longer piece may lead to another form of it
            forms.append(pieces)
    return np.concatenate(forms)


def _one_turn(tree: PatternTree, nodes: Ints) -> int:
    """The first of `nodes` or, if that is mostly a shorter one again and again, the shorter one."""
    node = int(nodes[0])
    steps = np.array(tree.steps(node))
    for period in range(1, len(steps) // 2 + 1):
        breaks = np.flatnonzero(np.r_[True, steps[period:] != steps[:-period], True])
        widest = np.diff(breaks).argmax()
        span = breaks[widest + 1] - breaks[widest] - 1 + period
        if span >= max(2 * period, len(steps) / BACK_TO_BACK):
            [turn] = tree.node_at(tree.first[[node]] + breaks[widest], period)
            # “Open, seven turns, save” is a routine of its own, if that is where the turns occur.
            elsewhere = tree.occurrences[turn] >= 2 * tree.occurrences[node] * span / period
            if turn in nodes and (span == len(steps) or elsewhere):
                return int(turn)
    return node


def _entry(text: Text, cycle: list[int], sequences: Ints) -> int:
    """A cycle could begin anywhere. Take the step at which most of these sequences enter it."""
    size, votes = len(cycle), Counter[int]()
    enough = min(size, ENTRY)
    for sequence in sequences:
        first = text.firsts[sequence]
        opening = text.symbols[first : first + min(text.lengths[sequence], OPENING)]
        # fits[at, turn]: the step at `at` fits the cycle that was `turn` steps along at 0
        at = np.arange(len(opening))[:, None]
        fits = opening[:, None] == np.array(cycle)[(at + np.arange(size)) % size]
        ahead = np.minimum.accumulate(np.where(fits, len(opening), at)[::-1])[::-1] - at
        if len(entries := np.flatnonzero(ahead.max(axis=1) >= enough)):
            votes[int(entries[0] + ahead[entries[0]].argmax()) % size] += 1
    return max(votes, key=votes.__getitem__, default=0)
