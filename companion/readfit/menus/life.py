"""Kubryk's life curve: one height, one slope and one time tell how interest is moving.

Under constant gravity, anything used often enough accelerates for ever and always reads as rising.
Here the pull grows with the height instead, so steady use levels off, at any scale:
pace' = −pace / week, height' = (pace − height) / week, and a click adds 1 to the pace.
Both then settle at the clicks per week.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, sqrt
from typing import Literal

from msgspec import Struct

from readfit.menus.models.model import DAY

WEEK = 7 * DAY
WEEKS_DRAWN = 8
Stage = Literal["rising", "steady", "fading"]


class Life(Struct, frozen=True, array_like=True):
    pace: float = 0.0
    height: float = 0.0
    time: float = 0.0

    def at(self, time: float, clicks: int = 0) -> "Life":
        """The curve at a later time, with any clicks made just then."""
        weeks = max(time - self.time, 0) / WEEK
        kept = exp(-weeks)
        return Life(self.pace * kept + clicks, (self.height + self.pace * weeks) * kept, time)

    def weekly(self, earlier: Sequence[float], time: float) -> list[float]:
        """Heights as each of the last weeks began, given those up to this curve's own time."""
        last = int(time // WEEK)
        weeks = range(max(int(self.time // WEEK), last - WEEKS_DRAWN) + 1, last + 1)
        heights = (round(self.at(week * WEEK).height, 2) for week in weeks)
        return [*[0.0] * WEEKS_DRAWN, *earlier, *heights][-WEEKS_DRAWN:]

    def trend(self, time: float) -> "Trend":
        now = self.at(time)
        return Trend(now.stage, now.height, now.pace - now.height)

    @property
    def stage(self) -> Stage:
        slope = self.pace - self.height
        # Random clicks at a steady rate give the slope a deviation of √height / 2.
        noise = 0.1 * self.height + 0.75 * sqrt(self.height)
        if slope < -noise or self.pace <= self.height / 2:
            return "fading"
        return "rising" if slope > noise else "steady"


@dataclass(frozen=True)
class Trend:
    """A life curve as it stands now."""

    stage: Stage
    height: float
    """Clicks per week, smoothed."""
    slope: float
    """The change in height per week."""


class Clock(Struct, array_like=True):
    """Time that never goes back, and goes on running after a wrong clock is put right."""

    latest: float | None = None
    offset: float = 0.0

    def read(self, time: float) -> float:
        return time if self.latest is None else max(time + self.offset, self.latest)

    def advance(self, time: float) -> float:
        now = self.latest = self.read(time)
        if now - (time + self.offset) > DAY:  # less is taken for clicks that arrive out of order
            self.offset = now - time
        return now
