"""From thousands of overlapping patterns to the few that a person should read."""

from collections.abc import Callable
from functools import partial

import numpy as np

from readfit.analysis.patterns.cycles import whole_run
from readfit.analysis.patterns.ranking import Mask, Ranking
from readfit.analysis.patterns.text import Ints
from readfit.analysis.patterns.tree import PatternTree

SAMPLE = 24  # occurrences that stand for a pattern when a share of them is estimated
COVERED = 0.5  # of a pattern's steps inside those already picked make it a mere variation
LOOPING = 0.1  # of a pattern's occurrences running into the next make it more than one run
SHARED = 2.5  # users, in effect, make a routine more than one or two people's own
FEW_USERS = 0.2  # of the log's users are always enough, so that with up to five nothing is personal


def pick_routines(ranking: Ranking, users: Ints, limit: int) -> list[int]:
    """The best patterns that beat chance, each one run long and mostly new.

    `users` holds the user of each sequence.
    """
    tree, among = ranking.tree, ranking.tree.found
    nodes = ranking.best_first(among & ranking.surprising)
    shortest = tree.length[among].min(initial=len(tree.text))
    nodes = nodes[(tree.length[nodes] == shortest) | ~_loops(tree, nodes)]
    nodes = nodes[_personal(tree, nodes, users).argsort(kind="stable")]
    return distinct(tree, nodes, limit, partial(whole_run, tree))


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


def _personal(tree: PatternTree, nodes: Ints, users: Ints) -> Mask:
    """Patterns that one or two users out of many account for, however busy those are.

    The users in effect are 1 / Σ share², the inverse of Simpson's index.
    """
    who = users[tree.text.sequence[tree.sample(nodes, SAMPLE)]]
    pairs = sum((who[:, apart:] == who[:, :-apart]).sum(axis=1) for apart in range(1, SAMPLE))
    enough = min(SHARED, FEW_USERS * len(np.unique(users)))
    return np.asarray(SAMPLE**2 / (SAMPLE + 2 * pairs) < enough)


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
