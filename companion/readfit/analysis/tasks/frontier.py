"""Alignment forwards, one event at a time, over places and the objects that variables hold.

It serves live recognition, and traces that break a model's variables. It needs no numpy.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from readfit.analysis.tasks.model import TaskModel
from readfit.analysis.tasks.moves import EXTRA, MATCH, MISSING, NOTHING, WRONG
from readfit.analysis.tasks.steps import END

# Readings that differ only in their objects are kept within this many edits of the best.
OBJECT_SLACK = 4
MAX_OBJECT_READINGS = 16  # at one place
_LAST = 1 << 60

Thing = str | int | None
Held = tuple[Thing, ...]  # by each variable; None fits any object


class Trail(NamedTuple):
    cost: int
    kind: int = MATCH
    step: int = NOTHING
    earlier: "Trail | None" = None
    since: int = 1  # matches since the last deviation. Of equal trails, the latest to slip is kept.

    def moves(self) -> list[tuple[int, int]]:
        found, trail = [], self
        while trail.earlier:
            found.append((trail.kind, trail.step))
            trail = trail.earlier
        return found[::-1]


Frontier = dict[tuple[int, Held], Trail]


class Stepper:
    def __init__(self, model: TaskModel) -> None:
        self.model = model
        self.empty: Held = (None,) * len(model.variables)
        slots = {name: n for n, name in enumerate(model.variables)}
        self.takes = [[slots[v] for v in step.action.takes] for step in model.steps]
        self.sets = [[slots[v] for v in step.action.sets if v in slots] for step in model.steps]
        self.onward = [[step for step in place if step != END] for place in model.places]
        self.needed = self._needed()

    def _needed(self) -> list[set[int]]:
        """The variables yet to be read from each place. Forgetting the rest merges readings."""
        needed: list[set[int]] = [set() for _ in self.onward]
        growing = bool(self.empty)
        while growing:
            growing = False
            for here, steps in zip(reversed(needed), reversed(self.onward), strict=True):
                size = len(here)
                for step in steps:
                    later = needed[self.model.steps[step].place]
                    here.update(self.takes[step], later.difference(self.sets[step]))
                growing |= len(here) > size
        return needed

    def fits(self, step: int, held: Held, thing: Thing) -> bool:
        return thing is None or all(held[slot] in (None, thing) for slot in self.takes[step])

    def after(self, step: int, held: Held, thing: Thing = None) -> tuple[int, Held]:
        place = self.model.steps[step].place
        if not held:
            return place, held
        now = list(held)
        for slot in self.takes[step]:
            now[slot] = thing if now[slot] is None else now[slot]
        for slot in self.sets[step]:
            now[slot] = thing
        needed = self.needed[place]
        return place, tuple(value if slot in needed else None for slot, value in enumerate(now))

    def breaches(self, moves: Iterator[tuple[int, int]], things: Sequence[Thing]) -> int:
        """How many of these matches have the wrong object."""
        held, count, rest = self.empty, 0, iter(things)
        for kind, step in moves:
            thing = None if kind == MISSING else next(rest)
            if kind != EXTRA:
                broken = kind == MATCH and not self.fits(step, held, thing)
                count += broken
                held = self.after(step, held, thing if kind == MATCH and not broken else None)[1]
        return count

    def skip(self, frontier: Frontier, ahead: Sequence[int] = (), limit: int = 0) -> Frontier:
        """Add what missing actions reach, cheapest first.

        Given the least cost `ahead` of each place, leave out whatever must end above `limit`.
        """
        queue = [(t.cost, t.since, n, key, t) for n, (key, t) in enumerate(frontier.items())]
        queue.sort()
        reached: Frontier = {}
        costs: dict[int, list[int]] = {}
        count = len(queue)
        while queue:
            cost, _, _, key, trail = heappop(queue)
            rivals = costs.setdefault(key[0], [])
            crowded = rivals and (cost > rivals[0] + OBJECT_SLACK or rivals[MAX_OBJECT_READINGS:])
            if key in reached or crowded or (ahead and cost + ahead[key[0]] > limit):
                continue
            reached[key] = trail
            rivals.append(cost)
            for step in self.onward[key[0]]:
                if (onward := self.after(step, key[1])) not in reached:
                    later = Trail(cost + 1, MISSING, step, trail, 0)
                    heappush(queue, (cost + 1, _LAST, count := count + 1, onward, later))
        return reached

    def consume(self, frontier: Frontier, action: int, thing: Thing) -> Frontier:
        reached: Frontier = {}
        codes = self.model.codes

        def offer(key: tuple[int, Held], cost: int, kind: int, step: int, trail: Trail) -> None:
            best, since = reached.get(key), trail.since + 1 if kind == MATCH else 0
            if best is None or (cost, since, kind != EXTRA) < (best.cost, best.since, True):
                reached[key] = Trail(cost, kind, step, trail, since)

        for (place, held), trail in frontier.items():
            skipped = trail.kind == MISSING  # only a match can make that worth while
            if not skipped:
                offer((place, held), trail.cost + 1, EXTRA, NOTHING, trail)
            for step in self.onward[place]:
                if codes[step] == action and self.fits(step, held, thing):
                    offer(self.after(step, held, thing), trail.cost, MATCH, step, trail)
                    if not held:
                        continue
                if not skipped:
                    offer(self.after(step, held), trail.cost + 1, WRONG, step, trail)
        return reached

    def finish(self, closed: Frontier) -> Trail:
        """The cheapest trail that ends the dialogue, in a frontier from `skip`."""
        return next(
            trail for (place, _), trail in closed.items() if END in self.model.places[place]
        )
