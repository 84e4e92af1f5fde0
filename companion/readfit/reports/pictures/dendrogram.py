"""A hierarchy of clusters, with its leaves down the left so that their names read level."""

from collections.abc import Iterable, Sequence

from readfit.reports.pictures.svg import (
    element,
    picture,
    shortened,
    text,
    text_width,
    tick_text,
    ticks,
)

ROW, SPAN, COLOURS = 22, 420, 8


def dendrogram(
    linkage: Iterable[Sequence[float]],
    labels: Sequence[str],
    groups: Sequence[int] | None = None,
    axis: str = "Distance",
) -> str:
    """`linkage` has SciPy's rows: two children, then a height. `groups` colours the leaves."""
    merges = [(int(row[0]), int(row[1]), float(row[2])) for row in linkage]
    leaves = len(labels)
    order, waiting = [], [leaves + len(merges) - 1]
    while waiting:
        node = waiting.pop()
        if node < leaves:
            order.append(node)
        else:
            waiting += merges[node - leaves][1::-1]

    shown = [shortened(label, 52) for label in labels]
    left = max(map(text_width, shown)) + 20
    tallest = max((height for *_, height in merges), default=0)
    scale, bottom = SPAN / (tallest or 1), 8 + ROW * leaves
    colour = dict.fromkeys(range(leaves), "plain")
    if groups is not None:
        colour = {leaf: f"c{group % COLOURS}" for leaf, group in enumerate(groups)}
    place = {leaf: (left, 8 + ROW * (rank + 0.5)) for rank, leaf in enumerate(order)}

    parts = [text(axis, left + SPAN / 2, bottom + 38)]
    for value in ticks(0, tallest):
        parts.append(element("path", d=f"M{left + value * scale:.1f} 4V{bottom}", class_="grid"))
        parts.append(text(tick_text(value), left + value * scale, bottom + 14, kind="quiet"))
    for node, (first, second, height) in enumerate(merges, leaves):
        x, y = left + height * scale, (place[first][1] + place[second][1]) / 2
        place[node] = x, y
        colour[node] = colour[first] if colour[first] == colour[second] else "plain"
        for child in (first, second):
            path = f"M{place[child][0]:.1f} {place[child][1]:.1f}H{x:.1f}V{y:.1f}"
            parts.append(element("path", d=path, class_=f"stroke {colour[child]}"))
    for leaf in order:
        y = place[leaf][1]
        name = text(shown[leaf], left - 10, y, "end")
        parts.append(element("g", element("title", labels[leaf]), name))
        parts.append(element("circle", cx=left, cy=y, r=3.5, class_=f"fill {colour[leaf]}"))
    return picture(left + SPAN + 30, bottom + 52, f"Dendrogram with {leaves} leaves", parts)
