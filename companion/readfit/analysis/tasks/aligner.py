"""The cheapest way to read each trace as a run of the model."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from readfit.analysis.tasks.costs import FAR, JUMP, Costs, Graph, Link, values
from readfit.analysis.tasks.frontier import OBJECT_SLACK, Frontier, Stepper, Thing, Trail
from readfit.analysis.tasks.labelling import STAY, UNFINISHED, Choice, Labeller, Path
from readfit.analysis.tasks.model import TaskModel
from readfit.analysis.tasks.moves import EXTRA, MATCH, MISSING, NOTHING, WRONG, Edit, Reading
from readfit.analysis.tasks.steps import END

# They change the speed and never the result. Most traces need only the first.
SLACKS = (6, 48, FAR)


class Aligner:
    """Words are lists of the model's action codes, with `len(model.actions)` for any other."""

    def __init__(self, model: TaskModel) -> None:
        self.model, self.labeller = model, Labeller(model)
        edges = [(s, a, to) for s, row in enumerate(model.table) for a, to in row.items()]
        self.graph = Graph(edges, model.accepting, len(model.actions))
        self.ending: list[int] = self.graph.ending.tolist()
        self.longest_ending = max(self.ending)
        self._costs = [Costs(self.graph, slack) for slack in SLACKS]

    def read(
        self, words: Sequence[list[int]], things: Sequence[Sequence[Thing]] | None = None
    ) -> list[Reading]:
        readings: dict[int, Reading] = {}
        for costs in self._costs:
            todo = [n for n in range(len(words)) if n not in readings]
            for n, links in zip(todo, costs.along([words[n] for n in todo]), strict=True):
                if walked := self._walk(words[n], links, costs.slack):
                    readings[n] = self._settle(words[n], things[n] if things else None, *walked)
        return [readings[n] for n in range(len(words))]

    def _walk(
        self, word: list[int], links: Iterable[Link], slack: int
    ) -> tuple[Path, list[Edit]] | None:
        """Follow the best moves from the start, which places each deviation as late as it can."""
        hops, table = self.labeller.hops, self.model.table
        path: Path = []
        edits: list[Edit] = []
        subset = state = skipped = 0
        for action, link in zip(word, links, strict=True):
            if kind := link[1][state]:
                event = len(path) - skipped
                while kind == MISSING:
                    before, moves = values(link.before), link.moves
                    expected = next(
                        a
                        for a, to in table[state].items()
                        if before[to] < before[state] and moves[to] in (MATCH, MISSING)
                    )
                    edits.append(Edit(len(path), event, MISSING, expected, subset))
                    hop, subset, state = hops[subset][expected]
                    path.append(hop)
                    kind, skipped = moves[state], skipped + 1
                if kind == JUMP:
                    return None
                if kind == EXTRA:
                    edits.append(Edit(len(path), event, EXTRA, NOTHING, subset))
                    path.append(STAY)
                    continue
                if kind == WRONG:
                    action = _cheapest(table[state], values(link.after))
                    edits.append(Edit(len(path), event, WRONG, action, subset))
            hop, subset, state = hops[subset][action]
            path.append(hop)
        if self.ending[state] > slack:
            return None
        while self.ending[state]:
            expected = _cheapest(table[state], self.ending)
            edits.append(Edit(len(path), len(word), MISSING, expected, subset))
            hop, subset, state = hops[subset][expected]
            path.append(hop)
        return path, edits

    def _settle(
        self, word: list[int], things: Sequence[Thing] | None, path: Path, edits: list[Edit]
    ) -> Reading:
        labeller, whole = self.labeller, None
        if things is not None:
            whole = Reading(labeller.label(path), edits)
            if breaches := self._breaches(whole, things):
                path, whole = self._replay(self._search(word, things, breaches))
                edits = list(whole.edits)
        # Where the rest of a trace is valid but stops short, the user gave up. The cheapest edits
        # may say otherwise, since deleting a short beginning costs less than supplying its end.
        for n in range(max(0, len(edits) - self.longest_ending), len(edits)):
            move, event, _, _, subset = edits[n]
            if (tail := labeller.follow(subset, word, event)) is not None:
                cut = path[:move] + tail
                choices = labeller.label(cut, UNFINISHED)
                reading = Reading(choices, edits[:n], edits[n:], labeller.certain(cut))
                if things is None or not self._breaches(reading, things):
                    return reading
        return whole or Reading(labeller.label(path), edits)

    @cached_property
    def _stepper(self) -> Stepper:
        return Stepper(self.model)

    @cached_property
    def _place_costs(self) -> Costs:
        model, onward = self.model, enumerate(self._stepper.onward)
        edges = [(p, model.codes[s], model.steps[s].place) for p, steps in onward for s in steps]
        accepting = [END in place for place in model.places]
        return Costs(Graph(edges, accepting, len(model.actions)), FAR)

    def _breaches(self, reading: Reading, things: Sequence[Thing]) -> int:
        kinds, choices = {edit.move: edit.kind for edit in reading.edits}, self.labeller.choices
        moves = ((kinds.get(n, MATCH), choices[c].step) for n, c in enumerate(reading.choices))
        return self._stepper.breaches(moves, things)

    def _search(self, word: list[int], things: Sequence[Thing], breaches: int) -> Trail:
        """Align again with objects, among the readings that are near the best without them."""
        stepper, slack = self._stepper, min(breaches, OBJECT_SLACK)
        frontier: Frontier = {(0, stepper.empty): Trail(0)}
        links = next(self._place_costs.along([word]))
        for action, thing, link in zip(word, things, links, strict=True):
            ahead = values(link.before)
            limit = slack + min(trail.cost + ahead[place] for (place, _), trail in frontier.items())
            frontier = stepper.consume(stepper.skip(frontier, ahead, limit), action, thing)
        return stepper.finish(stepper.skip(frontier))

    def _replay(self, trail: Trail) -> tuple[Path, Reading]:
        model, labeller, moves = self.model, self.labeller, trail.moves()
        path: Path = []
        edits, states = [], []
        subset = event = 0
        for kind, step in moves:
            action = NOTHING if kind == EXTRA else model.codes[step]
            if kind != MATCH:
                edits.append(Edit(len(path), event, kind, action, subset))
            states.append(model.state_of[subset])
            event += kind != MISSING
            hop, subset, _ = (STAY, subset, 0) if kind == EXTRA else labeller.hops[subset][action]
            path.append(hop)
        choices, choice = [], 0
        for (kind, step), state in zip(reversed(moves), reversed(states), strict=True):
            if kind != EXTRA:
                kept = model.places[model.steps[step].place][labeller.choices[choice].step]
                choice = labeller.number(Choice(step, state, kept))
            choices.append(choice)
        return path, Reading(choices[::-1], edits)


def _cheapest(row: dict[int, int], costs: Sequence[int]) -> int:
    return min(row, key=lambda action: costs[row[action]])
