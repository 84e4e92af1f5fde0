"""The whole analysis: cut, mine, rank, cluster and compare."""

from math import inf
from typing import Any

import numpy as np

from readfit.analysis.patterns import families as counting
from readfit.analysis.patterns.clustering import cluster
from readfit.analysis.patterns.comparison import compare
from readfit.analysis.patterns.mining import MAX_STEPS, Search
from readfit.analysis.patterns.occurrences import examples, median_seconds
from readfit.analysis.patterns.ranking import Mask, Ranking
from readfit.analysis.patterns.result import Dendrogram, Limits, Pattern, Patterns, Routine
from readfit.analysis.patterns.routines import pick_routines
from readfit.analysis.patterns.selection import filters_of, select
from readfit.analysis.patterns.sequences import Sequences, split
from readfit.analysis.patterns.settings import MOST_CLUSTERED, MOST_COMPARED, PatternOptions
from readfit.analysis.patterns.text import Ints
from readfit.analysis.patterns.tree import PatternTree
from readfit.analysis.patterns.units import units_of
from readfit.errors import ReadfitError
from readfit.traces.log import EventLog


def find_patterns(log: EventLog, options: PatternOptions | None = None, **changes: Any) -> Patterns:
    """The routines in a log and, if it has groups, which of them set the groups apart.

    Keywords are the fields of `PatternOptions`: `find_patterns(log, min_support=0.25)`.
    """
    options = (options or PatternOptions()).changed(**changes)
    if not len(log):
        raise ReadfitError("The log has no events.")
    sequences = split(log, options)
    units = units_of(sequences, log.group, options) if log.group else None
    search, tree = select(sequences, options)

    ranking = Ranking(tree)
    users = log.user.codes[sequences.events(tree.text.firsts)]
    routines = pick_routines(ranking, users, options.top)
    rest = tree.found.copy()
    rest[routines] = False
    folded = rest & ranking.explained(tree.found)
    readable = np.append(np.array(routines, dtype=np.intp), ranking.best_first(rest & ~folded))
    listed = readable
    # The pieces of a long routine grow with the cube of its length. Past this limit a given
    # minimum is refused, but one that we chose still has to give an answer.
    if tree.length[tree.found].sum() <= MAX_STEPS:
        listed = np.append(readable, ranking.best_first(folded))

    compared = _leading(tree, readable)[:MOST_COMPARED]
    leaves = listed[np.isin(listed, compared[:MOST_CLUSTERED])]
    clustering = cluster([tree.steps(node) for node in leaves], tree.occurrences[leaves], options)
    families = [counting.family_of(sequences, tree, leaves[at]) for at in clustering.members]
    numbers = {node: at for at, family in enumerate(families, 1) for node in family.nodes.tolist()}
    return Patterns(
        events=len(log),
        users=len(log.user.names),
        sequences=len(tree.text.firsts),
        found=int(tree.found.sum()),
        limits=_limits(sequences, search, tree.threshold, options),
        routines=tuple(_routine(sequences, ranking, node) for node in routines),
        patterns=_patterns(sequences, ranking, listed, folded, numbers),
        clusters=counting.clusters(sequences, tree, families, options.names),
        dendrogram=Dendrogram(tuple(map(tuple, clustering.merges.tolist())), clustering.silhouette),
        tallies=counting.tallies(sequences, families),
        groups=units.summary if units else None,
        comparisons=compare(sequences, tree, compared, families, units, options) if units else (),
    )


def _leading(tree: PatternTree, ranked: Ints) -> Ints:
    """The best and the most widespread in turn: a habit that is no surprise may still differ."""
    widespread = np.lexsort((-tree.occurrences[ranked], -tree.exact_support[ranked]))
    place = np.minimum(np.arange(len(ranked)), widespread.argsort())
    return ranked[place.argsort(kind="stable")]


def _routine(sequences: Sequences, ranking: Ranking, node: int) -> Routine:
    tree = ranking.tree
    starts, length = tree.starts(node), int(tree.length[node])
    return Routine(
        actions=sequences.spell(tree.steps(node)),
        exact_support=int(tree.exact_support[node]),
        support=int(tree.support[node]),
        occurrences=len(starts),
        expected=float(ranking.expected[node]),
        users=int(
            np.count_nonzero(np.bincount(sequences.log.user.codes[sequences.events(starts)]))
        ),
        seconds=median_seconds(sequences, starts, length),
        examples=examples(sequences, starts, length),
    )


def _patterns(
    sequences: Sequences, ranking: Ranking, nodes: Ints, folded: Mask, clusters: dict[int, int]
) -> tuple[Pattern, ...]:
    tree, log = ranking.tree, sequences.log
    counts = tree.exact_support, tree.support, tree.occurrences
    columns = [
        column[nodes].tolist() for column in (*counts, ranking.expected, ranking.score, folded)
    ]
    events = sequences.events(tree.first[nodes])
    return tuple(
        map(
            Pattern,
            tree.spelt(nodes, sequences.names),
            *columns,
            map(clusters.get, nodes.tolist()),
            (log.user.names[user] for user in log.user.codes[events].tolist()),
            map(log.when, events.tolist()),
        )
    )


def _limits(sequences: Sequences, search: Search, minimum: int, options: PatternOptions) -> Limits:
    automatic = {
        "gap": options.gap is None and sequences.log.time is not None,
        "minimum": bool(search.rises_to),
        "clusters": options.clusters is None,
    }
    return Limits(
        split_by=sequences.split_by,
        gap=None if sequences.gap == inf else sequences.gap,
        compact=options.compact,
        authorship=options.authorship,
        minimum=minimum,
        counting="occurrences" if search.by_occurrences else "sequences",
        min_length=search.min_length,
        max_length=search.max_length,
        max_edits=search.max_edits,
        filters=filters_of(sequences, options),
        top=options.top,
        distance=options.distance,
        linkage=options.linkage,
        automatic=tuple(name for name, chosen in automatic.items() if chosen),
    )
