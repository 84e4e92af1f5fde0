"""What all dashboard pages share: the login check, the menu, and the reader's own look."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import (
    Blueprint,
    Response,
    abort,
    flash,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from readfit.errors import ReadfitError
from readfit.fonts import added_fonts, bundled_fonts
from readfit.preferences.classes import polarity
from readfit.traces.upload import UPLOAD_LIMIT
from readfit.web.context import companion

View = TypeVar("View", bound=Callable[..., Any])

pages = Blueprint("dashboard", __name__)
_menu: list[tuple[int, str, str]] = []


def menu_page(path: str, title: str, place: int) -> Callable[[View], View]:
    """Serve a page that the menu lists. The lowest `place` comes first, and opens on login."""

    def declare(view: View) -> View:
        _menu.append((place, title, f"dashboard.{view.__name__}"))
        pages.get(path)(view)
        return view

    return declare


@pages.before_request
def require_login() -> None:
    if not session.get("reader"):
        abort(401, "This page needs a login.")
    request.max_content_length = UPLOAD_LIMIT


@pages.context_processor
def menu() -> dict[str, object]:
    return {"menu": [(title, name) for _, title, name in sorted(_menu)]}


@pages.errorhandler(ReadfitError)
def show_cause(error: ReadfitError) -> ResponseReturnValue:
    """A form that fails leads back to its page, with the cause on top."""
    if request.method == "POST" and (request.referrer or "").startswith(request.host_url):
        flash(str(error)[:1500], "error")  # it travels in a cookie
        return redirect(request.referrer, 303)
    return render_template("refused.html", cause=str(error), status=400), 400


@pages.get("/")
def first_page() -> ResponseReturnValue:
    return redirect(url_for(min(_menu)[2]))


@pages.get("/reader.css")
def reader_style() -> Response:
    rules = {rule.characteristic: rule for rule in companion().profile.policy(None).rules}
    fonts = bundled_fonts() + added_fonts(companion().home)
    css = render_template("reader.css", rules=rules, fonts=fonts, polarity=polarity)
    return Response(css, mimetype="text/css")
