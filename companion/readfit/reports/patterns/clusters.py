"""Clusters of similar patterns: their tree, and their counts by group, stage and author."""

from collections.abc import Iterator

from readfit.analysis.patterns.result import Cluster, Patterns
from readfit.reports.blocks import Block, Cell, Figure, Part, Table
from readfit.reports.patterns.differences import statistics
from readfit.reports.patterns.wording import brief
from readfit.reports.pictures.dendrogram import dendrogram

BRANCHES = 30  # that the picture shows, unless there are more clusters
MOST_COLUMNS = 12
MOST_TALLIES = 40


def parts(result: Patterns, noun: str, pictures: bool) -> Iterator[Part]:
    if not (clusters := result.clusters):
        return
    rows: list[list[Cell]] = [
        [one.number, _name(one), one.patterns, one.occurrences] for one in clusters
    ]
    caption = "Similar patterns, named after the most typical. Their occurrences are added up."
    blocks: list[Block] = [Table(caption, ["Cluster", "Name", "Patterns", "Times"], rows)]
    if pictures and result.dendrogram.merges:
        blocks.append(_figure(result))
    if stages := _largest([one.stages for one in clusters]):
        rows = [[one.number, *(one.stages[stage] for stage in stages)] for one in clusters]
        blocks.append(Table(_caption("stage", stages), ["Cluster", *stages], rows))
    if authors := sorted({count for one in clusters for count in one.authors})[:MOST_COLUMNS]:
        rows = [[one.number, *(one.authors.get(n, 0) for n in authors)] for one in clusters]
        columns = ["Cluster", *(f"{count} author{'s' * (count > 1)}" for count in authors)]
        blocks.append(Table("Times by the number of authors involved", columns, rows))
    for kind, caption in (("cluster", "How often"), ("authors", "Authors in an occurrence")):
        if tests := [one for one in result.comparisons if one.kind == kind]:
            tests.sort(key=lambda one: one.cluster or 0)
            blocks.append(statistics(f"{caption}, by group", tests, result))
    if len(result.tallies) > 1:
        blocks.append(Part(f"Clusters by {noun}", [_tallies(result, noun)], folded=True))
    yield Part("Clusters of patterns", blocks)


def _name(cluster: Cluster) -> str:
    typical = brief(cluster.typical)
    return typical if cluster.name == " → ".join(cluster.typical) else f"{cluster.name}: {typical}"


def _largest(counts: list[dict[str, int]]) -> list[str]:
    """The stages with the most occurrences, in their own order."""
    totals = {stage: sum(one[stage] for one in counts) for stage in counts[0]}
    kept = sorted(totals, key=totals.__getitem__)[-MOST_COLUMNS:]
    return [stage for stage in totals if stage in kept]


def _caption(noun: str, shown: list[str]) -> str:
    return f"Times in each {noun}" + f" (at most {MOST_COLUMNS})" * (len(shown) == MOST_COLUMNS)


def _tallies(result: Patterns, noun: str) -> Table:
    shown = result.tallies[:MOST_TALLIES]
    keys = [key for key in ("session", "stage") if any(getattr(one, key) for one in shown)]
    clusters = result.clusters[:MOST_COLUMNS]
    rows = [
        [one.user, *(getattr(one, key) for key in keys), one.steps, *one.counts[: len(clusters)]]
        for one in shown
    ]
    caption = "Times of each cluster"
    if len(result.tallies) > len(shown):
        caption += f", in {len(shown)} of {len(result.tallies):,} rows (--table tallies has all)"
    columns = [*map(str.capitalize, [noun, *keys, "steps"]), *(str(c.number) for c in clusters)]
    return Table(caption, columns, rows)


def _figure(result: Patterns) -> Figure:
    """The top of the tree. A leaf stands for a branch, under its commonest pattern."""
    merges, patterns = result.dendrogram.merges, [one for one in result.patterns if one.cluster]
    count = len(merges) + 1
    hidden = max(0, count - max(BRANCHES, len(result.clusters)))
    branches = {leaf: [leaf] for leaf in range(count)}
    for node, (first, second, *_) in enumerate(merges[:hidden], count):
        branches[node] = branches.pop(int(first)) + branches.pop(int(second))
    nodes = [*branches, *range(count + hidden, 2 * count - 1)]
    top = [
        (nodes.index(int(a)), nodes.index(int(b)), height) for a, b, height, _ in merges[hidden:]
    ]
    labels, colours = [], []
    for leaves in branches.values():
        pattern = max((patterns[leaf] for leaf in leaves), key=lambda one: one.occurrences)
        labels.append(f"{pattern.cluster}: {brief(pattern.actions)}")
        colours.append((pattern.cluster or 1) - 1)
    svg = dendrogram(top, labels, colours, f"Merge height ({result.limits.linkage} linkage)")
    caption = f"How the {count} patterns join up. Each label begins with its cluster’s number."
    return Figure(svg, caption + " A line stands for a branch of alike patterns." * bool(hidden))
