"""How often each cluster of patterns occurs, where, and between how many authors."""

from dataclasses import dataclass

import numpy as np

from readfit.analysis.patterns.occurrences import count_authors
from readfit.analysis.patterns.result import Cluster, Tally
from readfit.analysis.patterns.sequences import Sequences
from readfit.analysis.patterns.text import Ints
from readfit.analysis.patterns.tree import PatternTree
from readfit.errors import ReadfitError
from readfit.traces.log import Coded


@dataclass(frozen=True, eq=False)
class Authors:
    """Over the occurrences with a known author."""

    occurrences: Ints  # in each sequence
    total: Ints  # the sum of their numbers of authors, in each sequence
    histogram: dict[int, int]


@dataclass(frozen=True, eq=False)
class Family:
    """A cluster's patterns. Its occurrences are those of its patterns, added up."""

    nodes: Ints  # the most typical first
    counts: Ints  # in each sequence
    authors: Authors | None


def family_of(sequences: Sequences, tree: PatternTree, nodes: Ints) -> Family:
    size = len(tree.text.firsts)
    where = np.concatenate([tree.text.sequence[tree.starts(node)] for node in nodes])
    authors = None
    if sequences.log.author:
        each = np.concatenate(
            [count_authors(sequences, tree.starts(node), tree.length[node]) for node in nodes]
        )
        histogram = {n: count for n, count in enumerate(np.bincount(each).tolist()) if n and count}
        known = np.bincount(where[each > 0], minlength=size)
        authors = Authors(known, np.bincount(where, each, size), histogram)
    return Family(nodes, np.bincount(where, minlength=size), authors)


def clusters(
    sequences: Sequences, tree: PatternTree, families: list[Family], names: dict[int, str]
) -> tuple[Cluster, ...]:
    if unknown := [number for number in names if not 1 <= number <= len(families)]:
        raise ReadfitError(f"There is no cluster {unknown[0]} to name: there are {len(families)}.")
    found = []
    for number, family in enumerate(families, 1):
        typical, stages = sequences.spell(tree.steps(family.nodes[0])), {}
        if stage := sequences.log.stage:
            starts = np.concatenate([tree.starts(node) for node in family.nodes])
            codes = stage.codes[sequences.events(starts)]
            counts = np.bincount(codes[codes >= 0], minlength=len(stage.names))
            stages = dict(zip(stage.names, counts.tolist(), strict=True))
        found.append(
            Cluster(
                number=number,
                name=names.get(number, " → ".join(typical)),
                typical=typical,
                patterns=len(family.nodes),
                occurrences=int(family.counts.sum()),
                stages=stages,
                authors=family.authors.histogram if family.authors else {},
            )
        )
    return tuple(found)


def tallies(sequences: Sequences, families: list[Family]) -> tuple[Tally, ...]:
    """A row for each user, and for each session and stage where sequences are cut by those."""
    if not families:
        return ()
    log, events = sequences.log, sequences.events(sequences.text.firsts)
    columns = [log.user, *(getattr(log, role) for role in ("session", "stage"))]
    cut_by = [True, *(role in sequences.split_by for role in ("session", "stage"))]
    columns = [column if cut else None for column, cut in zip(columns, cut_by, strict=True)]
    codes = np.array([column.codes[events] for column in columns if column])
    heads = np.flatnonzero(np.diff(codes, prepend=-2).any(axis=0))
    steps = np.add.reduceat(sequences.text.lengths, heads).tolist()
    counts = np.array([np.add.reduceat(family.counts, heads) for family in families]).T.tolist()
    return tuple(map(Tally, *(_names(column, events[heads]) for column in columns), steps, counts))


def _names(column: Coded | None, events: Ints) -> list[str | None]:
    if column is None:
        return [None] * len(events)
    names = [*column.names, None]  # the last place stands for a missing value
    return [names[code] for code in column.codes[events].tolist()]
