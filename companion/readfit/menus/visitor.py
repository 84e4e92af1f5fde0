"""All that is kept about one person's use of one menu."""

from collections.abc import Sequence

from msgspec import Struct, field

from readfit.menus.life import Clock, Life
from readfit.menus.models import AnyModel
from readfit.menus.models.model import Moment, Scores

SESSION_GAP = 30 * 60.0
MAX_ITEMS = 200
_UNUSED = Life()


class Visitor(Struct, array_like=True):
    model: AnyModel
    clock: Clock = field(default_factory=Clock)
    clicks: int = 0
    trail: tuple[str, str] = ("", "")
    lives: dict[str, Life] = {}
    """The items that the model holds, the longest unused first."""
    life: Life = _UNUSED

    def trail_at(self, time: float) -> tuple[str, str]:
        """The session's last two choices, or blanks once the session is over."""
        latest = self.clock.latest
        over = latest is None or self.clock.read(time) - latest >= SESSION_GAP
        return ("", "") if over else self.trail

    def scores(
        self, time: float, here: str = "", shared: Sequence[Scores] = (), margin: float = 0.0
    ) -> Scores:
        """Scores for the next click. The item `here`, where the visitor is already, has none."""
        scores = self.model.scores(self._moment(time, here, shared, margin))
        scores.pop(here, None)
        return scores

    def choose(
        self, item: str, time: float, seconds: float = 0.0, shared: Sequence[Scores] = ()
    ) -> str | None:
        """Learn from a click. Returns the item that was forgotten to make room, if any."""
        last = self.trail_at(time)[1]  # someone who chooses it again must have left it
        moment = self._moment(time, "" if item == last else last, shared, 0.0)
        self.clock.advance(time)
        self.model.choose(item, moment, seconds)
        self.clicks += 1
        self.trail = (moment.trail[1], item)
        self.lives[item] = self.lives.pop(item, _UNUSED).at(moment.time, clicks=1)
        self.life = self.life.at(moment.time, clicks=1)
        if len(self.lives) <= MAX_ITEMS:
            return None
        self.drop(stalest := next(iter(self.lives)))
        return stalest

    def drop(self, item: str) -> None:
        if self.lives.pop(item, None):
            self.model.drop(item)
        previous, current = ("" if other == item else other for other in self.trail)
        self.trail = (previous, current)

    def _moment(self, time: float, here: str, shared: Sequence[Scores], margin: float) -> Moment:
        now, trail = self.clock.read(time), self.trail_at(time)
        return Moment(now, self.clicks, self.trail[1], trail, here, shared, margin)
