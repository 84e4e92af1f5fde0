"""Each site's menu shortcuts: the ranking, the life curves, and the reader's say over them."""

from dataclasses import dataclass
from time import time

import msgspec
from flask import abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from readfit.menus.life import WEEK, Life, Stage
from readfit.menus.site import MenuEvent
from readfit.web.api.shortcuts import sites_in
from readfit.web.context import companion
from readfit.web.dashboard.shell import menu_page, pages

WIDTH, HEIGHT = 120, 28
PAST, AHEAD = 2 * WEEK, 4 * WEEK


@dataclass(frozen=True)
class Curve:
    """A life curve as SVG points: since the last click, and ahead if no other click comes."""

    stage: Stage
    past: list[str]
    ahead: list[str]


def curve(life: Life, now: float, top: float | None = None) -> Curve:
    """`top` is the height at the upper edge, so that curves can share a scale."""
    start = max(life.time, now - PAST)

    def points(first: float, last: float) -> list[str]:
        times = (first + (last - first) * step / 24 for step in range(25))
        return [
            f"{WIDTH * (then - now + PAST) / (PAST + AHEAD):.1f},"
            f"{HEIGHT * (1 - life.at(then).height / (top or _peak(life, now))):.1f}"
            for then in times
        ]

    return Curve(life.trend(now).stage, points(start, now), points(now, now + AHEAD))


def _peak(life: Life, now: float) -> float:
    heights = (life.at(now - PAST + WEEK * day / 7).height for day in range(22))
    return max(*heights, 0.5)


@menu_page("/menus", "Menus", 40)
def menus() -> str:
    sites, rows = sites_in(companion().home), []
    for name in sites.names():
        if site := sites.get(name):
            now = site.visitor.clock.read(time())
            favourites = [link.label for link in site.links(time()) if link.life][:3]
            rows.append((name, site.off, favourites, curve(site.visitor.life, now)))
    return render_template("dashboard/menus.html", rows=rows)


@pages.get("/menus/<name>")
def site_menu(name: str) -> str:
    site = sites_in(companion().home).get(name) or abort(404, "Nothing is stored for this site.")
    now, links = site.visitor.clock.read(time()), site.links(time())
    top = max((_peak(link.life, now) for link in links if link.life), default=1)
    return render_template(
        "dashboard/site_menu.html",
        name=name,
        site=site,
        whole=curve(site.visitor.life, now),
        rows=[(link, link.life and curve(link.life, now, top)) for link in links],
    )


@pages.post("/menus/<name>")
def change_site_menu(name: str) -> Response:
    try:
        event = msgspec.convert({**request.form.to_dict(), "site": name}, MenuEvent, strict=False)
    except msgspec.ValidationError as error:
        abort(400, str(error))
    sites_in(companion().home).apply(event)
    if event.kind == "reset":
        flash(f"Readfit has forgotten your shortcuts on {name}.")
        return redirect(url_for(".menus"), 303)
    flash("Saved.")
    return redirect(url_for(".site_menu", name=name), 303)
