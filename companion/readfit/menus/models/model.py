"""What every ranking model is told, and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

Scores = dict[str, float]
HOUR = 3600.0
DAY = 24 * HOUR


class Moment(NamedTuple):
    """Where a visitor stands when a menu is ranked or clicked."""

    time: float
    """Seconds on a clock that never goes back."""
    clicks: int = 0
    """How many clicks came before."""
    last: str = ""
    """The item chosen last, however long ago."""
    trail: tuple[str, str] = ("", "")
    """This session's last two choices; "" where the session is too young."""
    here: str = ""
    """The item that the visitor is at, which therefore cannot come next."""
    shared: Sequence[Scores] = ()
    """What other visitors chose at such a moment, if counts are shared."""
    margin: float = 0.0
    """How firmly shown items hold their places, and so how long a ranking has to stay good."""


class Model(Struct, tag=True, array_like=True):
    """One visitor's state. Its size depends on the items it holds, never on the clicks seen."""

    def choose(self, item: str, moment: Moment, seconds: float = 0.0) -> None:
        """Learn that `item` was chosen, and used for `seconds`."""
        raise NotImplementedError

    def scores(self, moment: Moment) -> Scores:
        """A new table of finite scores, none below 0. The likelier item has the higher one."""
        raise NotImplementedError

    def drop(self, item: str) -> None:
        """Forget a chosen item."""
        raise NotImplementedError
