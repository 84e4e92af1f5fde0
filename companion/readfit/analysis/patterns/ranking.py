"""How much more often each pattern occurs than chance would give."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.patterns.text import Ints
from readfit.analysis.patterns.tree import PatternTree

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

EXPLAINED = 0.9  # of a pattern's occurrences lie inside one that is a step longer
SURPRISE = 5.0  # e^-5: the chance of a false routine of one length in a log of random actions


@dataclass(frozen=True, eq=False)
class Ranking:
    """By chance, an action repeats as often as it does in the log; else any other may follow.

    Without the repeats, “scroll, scroll, scroll” would be the finding of nearly every real log.
    """

    tree: PatternTree

    @cached_property
    def log_chance(self) -> Floats:
        """ln P(a given place holds the pattern)."""
        tree, text = self.tree, self.tree.text

        def count(symbols: Ints) -> Ints:
            return np.bincount(symbols, minlength=text.alphabet)

        goes_on = ~text.opens[1:]
        again = goes_on & (text.symbols[1:] == text.symbols[:-1])
        steps, repeats = count(text.symbols), count(text.symbols[1:][again])
        stay, runs = repeats / count(text.symbols[:-1][goes_on]).clip(1), steps - repeats
        end = tree.first + tree.length - 1
        before, last = text.symbols[end - 1], text.symbols[end]
        move = (1 - stay[before]) * runs[last] / (runs.sum() - runs[before]).clip(1)
        chance = np.where(before == last, stay[last], move)
        step = np.log(np.where(tree.length == 1, steps[last] / len(text), chance))
        total = np.zeros(len(tree.length) + 1)  # the last place is the root
        for level in tree.levels():
            total[level] = total[tree.prefix[level]] + step[level]
        return total[:-1]

    @cached_property
    def log_lift(self) -> Floats:
        """ln(observed / expected occurrences). Long routines overflow the plain ratio."""
        tree = self.tree
        windows = np.bincount(tree.text.room)[::-1].cumsum()[::-1]
        return np.asarray(np.log(tree.occurrences / windows[tree.length]) - self.log_chance)

    @cached_property
    def expected(self) -> Floats:
        return np.asarray(self.tree.occurrences * np.exp(-self.log_lift))

    @cached_property
    def score(self) -> Floats:
        """The log lift in standard errors, of 1/√occurrences each.

        √occurrences is itself uncertain by ½, and is taken two such errors low, so that a very
        long stretch seen a few times does not beat the routine that it is made of.
        """
        return np.asarray(self.log_lift * (np.sqrt(self.tree.occurrences) - 1))

    @cached_property
    def surprising(self) -> Mask:
        """A Chernoff bound on the count, with each pattern allowed error in step with its chance.

        The chances of all patterns of one length add up to 1, so the errors add up to e^-SURPRISE.
        """
        lift = self.log_lift.clip(0)
        evidence = self.tree.occurrences * (lift - 1 + np.exp(-lift))
        return np.asarray(evidence > SURPRISE - self.log_chance)

    def explained(self, among: Mask) -> Mask:
        """Patterns that hardly ever occur outside one of `among` that is a step longer."""
        tree = self.tree
        longer = np.flatnonzero(among & (tree.length > 1))
        inside = np.zeros_like(tree.occurrences)
        for shorter in (tree.prefix, tree.suffix):
            np.maximum.at(inside, shorter[longer], tree.occurrences[longer])
        return np.asarray(inside >= EXPLAINED * tree.occurrences)

    def best_first(self, among: Mask) -> Ints:
        nodes = np.flatnonzero(among)
        return nodes[np.lexsort((self.tree.first[nodes], -self.score[nodes].round(9)))]
