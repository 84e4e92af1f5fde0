"""Whether a log has real groups, and how many.

Groups are real if half of a new user's trace, by telling their group, predicts the other half.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.behaviour.automata import Counts
from readfit.analysis.behaviour.features import USAGE_WEIGHT
from readfit.analysis.behaviour.hierarchy import elbow
from readfit.analysis.behaviour.mixture import Mixture, posterior

Structure = Literal["distinct", "gradual", "none", "too few"]

STANDARD_ERRORS = 2
CAUTION = 0.5  # features overlap, so their evidence is halved
# In one shared Markov chain, where a user has been hints at where they will be. So usage alone
# counts as a group's only above this gain, in nats an event.
USAGE_GAIN = 0.1
SHARPNESS = 3  # a number of groups is distinct if its step is this many times any later one
ENOUGH = 0.75  # and if it has this share of the best gain
NEGLIGIBLE = 0.01


def predictions(mixture: Mixture, seen: Counts, unseen: Counts, usage: int) -> NDArray[np.float64]:
    """Each user's log-likelihood of `unseen` given `seen`: for transitions, then for usage."""
    users = seen.shape[0]
    owner = np.repeat(np.arange(users), np.diff(unseen.indptr))
    belief = posterior(mixture.prior + CAUTION * (mixture.scores(seen) - mixture.prior))
    expected = np.einsum("ij,ij->i", belief[owner], mixture.shares[unseen.indices])
    cells = 2 * owner + (unseen.indices >= usage)
    sums = np.bincount(cells, unseen.data * np.log(expected), 2 * users)
    return sums.reshape(users, 2).astype(np.float64)


@dataclass(frozen=True)
class Verdict:
    structure: Structure
    k: int
    gains: list[float]  # nats for each event over one group, for 1, 2, ... groups


def judge(scores: NDArray[np.float64], events: float) -> Verdict:
    """`scores` is groups × users × (forwards, backwards) × (transitions, usage).

    `events` is the mean number of a user's events that was predicted.
    """
    gain = (scores - scores[0]) / events
    total = gain.sum(axis=(2, 3))
    curve = total.mean(axis=1)
    gains = curve.round(4).tolist()
    # Only forwards is the test exact: in a single chain the past adds nothing to the last action.
    onward, usage = gain[:, :, 0, 0], gain[:, :, :, 1].sum(axis=2) / USAGE_WEIGHT
    real = [
        _positive(onward[k]) or (_positive(usage[k]) and usage[k].mean() >= USAGE_GAIN)
        for k in range(len(curve))
    ]
    if not any(real) or curve.max() <= 0:
        return Verdict("none", 1, gains)
    record = np.maximum.accumulate(curve)
    steps = np.diff(record, prepend=0)
    for k in reversed(range(1, max(len(curve) - 2, 2))):
        if (
            steps[k] >= max(SHARPNESS * steps[k + 1 :].max(initial=0), NEGLIGIBLE * record[-1])
            and record[k] >= ENOUGH * record[-1]
            and _positive(total[k] - total[curve[:k].argmax()])
        ):
            return Verdict("distinct", k + 1, gains)
    return Verdict("gradual", max(2, elbow(list(-record))), gains)


def _positive(values: NDArray[np.float64]) -> bool:
    return bool(values.mean() > 1e-4 + STANDARD_ERRORS * values.std(ddof=1) / len(values) ** 0.5)
