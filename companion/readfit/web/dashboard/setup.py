"""A head start: the one-minute set-up, and the starter profiles."""

from flask import flash, redirect, render_template, request, url_for
from werkzeug import Response

from readfit.errors import ReadfitError
from readfit.preferences import wording
from readfit.preferences.importing import STARTERS, adopt, starter
from readfit.preferences.questionnaire import TOPIC_COUNT, Question, follow
from readfit.web.context import companion
from readfit.web.dashboard.sample import look_of
from readfit.web.dashboard.shell import menu_page, pages


@menu_page("/setup", "Set-up", 30)
def setup() -> str:
    if "answers" not in request.args:
        starters = [(name, title, starter(name)) for name, title in STARTERS.items()]
        return render_template("dashboard/setup.html", starters=starters, wording=wording)
    answers = request.args["answers"]
    step = follow(answers)
    if isinstance(step, Question):
        return render_template(
            "dashboard/setup_question.html", question=step, answers=answers, topics=TOPIC_COUNT
        )
    return render_template(
        "dashboard/setup_result.html",
        comforts=step,
        look=look_of(step),
        answers=answers,
        wording=wording,
    )


@pages.post("/setup")
def finish_setup() -> Response:
    # A starter is a guess about people in general, so it yields to what this reader has shown.
    guess = "starter" in request.form
    comforts = starter(request.form["starter"]) if guess else follow(request.form["answers"])
    if isinstance(comforts, Question):
        raise ReadfitError("The set-up is not finished yet.")
    changed = adopt(companion().profile, comforts, "set-up", overrule=not guess)
    flash("Done. Readfit goes on learning from here." if changed else "Nothing needed changing.")
    return redirect(url_for(".preferences"), 303)
