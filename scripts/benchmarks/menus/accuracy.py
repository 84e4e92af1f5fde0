"""hit@3 of the default against the baselines, with AccessRank tuned on other users."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np

from readfit import read_log, replay_menus
from readfit.menus.crowd import DEFAULT_AUDIENCE
from readfit.menus.models import MODELS, AccessRank, AnyModel
from readfit.menus.replay import Accuracy, Click, clicks_of, play, scored_users
from readfit.menus.slots import DEFAULT_MARGIN

RIVALS = [AccessRank(*pair) for pair in product((0.8, 1.0, 1.3, 1.7), (0.05, 0.1, 0.2, 0.3))]
STEADY_RIVALS = [AccessRank(*pair) for pair in ((0.8, 0.05), (0.8, 0.1), (1, 0.1), (1.3, 0.2))]
MARGINS = {"webtrack": (0.08, 0.12, 0.16, 0.2, 0.25), "moodle": (0.2, 0.3, 0.4, 0.5, 0.6, 0.75)}
CHURN = 0.2
UNSEEN = {
    "moodle_edify_m1_f19.csv.gz": "A course's export",
    "synthetic_shop.csv.gz": "A synthetic shop",
    "synthetic_course_events.csv.gz": "A synthetic course",
}
ByUser = dict[str, Accuracy]


def mean(results: ByUser, users: Sequence[str]) -> Accuracy:
    return Accuracy.mean(results[user] for user in users)


def at_churn(curve: list[ByUser], users: Sequence[str]) -> dict[str, float]:
    """Each user's hit@3 at the margin, between those tried, where `users` average 20% churn."""
    curve = curve[::-1]
    churns = [mean(results, users).churn for results in curve]
    if not churns[0] <= CHURN <= churns[-1]:
        raise SystemExit(f"The margins tried give a churn of {churns}, which misses {CHURN}.")
    return {
        user: float(np.interp(CHURN, churns, [results[user].hit3 for results in curve]))
        for user in curve[0]
    }


def compare(name: str, clicks: list[Click]) -> dict[str, str]:
    users = sorted(scored_users(clicks))
    # Of many people, a third tune. Of a few, each is reported with the others for tuning.
    people = sorted({user.split(".")[0] for user in users})
    tuning = [user for user in users if user.split(".")[0] in people[::3]]
    folds = [(tuning, [user for user in users if user not in tuning])]
    if len(users) < 10:
        folds = [([other for other in users if other != user], [user]) for user in users]
    reported = [user for _, part in folds for user in part]

    def run(model: AnyModel, margin: float = 0.0, audience: int | None = None) -> ByUser:
        return play(clicks, model, margin, audience)[0]

    def cell(results: ByUser) -> str:
        found = mean(results, reported)
        return f"{100 * found.hit3:.1f} ({found.churn:.0%})"

    cells = {label: cell(run(model)) for label, model in MODELS.items()}
    cells["default, with its margin"] = cell(run(MODELS["default"], DEFAULT_MARGIN))
    rivals = [run(rival) for rival in RIVALS]
    tuned: ByUser = {}
    for others, part in folds:
        best = max(rivals, key=lambda results: mean(results, others).hit3)
        tuned |= {user: best[user] for user in part}
    cells["accessrank, tuned"] = cell(tuned)

    own, *curves = (
        [run(model, margin) for margin in MARGINS[name]]
        for model in (MODELS["default"], *STEADY_RIVALS)
    )
    held: list[float] = []
    for others, part in folds:
        curve = max(
            curves, key=lambda curve: fmean(map(at_churn(curve, others).__getitem__, others))
        )
        held += map(at_churn(curve, reported).__getitem__, part)
    ours = fmean(map(at_churn(own, reported).__getitem__, reported))
    cells["default, held to 20% churn"] = f"{100 * ours:.1f} (20%)"
    cells["accessrank, tuned and held to 20% churn"] = f"{100 * fmean(held):.1f} (20%)"
    for audience in (1, DEFAULT_AUDIENCE):
        cells[f"default_shared, audience {audience}"] = cell(run(MODELS["default"], 0, audience))
    return cells


def report(data: Path) -> None:
    webtrack, moodle = (clicks_of(read_log(data / f"menus/{name}.csv.gz")) for name in MARGINS)
    by_course = [click._replace(menu=click.item.split("/")[0]) for click in moodle]
    columns = compare("webtrack", webtrack), compare("moodle", by_course)
    print("| hit@3, % (churn) | webtrack | moodle |\n|---|--:|--:|")
    for label in columns[0]:
        print(f"| {label} | {columns[0][label]} | {columns[1][label]} |")
    names = ("default", "accessrank", "frecency", "recent")
    print(f"\n| hit@3, % | {' | '.join(names)} |\n|---|--:|--:|--:|--:|")
    for file, title in UNSEEN.items():
        models = replay_menus(read_log(data / "logs" / file), names).models
        print(f"| {title} | {' | '.join(f'{100 * row.hit3:.1f}' for row in models.values())} |")
