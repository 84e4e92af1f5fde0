"""Each site's menu shortcuts: the ranking, the life curves, and the reader's say over them."""

from time import time

import msgspec
from flask import abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from readfit.menus.site import MenuEvent
from readfit.web.api.shortcuts import sites_in
from readfit.web.context import companion
from readfit.web.dashboard.shell import menu_page, pages


@menu_page("/menus", "Menus", 40)
def menus() -> str:
    sites, rows = sites_in(companion().home), []
    for name in sites.names():
        if site := sites.get(name):
            favourites = [link.label for link in site.links(time()) if link.curve][:3]
            rows.append((name, site.off, favourites, site.curve(time())))
    return render_template("dashboard/menus.html", rows=rows)


@pages.get("/menus/<name>")
def site_menu(name: str) -> str:
    site = sites_in(companion().home).get(name) or abort(404, "Nothing is stored for this site.")
    links, whole = site.links(time()), site.curve(time())
    return render_template(
        "dashboard/site_menu.html", name=name, site=site, links=links, whole=whole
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
