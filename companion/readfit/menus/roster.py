"""Which items are new to a menu, so that they are seen before anyone has clicked them."""

from collections.abc import Collection
from itertools import islice
from statistics import median_low

from msgspec import Struct

from readfit.menus.life import WEEK
from readfit.menus.models.model import Scores

MAX_ITEMS = 20_000
NEW_FOR = 4 * WEEK


class Roster(Struct, array_like=True):
    known: dict[str, None] = {}
    arrived: dict[str, float] = {}
    """When each recent newcomer was first listed. The items of the first listing are not new."""

    def add(self, new: list[str], listed: Collection[str], time: float) -> None:
        """Take in the unknown items of a listing. Those long gone from the menu make room."""
        if self.known:
            arrived = self.arrived | dict.fromkeys(new, time)
            self.arrived = {item: then for item, then in arrived.items() if time - then < NEW_FOR}
        self.known |= dict.fromkeys(new)
        excess = max(len(self.known) - MAX_ITEMS, 0)
        for item in list(islice((item for item in self.known if item not in listed), excess)):
            del self.known[item]
            self.arrived.pop(item, None)

    def head_starts(self, untried: Collection[str], scores: Scores, time: float) -> Scores:
        """Scores for newcomers: each starts just after the median item, and halves every week."""
        ages = {item: max(time - then, 0) for item, then in self.arrived.items() if item in untried}
        start = 0.99 * median_low(scores.values()) if scores else 1.0
        return {
            item: scores.get(item, 0) + start * 0.5 ** (age / WEEK)
            for item, age in ages.items()
            if age < NEW_FOR
        }
