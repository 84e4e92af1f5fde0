"""A proposed model."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING

from readfit.prose import counted, percent
from readfit.reports.blocks import Block, Code, Figure, Part, Section, Share, Table
from readfit.reports.pictures.graph import Edge, Node, state_graph
from readfit.reports.tasks.wording import place, steps

if TYPE_CHECKING:
    from readfit.analysis.tasks.learn import LearnedArrow, LearnedTasks

DRAWN_SHARE = 0.25  # of a state's departures; rarer arrows would hide the main ones
LOOSE = 2.5  # bits: more than five or six equally likely actions at each step


def present_learned(learned: "LearnedTasks", whole: bool = True, pictures: bool = True) -> Section:
    """Unless it is `whole`, the lists for a close reading are folded away."""
    bits = learned.bits
    findings = [
        f"A machine of {counted(len(learned.states), 'state')} describes the log, and its draft"
        f" model allows {percent(learned.coverage)} of the events where they occur."
        + " People vary so much that it shows tendencies more than tasks."
        * (bits.states > LOOSE),
        *(
            f"“{b.action}” takes the same object as the “{b.source}” before it"
            f" ({percent(b.share)} of {b.pairs:,} times; {percent(b.chance)} by chance)."
            for b in learned.bindings[: 10 if whole else 2]
        ),
    ]
    if len(learned.states) == 1:
        findings[0] = "No hidden states were found, so the draft allows its actions in any order."
    states = Table(
        "The states.",
        ["State", "Events", "Reached by", "Then", "Example"],
        [
            (
                s.id if s.name == s.id else f"{s.id} {s.name}",
                Share(s.share),
                _shares(s.entered_by) or "the start",
                _shares(s.left_by) or "the end",
                steps(s.examples[len(s.examples) // 2]) if s.examples else None,
            )
            for s in learned.states
        ],
    )
    blocks: list[Block] = [_figure(learned), states] if pictures else [states]
    if learned.poor_fits:
        fits = [(place(p.where), p.state, p.expected, steps(p.where)) for p in learned.poor_fits]
        columns = ["Where", "State", "Usual action", "What happened"]
        table = Table("The events that the machine least expected.", columns, fits)
        blocks.append(Part("Poor fits", [table], folded=not whole))
    if learned.something_new:
        tour = [(place(n.where), n.state, n.count, steps(n.where)) for n in learned.something_new]
        caption = "Each stretch shows the commonest thing that has not been shown yet."
        table = Table(caption, ["Where", "State", "Times", "Stretch"], tour)
        blocks.append(Part("Something new", [table], folded=not whole))
    scores = [
        ("The last action alone (a Markov chain)", bits.markov_chain),
        ("The state alone", bits.states),
        ("The state and the last action", bits.states_and_last_action),
        ("The network", bits.network),
    ]
    caption = "Surprise at each action that was kept out of training. Lower is better."
    table = Table(caption, ["Predicting from", "Bits"], scores)
    blocks.append(Part("How well it predicts", [table], folded=not whole))
    blocks.append(Part("The draft model", [Code(learned.draft)], folded=True))
    return Section("A proposed task model", findings, blocks)


def _shares(shares: Mapping[str, float]) -> str:
    return ", ".join(f"{action} {percent(share)}" for action, share in shares.items())


def _figure(learned: "LearnedTasks") -> Figure:
    ways: dict[str, dict[str, list[LearnedArrow]]] = defaultdict(lambda: defaultdict(list))
    for arrow in learned.arrows:
        if arrow.to:
            ways[arrow.state][arrow.to].append(arrow)
    totals = {(s, to): sum(a.count for a in ways[s][to]) for s in ways for to in ways[s]}
    # The busiest way from the start to each state is always drawn, so that none floats free.
    main_entry = {"L1": ""}
    while onward := [(s, to) for s, to in totals if s in main_entry and to not in main_entry]:
        state, to = max(onward, key=totals.__getitem__)
        main_entry[to] = state
    edges = []
    for (state, to), total in totals.items():
        leaving = sum(totals[state, other] for other in ways[state])
        if total >= DRAWN_SHARE * leaving or main_entry.get(to) == state:
            names = [arrow.action or "" for arrow in ways[state][to]]
            label = "\n".join(
                names if len(names) < 4 else [*names[:2], f"and {len(names) - 2} more"]
            )
            edges.append(Edge(state, to, label, total / max(totals.values())))
    ends = {arrow.state for arrow in learned.arrows if arrow.to is None}
    nodes = [
        Node(s.id, s.name, s.id == "L1", s.id in ends) for s in learned.states if s.id in main_entry
    ]
    caption = "The main arrows, thicker where busier. Traces end at states with a double border."
    return Figure(state_graph(nodes, edges), caption)
