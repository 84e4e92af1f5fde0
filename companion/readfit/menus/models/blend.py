"""The default model: a mixture of simple predictors, weighted by what works for this visitor.

Each predictor is a row of fading counts. Their weights start equal and follow online
expectation-maximisation, so someone with fixed routes and someone who flits between a few
recent items both get a fitting model. The views were chosen on real browsing and course logs.
"""

from operator import mul

from msgspec import field

from readfit.menus.models.model import Model, Moment, Scores
from readfit.menus.models.tallies import Tallies, View

VIEWS = (
    View(depth=0, kept=0.99, width=100),  # favourites
    View(depth=0, kept=0.8, width=12),  # the last few clicks
    View(depth=1, kept=0.98, width=16),  # what usually follows the current item
    View(depth=1, kept=0.7, width=4),  # what followed it lately
    View(depth=2, kept=0.9, width=4),  # what follows the last two items
)
BUDGET = 1000  # counts per visitor
PRIOR_CLICKS = 10.0  # how many clicks' worth of evidence the equal start is given
EVIDENCE_KEPT = 0.998
LEAN_PER_MARGIN, MAX_LEAN = 2.0, 0.3


class Blend(Model):
    tallies: Tallies = field(default_factory=Tallies)
    evidence: dict[tuple[bool, int], list[tuple[float, float]]] = field(default_factory=dict)
    """Each predictor's credit for clicks, and its chances to earn some. A session's first click
    has weights of its own, and so has each number of predictors."""

    def choose(self, item: str, moment: Moment, seconds: float = 0.0) -> None:
        rows, scales, offered = self._predictors(moment)
        evidence = self._evidence(moment)
        weights = _weights(evidence)
        gave = [
            weight * scale * row.get(item, 0)
            for weight, scale, row in zip(weights, scales, rows, strict=True)
        ]
        if (explained := sum(gave)) > 1e-9:
            total = sum(map(mul, weights, offered))
            self.evidence[bool(moment.trail[1]), len(rows)] = [
                (credit * EVIDENCE_KEPT + part / explained, chances * EVIDENCE_KEPT + mass / total)
                for (credit, chances), part, mass in zip(evidence, gave, offered, strict=True)
            ]
        self.tallies.add(VIEWS, moment.trail, item, BUDGET)

    def scores(self, moment: Moment) -> Scores:
        rows, scales, _ = self._predictors(moment)
        weights = _weights(self._evidence(moment))
        # Items that will stay shown for several clicks must be likely after any of them.
        lean = min(LEAN_PER_MARGIN * moment.margin, MAX_LEAN)
        weights[:2] = weights[0] + lean, weights[1] + lean
        (longest, scale), *others = zip(rows, map(mul, weights, scales), strict=True)
        scores = {item: scale * count for item, count in longest.items()}
        for row, scale in others:
            for item, count in row.items():
                scores[item] = scores.get(item, 0) + scale * count
        return scores

    def drop(self, item: str) -> None:
        self.tallies.drop(item)

    def _predictors(self, moment: Moment) -> tuple[list[Scores], list[float], list[float]]:
        """The rows, what turns each into probabilities, and how much each then hands out.

        One count is held back, so a thin row says little.
        """
        rows = [*self.tallies.read(VIEWS, moment.trail), *moment.shared]
        totals = [max(sum(row.values()) - row.get(moment.here, 0), 0) for row in rows]
        scales = [1 / (total + 1) for total in totals]
        return rows, scales, list(map(mul, totals, scales))

    def _evidence(self, moment: Moment) -> list[tuple[float, float]]:
        count = len(VIEWS) + len(moment.shared)
        return self.evidence.get((bool(moment.trail[1]), count)) or [(0.0, 0.0)] * count


def _weights(evidence: list[tuple[float, float]]) -> list[float]:
    start = PRIOR_CLICKS / len(evidence)
    return [(start + credit) / (PRIOR_CLICKS + chances) for credit, chances in evidence]
