"""The kinds of users: findings, the dendrogram, the elbow, then each group."""

from typing import Any

from readfit.analysis.behaviour.profiles import find_profiles
from readfit.analysis.behaviour.result import Behaviour, Cluster, Outcome
from readfit.analysis.behaviour.wording import phrase, seconds, stability_word
from readfit.prose import counted, listed, percent
from readfit.reports.automaton import automaton_blocks
from readfit.reports.blocks import (
    Block,
    Bullets,
    Cell,
    Figure,
    Part,
    Section,
    Share,
    Steps,
    Table,
    cell_text,
)
from readfit.reports.pictures.dendrogram import dendrogram
from readfit.reports.pictures.line import line_chart
from readfit.traces.log import EventLog

TOLD_GROUPS = 8
LISTED_USERS = 60


def section(log: EventLog, noun: str | None = None, **options: Any) -> Section:
    return present(find_profiles(log, noun=noun, **options))


def present(result: Behaviour, brief: bool = False) -> Section:
    """`brief` is for the terminal, and leaves out the pictures and their tables."""
    clusters, findings = result.clusters, [result.summary]
    if len(clusters) > 1:
        told = clusters if brief else clusters[:TOLD_GROUPS]
        findings += [f"Group {c.number}. {c.name}: {c.headline}" for c in told]
        if rest := clusters[len(told) :]:
            users = counted(sum(cluster.size for cluster in rest), result.unit)
            findings.append(f"The smaller groups hold the other {users}.")
    blocks: list[Block] = [_overview(result)] if len(clusters) > 1 else []
    if result.outcome:
        findings.append(_outcome_finding(result.outcome))
        blocks.append(_outcome_table(result.outcome))
    if result.unused:
        findings.append(f"Nobody uses {listed(result.unused, most=30)}.")
    if brief:
        blocks += [
            Part(
                _title(c, result),
                [
                    c.description,
                    f"Typical: {cell_text(Steps(c.typical.actions[:15]))}",
                    Bullets(c.rules),
                ],
            )
            for c in clusters
        ]
    else:
        blocks += _choice(result) if len(result.curve) > 2 else []
        blocks += [_group(cluster, result) for cluster in clusters]
    return Section(f"Kinds of {result.unit}s", findings, blocks)


def _title(cluster: Cluster, result: Behaviour) -> str:
    return (
        f"Group {cluster.number}. {cluster.name}" if result.clusters[1:] else f"All {result.unit}s"
    )


def _overview(result: Behaviour) -> Table:
    users = sum(cluster.size for cluster in result.clusters)
    rows = [
        (
            f"{c.number}. {c.name}",
            c.size,
            Share(c.size / users),
            c.median_events,
            stability_word(c.stability) + ("" if c.stability is None else f" ({c.stability:.2f})"),
        )
        for c in result.clusters
    ]
    columns = ["Group", f"{result.unit.title()}s", "Share", "Median events", "Under resampling"]
    return Table("The groups", columns, rows)


def _outcome_finding(outcome: Outcome) -> str:
    p = "p ≤ 0.001" if outcome.p <= 0.001 else f"p = {outcome.p:.2g}"
    if outcome.p > 0.05:
        return f"The groups do not differ in “{outcome.column}” by more than chance ({p})."
    rows = {n: row for n, row in enumerate(outcome.by_cluster, 1) if sum(row) == sum(row)}
    if outcome.values:
        shares = [
            {n: row[place] / sum(row) for n, row in rows.items() if sum(row)}
            for place in range(len(outcome.values))
        ]
        place = max(
            range(len(shares)),
            key=lambda i: (round(max(shares[i].values()) - min(shares[i].values()), 9), i),
        )
        values, what = shares[place], f"the share with “{outcome.values[place]}”"
    else:
        values, what = {n: row[0] for n, row in rows.items()}, "its mean"
    low, high = (
        f"{percent(values[n]) if outcome.values else format(values[n], '.3g')} in group {n}"
        for n in (min(values, key=values.__getitem__), max(values, key=values.__getitem__))
    )
    return (
        f"Found without “{outcome.column}”, the groups explain {percent(outcome.explained)} "
        f"of its variance ({p}): {what} runs from {low} to {high}."
    )


def _outcome_table(outcome: Outcome) -> Table:
    rows: list[list[Cell]] = [
        [f"Group {n}", *(Share(v / (sum(row) or 1)) if outcome.values else v for v in row)]
        for n, row in enumerate(outcome.by_cluster, 1)
    ]
    return Table(
        f"“{outcome.column}” in each group", ["Group", *(outcome.values or ["Mean"])], rows
    )


def _choice(result: Behaviour) -> list[Block]:
    tree, unit, k = result.tree, result.unit, len(result.clusters)
    how = f"The groups are cut from this tree ({result.method})."
    if result.method == "mixture":
        how = (
            f"This is Ward’s tree of {counted(tree.users, unit)}. From there, each {unit} "
            "moves to the group that explains their trace best."
        )
    drawn = dendrogram(tree.merges, tree.labels, [group - 1 for group in tree.groups])
    tested = [point for point in result.curve if point.gain is not None]
    ks, errors = [p.k for p in result.curve], [p.wcss for p in result.curve]
    blocks: list[Block] = [
        Figure(drawn, f"Branches that join further left are more alike. {how}"),
        Part("The tree’s leaves as text", [Bullets(tree.labels)], folded=True),
        Figure(
            line_chart(ks, errors, "Groups", "Spread within groups (WCSS)", k),
            f"The elbow: where the line flattens, one more group explains little. {k} is ringed.",
        ),
    ]
    if len(tested) > 1:
        gains = [point.gain or 0 for point in tested]
        chart = line_chart(
            ks[: len(tested)], gains, "Groups", "Gain in prediction (nats per event)", k
        )
        caption = (
            f"How well half of a held-out {unit}’s trace predicts the other half, by way of the "
            "groups. At 0, they are no better than one group for all."
        )
        blocks.append(Figure(chart, caption))
    table = Table(
        "By number of groups",
        ["Groups", "WCSS", "Gain"],
        [(p.k, p.wcss, p.gain) for p in result.curve],
    )
    return [Part("How many groups", [*blocks, Part("The curves as a table", [table], folded=True)])]


def _group(cluster: Cluster, result: Behaviour) -> Part:
    others = sum(c.size for c in result.clusters) - cluster.size
    blocks: list[Block] = [cluster.description]
    rows = [
        (
            f"{'More' if t.more else 'Less'} {phrase(t)}",
            Share(t.users / cluster.size),
            Share(t.other_users / others),
            100 * t.share,
            100 * t.other_share,
        )
        for t in cluster.traits
    ]
    if rows:
        columns = [
            "Trait",
            "Members who do it",
            "Others who do it",
            "In 100 of their events",
            "In 100 of the others’",
        ]
        blocks.append(Table(f"What sets group {cluster.number} apart", columns, rows))
    typical = cluster.typical
    part = f"the first {len(typical.actions)} of " * (typical.events > len(typical.actions))
    blocks += [
        f"A typical trace ({typical.user}, {part}{counted(typical.events, 'event')}):",
        Steps(typical.actions),
    ]
    edges = [seconds(edge) for edge in result.duration_edges]
    blocks += automaton_blocks(cluster.automaton, edges, cluster.traits)
    if cluster.rules:
        blocks.append(Part("Pace, and what they never use", [Bullets(cluster.rules)], folded=True))
    more = f" and {cluster.size - LISTED_USERS:,} more" * (cluster.size > LISTED_USERS)
    members = ", ".join(sorted(cluster.users[:LISTED_USERS], key=lambda name: (len(name), name)))
    return Part(_title(cluster, result), [*blocks, Part("Members", [members + more], folded=True)])
