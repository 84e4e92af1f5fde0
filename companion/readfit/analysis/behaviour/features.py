"""What the mixture looks at: what a user does, what they do next, and how soon.

Each feature is an outcome in a context, and a group is one distribution for each context:

    next    context: the action before   outcome: the action, with rare ones pooled
    pace    context: the action before   outcome: the pause's bin
    usage   one context                  outcome: the action
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import diags_array

from readfit.analysis.behaviour.automata import Counts, WeightedAutomata

MOST_PAIRS = 20_000
# Pace counts half, since quick and slow people take the same paths: it decides only when the
# paths do not.
PACE_WEIGHT = 0.5
# Usage repeats what the transitions say, so it counts less. Without it, groups that keep to
# different actions look alike; at full weight, fewer users of planted chains are placed rightly.
USAGE_WEIGHT = 0.5


@dataclass(frozen=True, eq=False)
class Features:
    actions: tuple[str, ...]
    edges: tuple[float, ...]
    pairs: NDArray[np.int64]  # sorted keys of the transitions that have a feature of their own

    @classmethod
    def of(cls, automata: WeightedAutomata) -> "Features":
        """A transition that only one user made says nothing about who is alike."""
        keys = automata.source.astype(np.int64) * automata.start + automata.target
        distinct, column = np.unique(keys, return_inverse=True)
        by_pair = automata.counts @ automata.summed(column, len(distinct))
        users = np.bincount(by_pair.indices, minlength=len(distinct))
        common = np.argsort(-users, kind="stable")[: min(MOST_PAIRS, np.sum(users > 1))]
        return cls(automata.actions, automata.edges, np.sort(distinct[common]))

    @cached_property
    def context(self) -> NDArray[np.intp]:
        size, bins = len(self.actions), len(self.edges) + 1
        before = np.arange(size + 1)
        paced = np.repeat(before[:-1], bins if self.edges else 0) + size + 1
        return np.concatenate([self.pairs // size, before, paced, np.full(size, 2 * size + 1)])

    @property
    def usage(self) -> int:
        """Where the usage features begin. They are the last."""
        return len(self.context) - len(self.actions)

    def codes(self, automata: WeightedAutomata) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Each transition's source and target in this alphabet, or -1."""
        known = {name: code for code, name in enumerate(self.actions)}
        lookup = np.array([known.get(name, -1) for name in automata.actions] + [len(known)])
        return lookup[automata.source], lookup[automata.target]

    def projection(self, automata: WeightedAutomata) -> Counts:
        """From any log's transitions to these features. Unknown actions count for nothing."""
        size, width, pairs = len(self.actions), len(self.context), len(self.pairs)
        source, target = self.codes(automata)
        keys = source * size + target
        place = self.pairs.searchsorted(keys)
        following = np.where(np.append(self.pairs, -1)[place] == keys, place, pairs + source)
        projection = automata.summed(np.where((source < 0) | (target < 0), -1, following), width)
        used = np.where(target < 0, -1, self.usage + target)
        projection = projection + USAGE_WEIGHT * automata.summed(used, width)
        if self.edges and automata.edges:
            pace = pairs + size + 1 + source * automata.bins + automata.bin
            timed = (source >= 0) & (source < size)
            projection = projection + PACE_WEIGHT * automata.summed(
                np.where(timed, pace, -1), width
            )
        return projection


def scaled(rows: Counts, factors: NDArray[np.floating]) -> Counts:
    product: Counts = (diags_array(factors.astype(np.float32)) @ rows).tocsr()
    return product


def root_shares(rows: Counts) -> Counts:
    """Unit vectors whose Euclidean distance is Hellinger's, whatever the traces' lengths."""
    return scaled(rows, 1 / rows.sum(axis=1).clip(1e-9)).sqrt()
