"""The reward ledger of Mirri, Prandi and Salomoni (2013), and two ways of reading it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from readfit.preferences.characteristics import Characteristic, Value
from readfit.preferences.classes import FAMILIES, POLARITIES, family, polarity
from readfit.preferences.comfort import Comfort, correction
from readfit.preferences.feedback import Event
from readfit.preferences.profile import AUTOMATIC, PROPOSING, Preference, PreferenceKey, Profile

_REWARD = {"request": 1, "pin": 1, "zoom": 1, "accept": 1, "keep": 1, "decline": -1, "undo": -1}
_REPLACING = ("request", "zoom")
# The gap in `w` between the chosen and the discarded value at which a bare ledger is trusted
# without asking: five requests. The paper's fragment has 13 for size and 7 for face.
STRONG = 10


def rewards(event: Event) -> Iterator[tuple[Value, int]]:
    """What an event adds to `w`, value by value. An unanswered proposal adds nothing."""
    if event.to is not None and event.kind in _REWARD:
        yield event.to, _REWARD[event.kind]
    if event.before not in (None, event.to) and event.kind in _REPLACING:
        yield event.before or 0, -1


def weights(profile: Profile) -> dict[PreferenceKey, dict[Value, int]]:
    table: dict[PreferenceKey, dict[Value, int]] = defaultdict(dict)
    for key in profile.ledger.rows:
        table[PreferenceKey(key.device, key.characteristic)][key.value] = profile.weight(key)
    return dict(table)


def paper_rule(ledger: Mapping[Value, int], value: Value) -> Value | None:
    """The paper's decision: a value whose `w` is negative gives way to the highest `w`."""
    if ledger.get(value, 0) >= 0:
        return None
    best = max(ledger, key=lambda candidate: (ledger[candidate], candidate))
    return best if ledger[best] > 0 else None


def conclude(trait: Characteristic, ledger: Mapping[Value, int], stamp: int) -> Preference | None:
    """Generalise from a ledger that comes with no history, such as the paper's own."""
    best = max(ledger, key=lambda value: (ledger[value], value))
    if ledger[best] <= 0 or trait.values[:1] == (best,):
        return None
    discarded = sorted((v for v in ledger if ledger[v] < 0), key=lambda v: (ledger[v], v))
    worst = discarded[0] if discarded else None
    if isinstance(best, str):
        comfort = Comfort(avoid=_avoided(trait, best, [*map(str, discarded)]), use=best)
    else:
        comfort = correction(trait, Comfort(), worst, best).applied_to(Comfort())
    gap = ledger[best] - (0 if worst is None else ledger[worst])
    confidence = AUTOMATIC if gap >= STRONG else PROPOSING + 2
    return Preference(stamp, comfort=comfort, confidence=confidence, basis="imported")


def _avoided(trait: Characteristic, use: str, discarded: list[str]) -> tuple[str, ...]:
    if trait.kind == "pair":
        sides = {polarity(pair) for pair in discarded}
        return () if sides == {*POLARITIES} else tuple(sides)
    if trait.kind == "choice":
        return ()
    # Two discarded faces of a family speak for the family, and then need not all be listed.
    counts = Counter(family(face) for face in discarded)
    families = [name for name in FAMILIES if counts[name] > 1 and name != family(use)]
    return tuple(dict.fromkeys((*discarded[:20], *families)))
