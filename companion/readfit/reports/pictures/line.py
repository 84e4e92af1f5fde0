"""A line through a few points, such as the elbow."""

from collections.abc import Sequence

from readfit.reports.pictures.svg import element, picture, text, tick_text, ticks

WIDTH, HEIGHT = 560, 280
LEFT, RIGHT, TOP, BOTTOM = 76, 540, 40, 230


def line_chart(
    xs: Sequence[float],
    ys: Sequence[float],
    x_label: str,
    y_label: str,
    marked: float | None = None,
) -> str:
    """`marked` is the x of a point to ring."""
    low, high = min(ys), max(ys)

    def across(x: float) -> float:
        return LEFT + 12 + (RIGHT - LEFT - 24) * (x - min(xs)) / ((max(xs) - min(xs)) or 1)

    def up(y: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (y - low) / ((high - low) or 1)

    parts = [text(y_label, 4, 12, "start"), text(x_label, (LEFT + RIGHT) / 2, HEIGHT - 12)]
    for y in ticks(low, high):
        parts.append(element("path", d=f"M{LEFT} {up(y):.1f}H{RIGHT}", class_="grid"))
        parts.append(text(tick_text(y), LEFT - 8, up(y), "end", "quiet"))
    for x in xs if len(xs) <= 20 else ticks(min(xs), max(xs)):
        parts.append(text(tick_text(x), across(x), BOTTOM + 16, kind="quiet"))
    points = " ".join(f"{across(x):.1f},{up(y):.1f}" for x, y in zip(xs, ys, strict=True))
    parts.append(element("polyline", points=points, class_="stroke c0"))
    for x, y in zip(xs, ys, strict=True):
        parts.append(element("circle", cx=across(x), cy=up(y), r=3.5, class_="fill c0"))
        if x == marked:
            parts.append(element("circle", cx=across(x), cy=up(y), r=9, class_="stroke c1"))
    return picture(WIDTH, HEIGHT, f"Line chart of {y_label} by {x_label}", parts)
