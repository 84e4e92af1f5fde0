"""A reader's shortcuts on one site: what they clicked, and what they asked for."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from readfit.menus.life import WEEK, Life, Stage
from readfit.menus.models import Blend
from readfit.menus.models.model import Scores
from readfit.menus.slots import DEFAULT_MARGIN, ranked, refill
from readfit.menus.visitor import MAX_ITEMS, SESSION_GAP, Visitor

LEARNED_SLOTS, MAX_SLOTS = 3, 5  # pins get slots of their own while there is room
# An address, then perhaps a label. The address can have no query string.
Item = Annotated[str, Meta(max_length=500, pattern=r"^[^? ]*( .*)?$")]


class MenuEvent(Struct):
    """A click on a menu, or a choice in the palette or on the dashboard."""

    site: Annotated[str, Meta(min_length=1, max_length=253)]
    kind: Literal["click", "pin", "remove", "reorder", "off", "reset"]
    item: Item = ""
    label: Annotated[str, Meta(max_length=200)] = ""
    value: bool = True
    """False takes back a pin, a removal or a setting."""
    time: Annotated[float, Meta(ge=0, le=1e11)] = 0.0
    seq: Annotated[int, Meta(ge=0, le=2**53)] = 0


@dataclass(frozen=True)
class Shortcuts:
    slots: list[str]
    order: list[str]
    pinned: list[str]
    removed: list[str]
    reorder: bool
    off: bool


@dataclass(frozen=True)
class Curve:
    stage: Stage
    heights: list[tuple[float, float]]
    """Weeks ago, and the height then."""


@dataclass(frozen=True)
class Link:
    item: str
    label: str
    share: float
    curve: Curve | None
    """None for a link that was pinned or removed, and not used."""


class Site(Struct, array_like=True):
    visitor: Visitor = field(default_factory=lambda: Visitor(Blend()))
    labels: dict[str, str] = {}
    pasts: dict[str, list[float]] = {}
    """Weekly heights of each link's life curve, and under "" of the whole site's."""
    marks: dict[str, Literal["pin", "remove"]] = {}
    slots: list[str] = []
    reorder: bool = False
    off: bool = False

    def apply(self, event: MenuEvent) -> None:
        item = event.item
        if event.kind in ("reorder", "off"):
            setattr(self, event.kind, event.value)
        elif item and event.kind == "click":
            if not self.off and self.marks.get(item) != "remove":
                now = self.visitor.clock.read(event.time)
                self.pasts |= {key: self._weekly(key, now) for key in ("", item)}
                self.visitor.choose(item, event.time)
        elif item and event.kind in ("pin", "remove"):
            self.marks.pop(item, None)
            if event.value:
                self.marks = dict([*self.marks.items(), (item, event.kind)][-MAX_ITEMS:])
                if event.kind == "remove":
                    self.visitor.drop(item)
        held = self.visitor.lives.keys() | self.marks.keys()
        labels = self.labels | ({item: event.label} if event.label else {})
        self.labels = {other: label for other, label in labels.items() if other in held}
        lives = self.visitor.lives
        self.pasts = {key: past for key, past in self.pasts.items() if key in lives or not key}
        self.slots = [slot if slot in held else "" for slot in self.slots]

    def seat(self, items: Collection[str], here: str, time: float) -> None:
        """Fill the slots from `items`, the links in the menus of the page that is being shown."""
        items = dict.fromkeys(item for item in items if self.marks.get(item) != "remove")
        scores = self.visitor.scores(time, here, margin=DEFAULT_MARGIN)
        pinned = [item for item in self.marked("pin") if item in items]
        count = min(LEARNED_SLOTS + len(pinned), MAX_SLOTS)
        # A page with none of the reader's links must not cost the others their slots.
        self.slots = refill(self.slots, items, scores, count, DEFAULT_MARGIN, pinned) or self.slots

    def shortcuts(self, time: float) -> Shortcuts:
        pinned, removed = self.marked("pin"), self.marked("remove")
        order = [*dict.fromkeys(pinned + ranked(reversed(self.visitor.lives), self._usual(time)))]
        slots = [slot for slot in self.slots if slot in order]
        return Shortcuts(slots, order, pinned, removed, self.reorder, self.off)

    def links(self, time: float) -> list[Link]:
        """Pinned links, then the others as they would rank for a new visit, then removed ones."""
        shortcuts, scores = self.shortcuts(time), self._usual(time)
        total = sum(scores.values()) or 1
        return [
            Link(
                item,
                self.labels.get(item, item),
                scores.get(item, 0) / total,
                self.curve(time, item),
            )
            for item in shortcuts.order + shortcuts.removed
        ]

    def curve(self, time: float, item: str = "") -> Curve | None:
        """The life curve of a link, or of the whole site, if it has been used."""
        if item not in self.pasts:
            return None
        now = self.visitor.clock.read(time)
        trend, past = self._life(item).trend(now), self._weekly(item, now)
        weeks_ago = (now % WEEK / WEEK + weeks for weeks in reversed(range(len(past))))
        return Curve(trend.stage, [*zip(weeks_ago, past, strict=True), (0, trend.height)])

    def marked(self, kind: str) -> list[str]:
        return [item for item, mark in self.marks.items() if mark == kind]

    def _usual(self, time: float) -> Scores:
        return self.visitor.scores(time + SESSION_GAP, margin=1)

    def _life(self, item: str) -> Life:
        return self.visitor.lives.get(item, Life()) if item else self.visitor.life

    def _weekly(self, item: str, now: float) -> list[float]:
        return self._life(item).weekly(self.pasts.get(item, []), now)
