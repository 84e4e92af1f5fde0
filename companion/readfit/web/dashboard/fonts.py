"""The fonts on offer, and adding one from a file."""

from flask import abort, flash, redirect, render_template, request, send_file, url_for
from werkzeug import Response

from readfit.fonts import MAX_FONT_BYTES, add_font, added_fonts, bundled_fonts, remove_font
from readfit.web.context import companion
from readfit.web.dashboard.shell import menu_page, pages


@menu_page("/fonts", "Fonts", 60)
def fonts() -> str:
    return render_template(
        "dashboard/fonts.html",
        bundled=sorted({font.family for font in bundled_fonts()}),
        added=sorted({font.family for font in added_fonts(companion().home)}),
    )


@pages.get("/fonts/<name>")
def font_file(name: str) -> Response:
    paths = {font.path.name: font.path for font in bundled_fonts() + added_fonts(companion().home)}
    return send_file(paths.get(name) or abort(404), mimetype="font/sfnt")


@pages.post("/fonts")
def upload_fonts() -> Response:
    contents = (file.read(MAX_FONT_BYTES + 1) for file in request.files.getlist("font"))
    for family in sorted({add_font(companion().home, content).family for content in contents}):
        flash(f"Added {family.title()}. Choose it under Font in Readfit's panel.")
    return redirect(url_for(".fonts"), 303)


@pages.post("/fonts/remove")
def delete_font() -> Response:
    remove_font(companion().home, request.form["family"])
    flash("The font is removed.")
    return redirect(url_for(".fonts"), 303)
