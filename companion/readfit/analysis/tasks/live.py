"""Recognise a task as it happens."""

from collections.abc import Sequence
from dataclasses import dataclass

from readfit.analysis.tasks.frontier import Frontier, Held, Stepper, Trail
from readfit.analysis.tasks.model import TaskModel
from readfit.analysis.tasks.moves import EXTRA, MATCH, MISSING, MOVE_NAMES, NOTHING, WRONG
from readfit.analysis.tasks.steps import END, Stack, shared_goals
from readfit.errors import ReadfitError

Memory = Sequence[tuple[int, Held, int]]  # each reading's place, objects and cost


@dataclass(frozen=True)
class Slip:
    kind: str
    expected: tuple[str, ...]


@dataclass(frozen=True)
class Moment:
    """What is known once an event has happened. Later events may show a better reading."""

    goals: Stack  # those that all the best readings share
    possible: tuple[Stack, ...]
    deviations: tuple[Slip, ...]
    expected: tuple[str, ...]  # next
    errors: int  # the least edits so far
    cost: int  # the same, if the trace ended here


def _rank(trail: Trail) -> tuple[int, bool, int]:
    """Of equal readings, one that explains a new error by this event beats a revised past."""
    return trail.cost, trail.since > 1, (MATCH, EXTRA, WRONG).index(trail.kind)


class LiveRecogniser:
    """Give it each event in turn. It keeps only `memory`, which does not grow with the trace."""

    def __init__(self, model: TaskModel, memory: Memory | None = None) -> None:
        self.model, self._stepper = model, Stepper(model)
        self._codes = {action: code for code, action in enumerate(model.actions)}
        self.memory: Memory = memory or [(0, self._stepper.empty, 0)]
        for place, held, _ in self.memory:
            if not 0 <= place < len(model.places) or len(held) != len(model.variables):
                raise ReadfitError("This memory comes from another model. Start again without it.")

    def observe(self, action: str, object: str | None = None) -> Moment:
        stepper, model = self._stepper, self.model
        before = stepper.skip({(place, held): Trail(cost) for place, held, cost in self.memory})
        after = stepper.consume(before, self._codes.get(action, NOTHING), object)
        closed = stepper.skip(after)
        self.memory = [(*key, t.cost) for key, t in closed.items() if t.kind != MISSING]
        rank = min(map(_rank, after.values()))
        best = {key: trail for key, trail in after.items() if _rank(trail) == rank}
        expected = self._allowed(best)
        if (first := next(iter(best.values()))).kind == EXTRA:
            # It belongs to the goals that stay open whatever comes next.
            onward = [pair for place, _ in best for pair in model.places[place].items()]
            stacks = [model.steps[s].goals[: max(kept, 1)] for s, kept in onward if s != END]
        else:
            stacks = [model.steps[trail.step].goals for trail in best.values()]
        return Moment(
            shared_goals(stacks) or (next(iter(model.rules)),),
            tuple(dict.fromkeys(stacks)),
            tuple(
                Slip(MOVE_NAMES[kind], expected if kind == EXTRA else (self._action(step),))
                for kind, step in first.moves()
                if kind != MATCH
            ),
            expected,
            first.cost,
            stepper.finish(closed).cost,
        )

    def _action(self, step: int) -> str:
        return self.model.actions[self.model.codes[step]]

    def _allowed(self, frontier: Frontier) -> tuple[str, ...]:
        steps = {step for place, _ in frontier for step in self._stepper.onward[place]}
        return tuple(dict.fromkeys(map(self._action, sorted(steps))))
