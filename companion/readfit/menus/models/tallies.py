"""Fading counts of what was chosen after what, within a fixed budget."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from readfit.menus.models.model import Scores


class View(NamedTuple):
    """One way of counting clicks."""

    depth: int
    """How many of the session's latest items pick the row: 0, 1 or 2."""
    kept: float
    """The share of a row's counts that outlasts each click counted there."""
    width: int
    """The most items in a row."""


class Tallies(Struct, array_like=True):
    rows: dict[tuple[int, tuple[str, ...]], Scores] = {}
    """Counts by view and context, the longest unused first."""
    size: int = 0

    def read(self, views: Sequence[View], trail: tuple[str, str]) -> list[Scores]:
        return [self.rows.get((n, trail[2 - view.depth :]), {}) for n, view in enumerate(views)]

    def add(self, views: Sequence[View], trail: tuple[str, str], item: str, budget: int) -> None:
        for n, (depth, kept, width) in enumerate(views):
            key = (n, trail[2 - depth :])
            before = self.rows.pop(key, {})
            row = self.rows[key] = {other: count * kept for other, count in before.items()}
            if item not in row and len(row) >= width:
                del row[min(row, key=row.__getitem__)]
            row[item] = row.get(item, 0) + 1
            self.size += len(row) - len(before)
        while self.size > budget:
            self.size -= len(self.rows.pop(next(iter(self.rows))))

    def drop(self, item: str) -> None:
        for key in [key for key, row in self.rows.items() if item in row or item in key[1]]:
            row = self.rows[key]
            self.size -= row.pop(item, None) is not None
            if not row or item in key[1]:
                self.size -= len(self.rows.pop(key))
