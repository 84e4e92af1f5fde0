"""From thousands of overlapping patterns to the few that a person should read."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from readfit.analysis.patterns.ranking import Mask, Ranking
from readfit.analysis.patterns.text import Ints, Text
from readfit.analysis.patterns.tree import PatternTree

SAMPLE = 24  # occurrences that stand for a pattern when a share of them is estimated
COVERED = 0.5  # of a pattern's steps inside those already picked make it a mere variation
LOOPING = 0.1  # of a pattern's occurrences running into the next make it more than one run
BACK_TO_BACK = 1.5  # a pattern that mostly recurs within this many times its length is a cycle
ENTRY = 8  # steps in a row that fit a cycle show that a sequence has entered it
OPENING = 1_000  # steps of a sequence in which to look for that


def pick_routines(ranking: Ranking, among: Mask, limit: int) -> list[int]:
    """The best patterns that beat chance, each one run long and mostly new."""
    tree = ranking.tree
    nodes = ranking.best_first(among & ranking.surprising)
    shortest = tree.length[among].min(initial=len(tree.text))
    nodes = nodes[(tree.length[nodes] == shortest) | ~_loops(tree, nodes)]
    return distinct(tree, nodes, limit, partial(_whole_run, tree))


def distinct(
    tree: PatternTree, nodes: Ints, limit: int, choose: Callable[[Ints], Ints] = lambda x: x[:1]
) -> list[int]:
    """Pick one of `nodes`, set aside those that the picks so far cover, and go on.

    `choose` gives the pick, followed by any other forms of it.
    """
    covered = np.zeros(len(tree.text) + 1, dtype=bool)  # shifted by one, for the running total
    sample, picked = tree.sample(nodes, SAMPLE), list[int]()
    while len(nodes) and len(picked) < limit:
        forms = choose(nodes)
        picked.append(int(forms[0]))
        starts = tree.starts(picked[-1])
        for step in range(tree.length[picked[-1]]):
            covered[step + 1 :][starts] = True
        total, lengths = covered.cumsum(dtype=np.int32), tree.length[nodes]
        inside = (total[sample + lengths[:, None]] - total[sample]).mean(axis=1)
        new = (inside < COVERED * lengths) & ~np.isin(nodes, forms)
        nodes, sample = nodes[new], sample[new]
    return picked


def _loops(tree: PatternTree, nodes: Ints) -> Mask:
    """Patterns that go round a shorter routine more than once, and so overlap themselves."""
    sample = tree.sample(nodes, SAMPLE)
    overlaps = np.zeros(sample.shape, dtype=bool)
    first, lengths, symbols = tree.first[nodes], tree.length[nodes], tree.text.symbols
    for shift in range(1, lengths.max(initial=0)):
        rows = np.flatnonzero(lengths > shift)
        at, last = first[rows], first[rows] + lengths[rows] - 1
        rows = rows[(symbols[at + shift] == symbols[at]) & (symbols[last - shift] == symbols[last])]
        overlaps[rows] |= tree.occurs(nodes[rows, None], sample[rows] + shift)
    return np.asarray(overlaps.mean(axis=1) > LOOPING)


def _whole_run(tree: PatternTree, nodes: Ints) -> Ints:
    """The first of `nodes` or, if that is the steady part of a cycle, the cycle's commonest form.

    After it come the same cycle begun at other steps, and its pieces.
    """
    length, starts = tree.length[nodes[0]], np.sort(tree.starts(nodes[0]))
    periods = np.diff(starts)
    close = (periods >= length) & (periods <= BACK_TO_BACK * length)
    close &= periods < tree.text.room[starts[:-1]]
    if close.sum() < len(starts) / 4:
        return nodes[:1]
    starts, periods = starts[:-1][close], periods[close]
    runs = tree.longest[starts]
    while (too_long := tree.length[runs] > periods).any():
        runs[too_long] = tree.prefix[runs[too_long]]
    runs = runs[(tree.length[runs] == periods) & np.isin(runs, nodes)]
    if not len(runs):
        return nodes[:1]
    cycle = tree.steps(int(np.bincount(runs).argmax()))
    start = _entry(tree.text, cycle, np.unique(tree.text.sequence[starts])[:SAMPLE])
    turns = [tuple(np.roll(cycle, back - start).tolist()) for back in range(len(cycle))]
    spelt = {tuple(tree.steps(node)): node for node in nodes[tree.length[nodes] == len(cycle)]}
    forms = [np.array([spelt[turn] for turn in turns if turn in spelt])]
    while tree.length[forms[-1][0]] > 1:
        forms.append(np.union1d(tree.prefix[forms[-1]], tree.suffix[forms[-1]]))
    return np.concatenate(forms)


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
