"""AccessRank (Fitchett and Cockburn, 2012), the strongest published baseline.

score = M^α · CRF^(1/α) · T, where M = (moves from the last item to this one + 1) / (moves from
the last item + 1), CRF = Σ 2^(−λ · clicks ago), and T favours the item's usual hours and weekday.
"""

from msgspec import field

from readfit.menus.models.model import DAY, HOUR, Model, Moment, Scores

MIN_VISITS_FOR_TIMING = 10


class AccessRank(Model):
    alpha: float = 1.3
    decay: float = 0.2
    """λ. Both defaults were tuned on real browsing and course logs."""
    crf: Scores = field(default_factory=dict)
    moves: dict[str, dict[str, int]] = field(default_factory=dict)
    calendars: dict[str, list[int]] = field(default_factory=dict)
    """Visits in each of 24 hours, then on each of 7 weekdays, then in all."""

    def choose(self, item: str, moment: Moment, seconds: float = 0.0) -> None:
        kept = 0.5**self.decay
        self.crf = {other: value * kept for other, value in self.crf.items()}
        self.crf[item] = self.crf.get(item, 0) + 1
        onward = self.moves.setdefault(moment.last, {})
        onward[item] = onward.get(item, 0) + 1
        calendar = self.calendars.setdefault(item, [0] * 32)
        for slot in (*_slots(moment.time), 31):
            calendar[slot] += 1

    def scores(self, moment: Moment) -> Scores:
        onward = self.moves.get(moment.last, {})
        scale, power = (sum(onward.values()) + 1) ** -self.alpha, 1 / self.alpha
        scores: Scores = {item: scale * value**power for item, value in self.crf.items()}
        for item, count in onward.items():
            scores[item] *= (count + 1) ** self.alpha
        hour, day = _slots(moment.time)
        for item, visits in self.calendars.items():
            if (total := visits[31]) >= MIN_VISITS_FOR_TIMING:
                near = visits[(hour - 1) % 24] + visits[hour] + visits[(hour + 1) % 24]
                usual = (8 * near / total) * (7 * visits[day] / total)
                scores[item] *= (0.8 if usual < 0.8 else 1.25 if usual > 1.25 else usual) ** 0.25
        return scores

    def drop(self, item: str) -> None:
        del self.crf[item], self.calendars[item]
        self.moves.pop(item, None)
        for onward in self.moves.values():
            onward.pop(item, None)


def _slots(time: float) -> tuple[int, int]:
    return int(time // HOUR % 24), 24 + int(time // DAY % 7)
