"""From a valid run of actions to the step, and so the goals, behind each one.

Going forwards, several steps may fit an action, since methods can start alike. Going back from the
end, the step after it settles which. Both directions are look-ups in tables filled on demand.
"""

from collections.abc import Sequence
from typing import NamedTuple

from readfit.analysis.tasks.model import TaskModel
from readfit.analysis.tasks.steps import END, shared_goals

FINISHED, UNFINISHED = 0, 1  # the choices that stand after a trace's last move


class Choice(NamedTuple):
    step: int
    state: int  # before it
    kept: int  # goals that stay open after it


class Hop(dict[int, int]):
    """One action from one subset. It maps the choice made at the next move to the one made here."""

    __slots__ = ("action", "labeller", "source")

    def __init__(self, labeller: "Labeller", source: int, action: int) -> None:
        self.labeller, self.source, self.action = labeller, source, action

    def steps(self) -> list[int]:
        model = self.labeller.model
        return [s for s in model.subsets[self.source] if s != END and model.codes[s] == self.action]

    def __missing__(self, later: int) -> int:
        labeller, model = self.labeller, self.labeller.model
        following = labeller.choices[later].step
        places = {step: model.places[model.steps[step].place] for step in self.steps()}
        if later == UNFINISHED:
            kept = {step: min(place.values()) for step, place in places.items()}
        else:
            kept = {step: place[following] for step, place in places.items() if following in place}
        step = max(kept, key=kept.__getitem__)  # the fewest runs, then the first in the text
        self[later] = labeller.number(Choice(step, model.state_of[self.source], kept[step]))
        return self[later]


class _Stay(dict[int, int]):
    def __missing__(self, later: int) -> int:
        return later


STAY = _Stay()  # stands for an extra action in a path
Path = list[dict[int, int]]


class Labeller:
    def __init__(self, model: TaskModel) -> None:
        self.model = model
        self.choices = [Choice(END, 0, 0)] * 2
        self._numbers: dict[Choice, int] = {}
        # For each subset, {action: (its hop, the next subset, the next state)}.
        self.hops = [
            {a: (Hop(self, source, a), to, model.state_of[to]) for a, to in row.items()}
            for source, row in enumerate(model.subset_next)
        ]

    def number(self, choice: Choice) -> int:
        if choice not in self._numbers:
            self._numbers[choice] = len(self.choices)
            self.choices.append(choice)
        return self._numbers[choice]

    def label(self, path: Path, choice: int = FINISHED) -> list[int]:
        return [choice := hop[choice] for hop in reversed(path)][::-1]

    def follow(self, subset: int, word: Sequence[int], start: int) -> Path | None:
        """The path of `word[start:]`, if the model allows every action of it."""
        path: Path = []
        for event in range(start, len(word)):
            if (found := self.hops[subset].get(word[event])) is None:
                return None
            path.append(found[0])
            subset = found[1]
        return path

    def certain(self, path: Path) -> list[int]:
        """How many goals are known at each last move of an unfinished path, back to a sure one."""
        model, depths = self.model, list[int]()
        viable: list[int] = []
        for hop in reversed(path):
            if isinstance(hop, Hop):
                viable = [
                    step
                    for step in hop.steps()
                    if not viable or any(s in model.places[model.steps[step].place] for s in viable)
                ]
            if len(viable) == 1:
                break
            depths.append(len(shared_goals([model.steps[step].goals for step in viable])) or 1)
        return depths
