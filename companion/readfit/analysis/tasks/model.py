"""A task model: the smallest state machine for its rules, with the goal stacks of each state."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from readfit.analysis.tasks.notation import Expression, Goal, Group, Known, Rule, leaves, parse
from readfit.analysis.tasks.steps import END, MAX_LINKS, Stack, Step, too_large, unfold
from readfit.errors import ReadfitError

MAX_STATES = 2_000
MAX_SUBSETS = 20_000
MAX_RULES = 1_000


@dataclass(frozen=True)
class State:
    name: str
    accepting: bool
    next: dict[str, str]  # action: the name of the state that it leads to
    stacks: tuple[Stack, ...]  # the goal stacks of the actions that can come next


@dataclass(frozen=True, eq=False)
class TaskModel:
    """Three views of one dialogue, each coarser than the last, and each starting at number 0.

    A *place* follows one step. A *subset* holds every step that can follow some actions. A *state*
    merges the subsets that allow the same futures. Costs need only states; goals need the others.
    """

    rules: dict[str, Rule]
    known: tuple[Known, ...]
    tasks: tuple[str, ...]
    unused: tuple[str, ...]
    passing: frozenset[Stack]  # stacks that end in a state written with -> or by recursion
    actions: tuple[str, ...]
    steps: tuple[Step, ...]
    codes: tuple[int, ...]  # of each step's action
    places: tuple[dict[int, int], ...]
    subsets: tuple[tuple[int, ...], ...]
    subset_next: tuple[dict[int, int], ...]
    state_of: tuple[int, ...]
    table: tuple[dict[int, int], ...]
    accepting: tuple[bool, ...]

    @cached_property
    def variables(self) -> tuple[str, ...]:
        return tuple(sorted({name for step in self.steps for name in step.action.takes}))

    @cached_property
    def states(self) -> tuple[State, ...]:
        stacks: list[dict[Stack, None]] = [{} for _ in self.table]
        for subset, state in zip(self.subsets, self.state_of, strict=True):
            stacks[state] |= dict.fromkeys(self.steps[s].goals for s in subset if s != END)
        return tuple(
            State(
                state_name(n),
                self.accepting[n],
                {self.actions[action]: state_name(to) for action, to in row.items()},
                tuple(stacks[n]),
            )
            for n, row in enumerate(self.table)
        )

    def task_span(self, stack: Stack) -> tuple[int, int]:
        """The depths of the stack's task and of its method, or (0, 0) outside every task.

        The method is the goal that the task comes down to through plain choices between goals.
        """
        task = method = next((n for n, goal in enumerate(stack, 1) if goal in self.tasks), 0)
        while 0 < method < len(stack) and _only_chooses(self.rules[stack[method - 1]].body):
            method += 1
        return task, method

    def method(self, stack: Stack) -> str:
        return stack[(self.task_span(stack)[1] or min(2, len(stack))) - 1]

    def valid_traces(self) -> Iterator[tuple[str, ...]]:
        """Every valid trace, shortest first. With a loop in the model there is no last one."""
        ending = [{n for n, accepts in enumerate(self.accepting) if accepts}]  # in n more actions
        while ending[-1]:
            paths: list[tuple[int, tuple[str, ...]]] = [(0, ())] if 0 in ending[-1] else []
            while paths:
                state, trace = paths.pop()
                if (left := len(ending) - 1 - len(trace)) == 0:
                    yield trace
                    continue
                for action, to in reversed(self.table[state].items()):
                    if to in ending[left - 1]:
                        paths.append((to, (*trace, self.actions[action])))
            rows = enumerate(self.table)
            ending.append({n for n, row in rows if not ending[-1].isdisjoint(row.values())})


def state_name(number: int) -> str:
    return f"S{number + 1}"


def compile_model(text: str, tasks: tuple[str, ...] = (), source: str = "The model") -> TaskModel:
    """Compile the text of a `.task` file. `tasks` names the goals whose runs are counted."""
    try:
        return _compile(text, tasks)
    except RecursionError:
        raise ReadfitError(f"{source}: goals or brackets are nested too deeply.") from None
    except ReadfitError as error:
        joint = ", " if str(error).startswith("line ") else ": "
        raise ReadfitError(f"{source}{joint}{error}") from None


def _compile(text: str, tasks: tuple[str, ...]) -> TaskModel:
    rules, known = parse(text)
    root = next(iter(rules))
    if len(rules) > MAX_RULES:
        raise ReadfitError(f"a model can have at most {MAX_RULES:,} rules.")
    unfolded = unfold(rules)
    if unknown := [task for task in tasks if task not in unfolded.reached]:
        raise ReadfitError(f"{root} does not lead to a goal called {unknown[0]}.")
    actions = {name: n for n, name in enumerate({s.action.name: 0 for s in unfolded.steps})}
    codes = tuple(actions[step.action.name] for step in unfolded.steps)
    subsets, subset_next = _determinise(unfolded.steps, codes, unfolded.places, rules[root].line)
    ends = [END in subset for subset in subsets]
    state_of = _merge(subset_next, ends)
    if max(state_of) >= MAX_STATES:
        raise too_large(rules[root].line, f"{MAX_STATES:,} states")
    if len(unfolded.places) > MAX_STATES and any(step.action.takes for step in unfolded.steps):
        raise too_large(rules[root].line, f"{MAX_STATES:,} steps, the limit with variables")
    members = dict(sorted((state, subset) for subset, state in enumerate(state_of)))
    repeated = _repeated(rules[root].body, root in unfolded.states)
    return TaskModel(
        rules,
        known,
        tasks or tuple({g: 0 for g in repeated if g not in unfolded.states}) or (root,),
        tuple(name for name in rules if name not in unfolded.reached),
        unfolded.passing,
        tuple(actions),
        unfolded.steps,
        codes,
        unfolded.places,
        subsets,
        subset_next,
        state_of,
        tuple({a: state_of[to] for a, to in subset_next[n].items()} for n in members.values()),
        tuple(ends[n] for n in members.values()),
    )


def _only_chooses(body: Expression) -> bool:
    if isinstance(body, Group):
        return body.operator == "choice" and all(map(_only_chooses, body.parts))
    return isinstance(body, Goal)


def _repeated(body: Expression, looping: bool) -> list[str]:
    if looping:
        return [leaf.name for leaf in leaves(body) if isinstance(leaf, Goal)]
    if isinstance(body, Group):
        return [goal for part in body.parts for goal in _repeated(part, body.operator in "*+")]
    return []


def _determinise(
    steps: tuple[Step, ...], codes: tuple[int, ...], places: tuple[dict[int, int], ...], line: int
) -> tuple[tuple[tuple[int, ...], ...], tuple[dict[int, int], ...]]:
    subsets = [tuple(places[0])]
    numbers = {subsets[0]: 0}
    by_places: dict[frozenset[int], int] = {}
    table, work = [], 0
    for subset in subsets:
        reached = defaultdict(set)
        for step in subset:
            if step != END:
                reached[codes[step]].add(steps[step].place)
        row = {}
        for action in sorted(reached):
            if (key := frozenset(reached[action])) not in by_places:
                work += sum(len(places[place]) for place in key)
                onward = tuple(sorted({step for place in key for step in places[place]}))
                by_places[key] = numbers.setdefault(onward, len(numbers))
                if len(numbers) > len(subsets):
                    subsets.append(onward)
            row[action] = by_places[key]
        table.append(row)
        if len(subsets) > MAX_SUBSETS or work > MAX_LINKS:
            raise too_large(line, f"{MAX_STATES:,} states")
    return tuple(subsets), tuple(table)


def _merge(table: tuple[dict[int, int], ...], accepting: list[bool]) -> tuple[int, ...]:
    """Each subset's state, by Hopcroft's refinement, numbered along the paths of the text."""
    into: list[list[tuple[int, int]]] = [[] for _ in table]
    for source, row in enumerate(table):
        for action, target in row.items():
            into[target].append((action, source))
    block_of = [int(accepts) for accepts in accepting]
    blocks = [{n for n, block in enumerate(block_of) if block == b} for b in (0, 1)]
    waiting = [0, 1]
    while waiting:
        sources: dict[int, list[int]] = defaultdict(list)
        for target in blocks[waiting.pop()]:
            for action, source in into[target]:
                sources[action].append(source)
        for group in sources.values():
            touched = defaultdict(set)
            for source in group:
                touched[block_of[source]].add(source)
            for block, inside in touched.items():
                if len(inside) < len(blocks[block]):
                    small = (
                        inside if 2 * len(inside) <= len(blocks[block]) else blocks[block] - inside
                    )
                    blocks[block] -= small
                    for member in small:
                        block_of[member] = len(blocks)
                    waiting.append(len(blocks))
                    blocks.append(small)
    numbers: dict[int, int] = {}
    path = [0]
    while path:
        if block_of[subset := path.pop()] not in numbers:
            numbers[block_of[subset]] = len(numbers)
            path += reversed(table[subset].values())
    return tuple(numbers[block] for block in block_of)
