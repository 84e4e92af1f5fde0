"""Sites with rules of their own."""

from flask import flash, redirect, render_template, request, url_for
from werkzeug import Response

from readfit.preferences.feedback import check_site
from readfit.preferences.overview import site_overviews
from readfit.web.context import companion
from readfit.web.dashboard.shell import menu_page, pages

_SHOWN = 200


@menu_page("/sites", "Sites", 20)
def sites() -> str:
    search = request.args.get("search", "").strip().lower()
    with companion().profile.reading() as profile:
        everything = site_overviews(profile)
    found = [one for one in everything if search in one.site]
    return render_template(
        "dashboard/sites.html",
        sites=found[:_SHOWN],
        more=len(found[_SHOWN:]),
        total=len(everything),
        search=search,
    )


@pages.post("/sites")
def change_site() -> Response:
    site, action = check_site(request.form["site"]), request.form["action"]
    with companion().profile.editing() as learner:
        if action == "forget":
            learner.switch_site(site, "site_reset")
        learner.switch_site(site, "site_off" if action == "off" else "site_on")
    outcomes = {
        "forget": f"{site} is now like any other site.",
        "off": f"Readfit is off for {site}.",
    }
    flash(outcomes.get(action, f"Readfit is on for {site}."))
    return redirect(url_for(".sites"), 303)
