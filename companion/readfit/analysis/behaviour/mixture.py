"""Groups as distributions over features, and users moved to the group that explains them best."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.behaviour.automata import Counts, Labels, WeightedAutomata, membership
from readfit.analysis.behaviour.features import Features, scaled

Dense = NDArray[np.float32]

# Every context starts from this many events of the average user, or from half an event for each
# of its outcomes if that is more.
PRIOR = 60


@dataclass(frozen=True, eq=False)
class Mixture:
    shares: Dense  # feature × group: the outcome's probability in its context
    sizes: NDArray[np.intp]

    def scores(self, rows: Counts) -> Dense:
        """The log of each user's likelihood under each group, times that group's share."""
        return np.asarray(self.prior + rows @ np.log(self.shares))

    @property
    def prior(self) -> Dense:
        return np.asarray(np.log((self.sizes + 0.5) / self.sizes.sum()), dtype=np.float32)


def posterior(scores: Dense) -> Dense:
    odds = np.exp((scores - scores.max(axis=1, keepdims=True)).clip(-60))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), dtype=np.float32)


class Fitter:
    """Fits mixtures to one set of users. A label of -1 means that a user has no group yet."""

    def __init__(self, rows: Counts, context: NDArray[np.intp]) -> None:
        self.rows, self.context = rows, context
        self.pooling = membership(context, int(context.max()) + 1)
        self.strength = np.maximum(PRIOR, self.pooling.sum(axis=1) / 2)
        pooled = rows.sum(axis=0) + np.float32(0.5)
        self.average = pooled / (self.pooling @ pooled)[context]
        self.pseudo = self.average * self.strength[context]

    @cached_property
    def _parts(self) -> list[tuple[Counts, Labels]]:
        """Users' counts of features and of contexts, with the user of each stored entry."""
        both = (self.rows, self.rows @ self.pooling.T.tocsr())
        return [(m, np.repeat(np.arange(m.shape[0]), np.diff(m.indptr))) for m in both]

    def _sums(self, labels: Labels, k: int) -> tuple[Dense, Dense]:
        rows, owner = self._parts[0]
        cells = rows.indices * (k + 1) + (labels + 1)[owner]
        sums = np.bincount(cells, rows.data, rows.shape[1] * (k + 1)).reshape(-1, k + 1)
        counts = sums[:, 1:].astype(np.float32)
        return counts + self.pseudo[:, None], self.pooling @ counts + self.strength[:, None]

    def mixture(self, labels: Labels) -> Mixture:
        counts, totals = self._sums(labels, k := int(labels.max()) + 1)
        return Mixture(counts / totals[self.context], np.bincount(labels[labels >= 0], minlength=k))

    def everyone(self) -> Mixture:
        """One group, smoothed more than `mixture` would."""
        return Mixture(self.average[:, None], np.array([self.rows.shape[0]]))

    def _scores(self, labels: Labels) -> Dense:
        """Each user is scored with their own events taken out, or no one would leave a group."""
        counts, totals = self._sums(labels, k := int(labels.max()) + 1)
        placed = np.flatnonzero(labels >= 0)
        sizes = np.bincount(labels[placed], minlength=k)
        mixture = Mixture(counts / totals[self.context], sizes)
        scores, own = mixture.scores(self.rows), []
        for (rows, owner), sums in zip(self._parts, (counts, totals), strict=True):
            others = sums.ravel()[rows.indices * k + labels[owner]] - rows.data
            terms = rows.data * np.log(others.clip(1e-6))
            own.append(np.bincount(owner, terms, len(labels))[placed])
        scores[placed, labels[placed]] = own[0] - own[1] + mixture.prior[labels[placed]]
        return scores

    def refined(self, labels: Labels, rounds: int) -> "Fit":
        """The best labels met within so many reassignments. No group empties."""
        fits = []
        for _ in range(rounds + 1):
            scores = self._scores(labels)
            if labels.min() >= 0:
                fits.append(Fit(labels, scores))
            moved = keeping_groups(scores, labels)
            if np.count_nonzero(moved != labels) <= len(labels) / 500 and fits:
                break
            labels = moved
        return max(fits, key=Fit.total)

    def descent(self, labels: Labels, rounds: int) -> Iterator[Labels]:
        """From many groups down to one, each time dissolving the one that is missed least.

        Starting from too many keeps small groups from being lost, and two from passing as one.
        """
        for k in range(int(labels.max()) + 1, 1, -1):
            fit = self.refined(labels, rounds)
            yield fit.labels
            elsewhere = np.where(np.arange(k) == fit.labels[:, None], -np.inf, fit.scores)
            lost = np.bincount(fit.labels, fit.own() - elsewhere.max(axis=1)).argmin()
            labels = np.where(fit.labels == lost, elsewhere.argmax(axis=1), fit.labels)
            labels -= labels > lost
        yield np.zeros_like(labels)


@dataclass(frozen=True, eq=False)
class Fit:
    labels: Labels
    scores: Dense

    def own(self) -> Dense:
        return self.scores[np.arange(len(self.labels)), self.labels]

    def total(self) -> float:
        return float(self.own().sum(dtype=np.float64))


def keeping_groups(scores: Dense, before: Labels) -> Labels:
    """Each user's best group, except that a group which all would leave keeps its best member."""
    labels: Labels = scores.argmax(axis=1)
    while len(empty := np.flatnonzero(np.bincount(labels, minlength=scores.shape[1]) == 0)):
        members = np.flatnonzero(before == empty[0])
        loss = scores[members].max(axis=1) - scores[members, empty[0]]
        labels[members[loss.argmin()]] = empty[0]
    return labels


def scores_of(
    automata: WeightedAutomata, features: Features, mixture: Mixture, cap: float
) -> Dense:
    """Every user's score under each group, a few thousand users at a time."""
    projection, parts = features.projection(automata), []
    for first in range(0, automata.counts.shape[0], 10_000):
        counts: Counts = automata.counts[first : first + 10_000]
        weights = np.minimum(1, cap / counts.sum(axis=1))
        parts.append(mixture.scores(scaled(counts, weights) @ projection))
    return np.concatenate(parts)
