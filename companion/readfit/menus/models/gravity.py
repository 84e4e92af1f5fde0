"""Kubryk's gravity analogy: a click throws an item up, and the highest item comes first."""

from math import sqrt

from msgspec import field

from readfit.errors import ReadfitError
from readfit.menus.models.model import Model, Moment, Scores

SECONDS_WORTH_A_CLICK = 60.0


class Gravity(Model):
    g: float = 1.0
    kick: float = 2.5
    """The speed that a click adds. Tuned on real logs: a lone click stays up for five more."""
    no_fall: bool = True
    """Whether a click first stops a fall. As printed, a falling item can sink despite it."""
    tick: float | None = None
    """Seconds in a unit of flight time. None counts time in clicks, which suits any pace."""
    flights: dict[str, tuple[float, float, float]] = field(default_factory=dict)
    """Height, speed and time at each item's last click."""

    def __post_init__(self) -> None:
        if not (self.g > 0 and self.kick > 0 and (self.tick is None or self.tick > 0)):
            raise ReadfitError("Gravity's g, kick and tick must be above 0.")

    def flight(self, item: str, moment: Moment) -> tuple[float, float]:
        """An item's height and speed. On the ground it rests at (0, 0)."""
        now = self._now(moment)
        height, speed, then = self.flights.get(item, (0.0, 0.0, now))
        span = now - then
        height += speed * span - self.g * span * span / 2
        speed -= self.g * span
        return (height, speed) if height > 0 or speed > 0 else (0.0, 0.0)

    def choose(self, item: str, moment: Moment, seconds: float = 0.0) -> None:
        height, speed = self.flight(item, moment)
        # Time spent adds energy, and speed is the root of energy.
        kick = self.kick * sqrt(1 + seconds / SECONDS_WORTH_A_CLICK)
        speed = max(speed, 0.0) if self.no_fall else speed
        self.flights[item] = (height, speed + kick, self._now(moment))

    def scores(self, moment: Moment) -> Scores:
        now, half_g = self._now(moment), self.g / 2
        return {
            item: height
            for item, (start, speed, then) in self.flights.items()
            if (height := start + (now - then) * (speed - half_g * (now - then))) > 0
        }

    def drop(self, item: str) -> None:
        del self.flights[item]

    def _now(self, moment: Moment) -> float:
        return moment.time / self.tick if self.tick else moment.clicks
