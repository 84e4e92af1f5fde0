"""One reader's visits under one contender, counting every request, answer and undo."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from readfit.preferences.characteristics import Value
from readfit.preferences.feedback import Event, Kind
from scripts.benchmarks.learning.contenders import Contender
from scripts.benchmarks.learning.readers import Need, Reader, slip
from scripts.benchmarks.learning.styles import Style

SETTLED_PAGES = 50
_ODD_PAGES = 0.2  # the share of a site's pages whose main text has its second style
_ODD_SITES = 0.02
_MOST_REQUESTS = 2  # on one page, before the reader gives up on it


@dataclass(frozen=True)
class Visit:
    site: str
    original: Value
    odd_site: bool


def dress(sites: Sequence[str], styles: list[Style], reader: Reader, rng: Random) -> list[Visit]:
    """Give each site one of the real pages' styles."""
    looks = {
        site: (rng.choice(styles)[reader.characteristic], rng.random() < _ODD_SITES)
        for site in dict.fromkeys(sites)
    }
    return [
        Visit(site, looks[site][0][-(rng.random() < _ODD_PAGES)], looks[site][1]) for site in sites
    ]


@dataclass
class Run:
    reader: Reader
    contender: Contender
    rng: Random
    error_rate: float
    actions: list[int] = field(default_factory=list)  # per page

    def read(self, visits: list[Visit]) -> list[int]:
        undoes_first = self.rng.random() < 0.5  # half clear a bad change before they mend it
        for page, visit in enumerate(visits):
            later = self.reader.after if page >= len(visits) // 2 else None
            self.actions.append(0)
            special = self.reader.on_odd_sites if visit.odd_site else None
            self._read_page(visit, special or later or self.reader.before, undoes_first)
        return self.actions

    def _read_page(self, visit: Visit, need: Need, undoes_first: bool) -> None:
        original = shown = visit.original
        mode, value = self.contender.offer(visit.site, original) or ("", original)
        good = need.suits(value, original)
        if value != original and mode == "propose":
            accepted = (good and not need.suits(original, original)) != self._slips()
            self._act("accept" if accepted else "decline", visit, original, value)
            shown = value if accepted else original
        elif value != original and good:
            self._act("keep", visit, original, value)
            return
        else:
            shown = value
        if shown != original and not good and (undoes_first or need.suits(original, original)):
            if self._slips():  # a wrong undo is one that is left undone
                self._act("keep", visit, original, value)
                return
            self._act("undo", visit, original, value)
            shown = original
        for _ in range(_MOST_REQUESTS):
            if need.suits(shown, original):
                return
            wish = original if need.suits(original, original) else need.wish(self.rng)
            wish = slip(self.rng, self.reader.characteristic) if self._slips() else wish
            self._act("request", visit, shown, wish)
            if shown != wish and self.rng.random() < 0.5:  # half the time, they move on unchecked
                return
            shown = wish

    def _slips(self) -> bool:
        return self.rng.random() < self.error_rate

    def _act(self, kind: Kind, visit: Visit, before: Value, to: Value) -> None:
        self.actions[-1] += kind != "keep"
        site = None if kind == "keep" else visit.site
        name = self.reader.characteristic
        self.contender.learn(Event(0, kind, None, site, name, before, to, visit.original))


def to_settle(actions: list[int]) -> int:
    """The actions from the first until 50 pages pass without one."""
    total = quiet = 0
    for count in actions:
        total, quiet = total + count, 0 if count else quiet + 1
        if total and quiet == SETTLED_PAGES:
            break
    return total
