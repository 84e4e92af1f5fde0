"""Kubryk's sanction-reinforcement: each item's predicted place moves towards its real one.

The paper's sign pushes the prediction away from the choice, so it is reversed here:
P' = P + a(C − P), with a = min(1, (1 − Kf) + Kf(1 − Kf)(Ksa + Kr / max(Δt, 1))).
"""

from msgspec import field

from readfit.errors import ReadfitError
from readfit.menus.models.model import Model, Moment, Scores


class Sanction(Model):
    memory: float = 0.5
    """Kf: 0 keeps only the last choice, 1 never learns."""
    indifference: float = 2.0
    """X: a smaller error is habit and teaches less, a larger one is surprise and teaches more."""
    reinforcement: float = 10.0
    """Kr, in seconds: how much more a quick return to an item teaches."""
    places: dict[str, float] = field(default_factory=dict)
    used: dict[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not (0 <= self.memory <= 1 and self.indifference > 0 and self.reinforcement >= 0):
            raise ReadfitError(
                "Sanction needs a memory from 0 to 1, an indifference above 0, "
                "and a reinforcement of 0 or more."
            )

    def corrected(self, predicted: float, place: int, since: float | None = None) -> float:
        """The next prediction, given the real place and the seconds since the item's last use."""
        error = place - predicted
        surprise = 2 * abs(error) / (abs(error) + self.indifference)
        haste = 0.0 if since is None else self.reinforcement / max(since, 1)
        rate = (1 - self.memory) * (1 + self.memory * (surprise + haste))
        return predicted + error * rate if rate < 1 else place

    def choose(self, item: str, moment: Moment, seconds: float = 0.0) -> None:
        places = self.places
        predicted = places.pop(item, len(places) + 1)
        for place, other in enumerate(sorted(places, key=places.__getitem__), 2):
            if abs(places[other] - place) > 1e-9:  # most of a long menu has settled
                places[other] = self.corrected(places[other], place)
        since = moment.time - self.used[item] if item in self.used else None
        places[item] = self.corrected(predicted, 1, since)
        self.used[item] = moment.time

    def scores(self, moment: Moment) -> Scores:
        return {item: 1 / place for item, place in self.places.items()}

    def drop(self, item: str) -> None:
        del self.places[item], self.used[item]
