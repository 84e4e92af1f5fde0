"""What a menu's visitors do together. It holds counts, and no visitor's name."""

from msgspec import Struct, field

from readfit.menus.life import Clock, Life
from readfit.menus.models.model import Scores
from readfit.menus.models.tallies import Tallies, View
from readfit.menus.visitor import Visitor

VIEWS = (
    View(depth=0, kept=0.97, width=32),  # what is popular now
    View(depth=1, kept=0.99, width=32),  # what usually follows the current item
    View(depth=1, kept=0.85, width=8),  # what followed it lately
)
BUDGET = 5000
MAX_ITEMS = 2000
DEFAULT_AUDIENCE = 5
_UNUSED = Life()


class Crowd(Struct, array_like=True):
    tallies: Tallies = field(default_factory=Tallies)
    people: dict[str, int] = {}
    """How many visitors' states hold each item, which counts distinct people without naming any."""
    lives: dict[str, Life] = {}
    life: Life = _UNUSED
    clock: Clock = field(default_factory=Clock)

    def hints(self, visitor: Visitor, time: float, audience: int | None) -> list[Scores]:
        """Counts for the items that `audience` people have used. None shares nothing."""
        if audience is None:
            return []
        people = self.people
        rows = [
            {item: count for item, count in row.items() if people[item] >= audience}
            for row in self.tallies.read(VIEWS, visitor.trail_at(time))
        ]
        untried = {item: count for item, count in rows[1].items() if item not in visitor.lives}
        return [*rows, untried]

    def choose(
        self, visitor: Visitor, item: str, time: float, audience: int | None, seconds: float = 0.0
    ) -> None:
        """Teach both the visitor and the crowd one click."""
        trail, known = visitor.trail_at(time), item in visitor.lives
        pushed_out = visitor.choose(item, time, seconds, self.hints(visitor, time, audience))
        self.people[item] = max(self.people.get(item, 0) + (not known), 1)
        now = self.clock.advance(time)
        self.lives[item] = self.lives.pop(item, _UNUSED).at(now, clicks=1)
        self.life = self.life.at(now, clicks=1)
        if audience is not None:
            self.tallies.add(VIEWS, trail, item, BUDGET)
        if pushed_out:
            self.leave(pushed_out)
        if len(self.lives) > MAX_ITEMS:
            self._drop(next(iter(self.lives)))

    def leave(self, item: str) -> None:
        """One person fewer has used `item`. With the last of them, every trace of it goes."""
        if self.people.get(item, 0) > 1:
            self.people[item] -= 1
        elif item in self.people:
            self._drop(item)

    def _drop(self, item: str) -> None:
        del self.people[item], self.lives[item]
        self.tallies.drop(item)
