"""Exporting and erasing the reader's recording, for those who use no command line."""

from datetime import date
from io import BytesIO

from flask import flash, redirect, render_template, request, send_file, url_for
from werkzeug import Response
from werkzeug.utils import secure_filename

from readfit.errors import ReadfitError
from readfit.traces.export import WRITERS
from readfit.traces.recorded import Holding, Selection
from readfit.traces.store import TraceStore
from readfit.web.child import run_in_child
from readfit.web.context import companion
from readfit.web.dashboard.shell import pages


@pages.get("/habits/export")
def recording_export() -> str:
    """A form for each study, and one for everyday browsing."""
    parts: dict[str, list[Holding]] = {}
    for holding in TraceStore(companion().home).holdings():
        parts.setdefault(holding.participant or "", []).append(holding)
    return render_template("dashboard/habits_export.html", parts=parts, formats=WRITERS)


@pages.post("/habits/export")
def download_recording() -> Response:
    form, home = request.form, companion().home
    if not form.getlist("site"):
        raise ReadfitError("Tick at least one site.")
    if form.get("format") not in WRITERS:
        raise ReadfitError("Choose a format.")
    try:
        since, until = (date.fromisoformat(form[end]) for end in ("since", "until"))
    except ValueError as error:
        raise ReadfitError("Give both dates as year-month-day, such as 2027-01-31.") from error
    selection = Selection(
        sites=tuple(form.getlist("site")), since=since, until=until, participant=form["participant"]
    )
    user, content = run_in_child("readfit.traces.export:export", home, selection, form["format"])
    name = f"readfit-{secure_filename(user)}.{form['format']}"
    return send_file(BytesIO(content), as_attachment=True, download_name=name)


@pages.post("/habits/erase")
def erase_recording() -> Response:
    TraceStore(companion().home).erase()
    flash("Your recording is erased. The switch for recording is in Readfit's panel.")
    return redirect(url_for(".habits"), 303)
