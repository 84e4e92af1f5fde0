"""Unfold the rules into steps: every place where an action can stand, with its goal stack.

Pushing and popping goals are silent moves between junctions. Removing them leaves, for each step,
the steps that can follow it and how many goals stay on the stack on the way.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import takewhile

from readfit.analysis.tasks.notation import Action, Expression, Goal, Group, Rule, leaves, mistake

MAX_PARTS = 50_000
MAX_LINKS = 2_000_000
END = -1

Stack = tuple[str, ...]


@dataclass(frozen=True)
class Step:
    action: Action
    goals: Stack
    place: int  # where the user is afterwards


@dataclass(frozen=True)
class Unfolded:
    steps: tuple[Step, ...]
    # For each place, the start first: {a step that can come next, or END: goals kept on the way}.
    places: tuple[dict[int, int], ...]
    states: frozenset[str]  # goals that are gone on to, by -> or by recursion
    passing: frozenset[Stack]  # the stacks with such a goal on top
    reached: frozenset[str]


def shared_goals(stacks: Iterable[Stack]) -> Stack:
    """The goals, from the outermost, on which all these stacks agree."""
    levels = takewhile(lambda goals: len(set(goals)) == 1, zip(*stacks, strict=False))
    return tuple(goals[0] for goals in levels)


def too_large(line: int, what: str) -> Exception:
    advice = "Split it into smaller models, or make its choices start with different actions."
    return mistake(line, f"the model unfolds to more than {what}. {advice}")


def unfold(rules: dict[str, Rule]) -> Unfolded:
    root = next(iter(rules))
    graph = _Graph(rules)
    end = graph.junction(0)
    graph.step_at[end] = END
    start = graph.junction(0, graph.call(root, (), end))
    numbers = {start: 0}
    # The graph is built from the end backwards; number the steps in the order of the text.
    order = sorted(range(len(graph.steps)), key=lambda n: (graph.steps[n].action.line, -n))
    steps = tuple(
        Step(step.action, step.goals, numbers.setdefault(step.place, len(numbers)))
        for step in (graph.steps[n] for n in order)
    )
    renumbered = {old: new for new, old in enumerate(order)} | {END: END}
    places, links = [], 0
    for junction in numbers:
        following, work = graph.following(junction)
        places.append(dict(sorted((renumbered[step], kept) for step, kept in following.items())))
        if (links := links + work) > MAX_LINKS:
            raise too_large(rules[root].line, f"{MAX_LINKS:,} links between its steps")
    graph.check_endings(end)
    states = frozenset(goal for goals in graph.jumps.values() for goal in goals)
    return Unfolded(
        steps,
        tuple(places),
        states,
        frozenset(graph.passing),
        frozenset({root} | graph.reach[root]),
    )


def _calls(expression: Expression, last: bool = True) -> Iterator[tuple[Goal, bool]]:
    """Each use of a goal, and whether it is the last thing that its rule does."""
    if isinstance(expression, Goal):
        yield expression, last
    elif isinstance(expression, Group):
        for n, part in enumerate(expression.parts, 1):
            closes = expression.operator == "sequence" and n == len(expression.parts)
            yield from _calls(part, last and (closes or expression.operator in ("choice", "?")))


def _reach(rules: dict[str, Rule]) -> dict[str, set[str]]:
    """The goals that each goal leads to. Refuses recursion that would need an unbounded stack."""
    uses = {
        name: {leaf.name for leaf in leaves(rule.body) if isinstance(leaf, Goal)}
        for name, rule in rules.items()
    }
    reach: dict[str, set[str]] = {}
    for name in rules:
        reach[name], fresh = set(), uses[name]
        while fresh:
            reach[name] |= fresh
            fresh = set().union(*(uses[goal] for goal in fresh)) - reach[name]
    for name, rule in rules.items():
        for goal, last in _calls(rule.body):
            if goal.jump and not last:
                raise mistake(goal.line, f"-> {goal.name} leaves {name}, so nothing can follow it.")
            if not last and name in reach[goal.name]:
                through = "" if goal.name == name else f" through {goal.name}"
                cause = (
                    f"{name} comes back to itself{through} with more still to do. Only recursion at"
                    " the end of a rule compiles to a finite-state machine: use * or + instead."
                )
                raise mistake(goal.line, cause)
    return reach


class _Graph:
    def __init__(self, rules: dict[str, Rule]) -> None:
        self.rules, self.reach = rules, _reach(rules)
        self.jumps = {
            name: [g.name for g, _ in _calls(rule.body) if g.jump or name in self.reach[g.name]]
            for name, rule in rules.items()
        }
        self.called: dict[tuple[str, Stack, int], int] = {}
        self.passing: set[Stack] = set()
        self.depth: list[int] = []
        self.silent: list[list[int]] = []
        self.step_at: dict[int, int] = {}
        self.steps: list[Step] = []
        self.entries: dict[int, str] = {}

    def junction(self, depth: int, *onward: int) -> int:
        if len(self.depth) > MAX_PARTS:
            raise too_large(next(iter(self.rules.values())).line, f"{MAX_PARTS:,} parts")
        self.depth.append(depth)
        self.silent.append(list(onward))
        return len(self.depth) - 1

    def call(self, name: str, stack: Stack, then: int) -> int:
        """Goals that go on to each other are built once, and replace each other on the stack."""
        if (name, stack, then) in self.called:
            return self.called[name, stack, then]
        ring = [name]
        for goal in ring:
            ring += dict.fromkeys(other for other in self.jumps[goal] if other not in ring)
        entries = {goal: self.junction(len(stack) + 1) for goal in ring}
        for goal, entry in entries.items():
            inside = (*stack, name) if goal == name else (*stack, name, goal)
            self.silent[entry].append(self.build(self.rules[goal].body, inside, then, entries))
            self.entries[entry] = goal
        self.passing.update((*stack, name, goal) for goal in ring[1:])
        self.called[name, stack, then] = self.junction(len(stack), entries[name])
        return self.called[name, stack, then]

    def build(self, part: Expression, stack: Stack, then: int, ring: dict[str, int]) -> int:
        """The junction from which `part` is done and `then` is reached."""
        if isinstance(part, Goal):
            jumps = part.jump or stack[-1] in self.reach[part.name]
            return ring[part.name] if jumps else self.call(part.name, stack, then)
        here = self.junction(len(stack))
        if isinstance(part, Action):
            self.step_at[here] = len(self.steps)
            self.steps.append(Step(part, stack, then))
        elif part.operator == "sequence":
            for inner in reversed(part.parts):
                then = self.build(inner, stack, then, ring)
            return then
        elif part.operator in ("*", "+"):
            body = self.build(part.parts[0], stack, here, ring)
            self.silent[here] += [body, then]
            return here if part.operator == "*" else body
        else:
            bodies = [self.build(inner, stack, then, ring) for inner in reversed(part.parts)]
            self.silent[here] += [*bodies, then] if part.operator == "?" else bodies
        return here

    def following(self, junction: int) -> tuple[dict[int, int], int]:
        """The steps that silent moves reach, each by the way that closes the fewest goals."""
        kept: dict[int, int] = {}
        queue = [(-self.depth[junction], junction)]
        while queue:
            depth, here = heappop(queue)
            if here not in kept:
                kept[here] = -depth
                for onward in self.silent[here]:
                    heappush(queue, (max(depth, -self.depth[onward]), onward))
        return {self.step_at[j]: n for j, n in kept.items() if j in self.step_at}, len(kept)

    def check_endings(self, end: int) -> None:
        before: list[list[int]] = [[] for _ in self.silent]
        for here, onward in enumerate(self.silent):
            step = self.step_at.get(here, END)
            for there in onward if step == END else [self.steps[step].place]:
                before[there].append(here)
        ends, fresh = {end}, {end}
        while fresh := {here for there in fresh for here in before[there]} - ends:
            ends |= fresh
        for entry, goal in self.entries.items():
            if entry not in ends and goal in self.reach[goal]:
                cause = (
                    f"{goal} can never end. Give it a way out, such as {goal}? in place of {goal}."
                )
                raise mistake(self.rules[goal].line, cause)
