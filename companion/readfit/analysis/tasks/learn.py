"""Propose a task model for a log that has none."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from readfit.analysis.tasks import network as recurrent
from readfit.analysis.tasks.bindings import Binding, find_bindings
from readfit.analysis.tasks.distil import Machine, bits, distil, walk
from readfit.analysis.tasks.draft import MIN_SHARE, Arrow, common_arrows, write_draft
from readfit.analysis.tasks.network import Symbols
from readfit.analysis.tasks.tour import Novelty, PoorFit, Tour
from readfit.analysis.tasks.traces import Excerpt, Per, Traces
from readfit.errors import ReadfitError
from readfit.results import Result
from readfit.traces.log import EventLog

MIN_EVENTS = 10
MAX_STATES = 40
MAX_SYMBOLS = 200  # the commonest actions; the rest share one symbol
TRAINING_EVENTS, HELD_OUT_EVENTS, DISTILLING_EVENTS = 300_000, 10_000, 40_000


@dataclass(frozen=True)
class LearnedState:
    id: str
    name: str
    share: float  # of the events that lead into it
    entered_by: dict[str, float]
    left_by: dict[str, float]
    examples: list[Excerpt]


@dataclass(frozen=True)
class LearnedArrow:
    state: str
    action: str | None  # None where traces end
    to: str | None
    count: int


@dataclass(frozen=True)
class Prediction:
    """Bits for each next action, or end, among events kept out of training. Fewer is better."""

    markov_chain: float
    states: float
    states_and_last_action: float
    network: float


@dataclass(frozen=True)
class LearnedTasks(Result):
    presenter = "tasks:present_learned"
    main_table = "states"

    events: int
    states: list[LearnedState]
    arrows: list[LearnedArrow]  # those of the draft
    coverage: float  # of the events, by those arrows
    bits: Prediction
    bindings: list[Binding]
    poor_fits: list[PoorFit]
    something_new: list[Novelty]
    draft: str


@dataclass(frozen=True, eq=False)
class Learned:
    """The network and its machine, which can be run over any log."""

    actions: tuple[str, ...]  # of the symbols from 1 on; the symbol after them is any other
    network: recurrent.Network
    machine: Machine
    bits: Prediction


def stream_of(traces: Traces, actions: tuple[str, ...]) -> Symbols:
    """Every trace's symbols, with a 0 before each trace and after the last."""
    known = {action: n for n, action in enumerate(actions, 1)}
    symbols = np.array([known.get(name, len(known) + 1) for name in traces.log.action.names])
    return np.insert(symbols.astype(np.int16)[traces.log.action.codes], traces.starts, 0)


def predict(network: recurrent.Network, machine: Machine, stream: Symbols) -> Prediction:
    states, last, following = walk(machine.table, stream)[:-1], stream[:-1], stream[1:]
    return Prediction(
        bits(machine.by_action()[last, following]),
        bits(machine.by_state()[states, following]),
        bits(machine.by_arrow()[states, last, following]),
        network.bits(stream),
    )


def learn_states(
    traces: Traces,
    max_states: int = 12,
    seed: int = 0,
    progress: Callable[[str, float], None] = lambda step, done: None,
) -> Learned:
    log, rng = traces.log, np.random.default_rng(seed)
    if len(log) < MIN_EVENTS:
        raise ReadfitError(f"It takes at least {MIN_EVENTS} events to learn a model.")
    if not 1 <= max_states <= MAX_STATES:
        raise ReadfitError(f"A learned model can have from 1 to {MAX_STATES} states.")
    ranked = np.argsort(-np.bincount(log.action.codes), kind="stable")[:MAX_SYMBOLS]
    actions = tuple(log.action.names[code] for code in ranked)
    stream = stream_of(traces, actions)
    training, held_out = _split(stream, rng)
    network = recurrent.train(
        training, held_out, len(actions) + 2, rng, lambda done: progress("Training", 0.8 * done)
    )
    progress("Finding states", 0.8)
    table = distil(network, training[:DISTILLING_EVENTS], held_out, max_states, rng)
    scores = predict(network, Machine.fitted(table, training), held_out)
    return Learned(actions, network, Machine.fitted(table, stream), scores)


def _split(stream: Symbols, rng: np.random.Generator) -> tuple[Symbols, Symbols]:
    """Hold out a sixth: whole traces where there are enough, or else the end of the log."""
    edges = np.flatnonzero(stream == 0)
    if len(edges) > 12:
        order = rng.permutation(len(edges) - 1)
        sizes = np.diff(edges)[order]
        order = order[: max(12, sizes.cumsum().searchsorted(TRAINING_EVENTS))]
        held = min(len(order) // 6, 1 + sizes.cumsum().searchsorted(HELD_OUT_EVENTS))
        training, held_out = (
            np.concatenate([*(stream[edges[n] : edges[n + 1]] for n in part), stream[:1]])
            for part in (order[held:], order[:held])
        )
    else:
        cut = len(stream) * 5 // 6
        training, held_out = np.r_[stream[:cut], 0], np.r_[0, stream[cut:]]
    return training[:TRAINING_EVENTS], held_out[:HELD_OUT_EVENTS]


def learn_tasks(
    log: EventLog,
    *,
    max_states: int = 12,
    names: Mapping[str, str] | None = None,
    seen: Iterable[str] = (),
    min_share: float = MIN_SHARE,
    per: Per = "user",
    seed: int = 0,
    progress: Callable[[str, float], None] = lambda step, done: None,
) -> LearnedTasks:
    """`names` gives states their names, as in {"L2": "typing"}. `seen` lists the users whose
    traces the analyst has read, so that `something_new` shows only what those lack."""
    traces = Traces.of(log, per)
    learned = learn_states(traces, max_states, seed, progress)
    # Not S: a draft's rules take these names, and the states that it compiles to may differ.
    ids = [f"L{n + 1}" for n in range(len(learned.machine.table))]
    if unknown := sorted((names or {}).keys() - set(ids)):
        raise ReadfitError(f"There is no state {unknown[0]}. The states are L1 to {ids[-1]}.")
    labels = [(names or {}).get(state, state) for state in ids]
    tour = Tour(traces, learned.machine, stream_of(traces, learned.actions), labels)
    arrows = common_arrows(tour.arrows(), min_share)
    bindings = find_bindings(traces)
    heading = f"A draft, learned from {len(log):,} events. Rename its states and prune its ways."
    return LearnedTasks(
        len(log),
        [LearnedState(state, labels[n], *tour.describe(n)) for n, state in enumerate(ids)],
        [
            LearnedArrow(ids[a.state], a.action, ids[a.to] if a.action else None, a.count)
            for a in arrows
        ],
        sum(arrow.count for arrow in arrows if arrow.action) / len(log),
        learned.bits,
        bindings,
        tour.poor_fits(),
        tour.something_new(seen),
        write_draft(arrows, labels, heading, bindings),
    )


def draft_from_users(
    log: EventLog, users: Iterable[str], *, min_share: float = MIN_SHARE, per: Per = "user"
) -> str:
    """The automaton of these users, such as a behaviour group, whose state is the last action."""
    wanted = set(users)
    chosen = np.array([name in wanted for name in log.user.names])
    traces = Traces.of(log.take(chosen[log.user.codes]), per)
    names = traces.log.action.names
    stream = np.insert(traces.log.action.codes.astype(np.int64) + 1, traces.starts, 0)
    keys, counts = np.unique(stream[:-1] * (len(names) + 1) + stream[1:], return_counts=True)
    arrows = [
        Arrow(state, names[to - 1] if to else None, to, count)
        for key, count in zip(keys.tolist(), counts.tolist(), strict=True)
        for state, to in [divmod(key, len(names) + 1)]
    ]
    labels = ["start", *(f"after {name}" for name in names)]
    heading = f"A draft: what a group of {chosen.sum():,} did after each action."
    return write_draft(common_arrows(arrows, min_share), labels, heading, find_bindings(traces))
