"""From scores to a few shortcuts that stay where the hand and eye expect them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import filterfalse

from readfit.errors import ReadfitError
from readfit.menus.models.model import Scores

# docs/menus.md gives what this margin saves in churn, and what it costs in accuracy.
DEFAULT_MARGIN = 0.05


def check_settings(margin: float, audience: int) -> None:
    if not (0 <= margin <= 1 and audience >= 1):
        raise ReadfitError("The margin must be from 0 to 1, and the audience at least 1.")


def ranked(
    items: Iterable[str], scores: Scores, shown: Iterable[str] = (), margin: float = 0.0
) -> list[str]:
    """The likeliest first; ties keep their order. `shown` gain `margin` × the sum of scores."""
    if margin:
        bonus = margin * sum(scores.values())
        scores = scores | {item: scores.get(item, 0) + bonus for item in shown}
    items = list(items)
    scored = sorted(filter(scores.get, items), key=scores.__getitem__, reverse=True)
    return [*scored, *filterfalse(scores.get, items)]


def refill(
    slots: Sequence[str],
    items: Collection[str],
    scores: Scores,
    count: int,
    margin: float,
    pinned: Sequence[str] = (),
) -> list[str]:
    """Seat the pinned and the likeliest of `items`, so that each survivor keeps its slot.

    An item also stays when nothing is there to replace it. The list closes up only when an item
    has left the menu with no successor, or when it has to shrink.
    """
    count = max(count, len(pinned))
    likeliest = ranked(filter(scores.get, items), scores, slots, margin)[:count]
    staying = (item for item in slots if item in items)
    chosen = [*dict.fromkeys([*pinned, *likeliest, *staying])][:count]
    newcomers = (item for item in chosen if item not in slots)
    seated = [item if item in chosen else next(newcomers, "") for item in slots]
    return [*filter(None, seated), *newcomers]
