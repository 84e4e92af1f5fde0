"""Paired browsers and scripts."""

from datetime import datetime

from flask import flash, redirect, render_template, request, url_for
from werkzeug import Response

from readfit.links import pairing_link
from readfit.web.context import companion
from readfit.web.dashboard.shell import menu_page, pages


@menu_page("/browsers", "Browsers", 70)
def browsers(link: str | None = None) -> str:
    callers = [(one, datetime.fromtimestamp(one.created)) for one in companion().access.callers()]
    return render_template("dashboard/browsers.html", callers=callers, link=link)


@pages.post("/browsers")
def invite_browser() -> str:
    return browsers(pairing_link(companion().access, companion().port))


@pages.post("/browsers/revoke")
def revoke_browser() -> Response:
    companion().access.revoke(request.form["client"])
    flash("It can no longer read or change anything here.")
    return redirect(url_for(".browsers"), 303)
