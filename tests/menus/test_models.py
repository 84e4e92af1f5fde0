import math
import random
from copy import deepcopy
from itertools import pairwise

import msgspec
import pytest

from readfit.menus.life import WEEK, Life
from readfit.menus.models import MODELS, AccessRank, Gravity, Sanction
from readfit.menus.models.blend import BUDGET
from readfit.menus.models.model import DAY, HOUR, Moment
from readfit.menus.site import MenuEvent, Site
from readfit.menus.slots import ranked, refill
from readfit.menus.visitor import MAX_ITEMS, Visitor

every_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


def visitor_after(model, clicks):
    visitor = Visitor(deepcopy(model))
    for time, item in clicks:
        visitor.choose(item, time)
    return visitor


def random_clicks(count, items, seed=0):
    rng, time = random.Random(seed), 0.0
    return [
        (time := time + rng.choice([0, 5, 600, 9000, 400_000]), f"i{rng.randrange(items)}")
        for _ in range(count)
    ]


@pytest.mark.parametrize(
    ("no_fall", "flights"),
    [
        (False, [(32, 16), (110, 10), (47.5, -5), (10, -10), (37.5, 5)]),
        (True, [(32, 16), (110, 10), (47.5, 10), (85, 5), (37.5, 5)]),
    ],
)
def test_gravity_gives_the_worked_heights_and_speeds(no_fall, flights):
    for time, (height, speed) in zip([4, 10, 35, 40, 105], flights, strict=True):
        model = Gravity(g=1, kick=10, no_fall=no_fall, tick=1)
        for click in (click for click in (0, 4, 35, 100) if click <= time):
            model.choose("a", Moment(click))
        assert model.flight("a", Moment(time)) == (height, speed)
        assert model.scores(Moment(time)) == {"a": height}


def test_three_minutes_on_an_item_double_the_speed_of_its_click():
    model = Gravity(kick=10, tick=1)
    model.choose("a", Moment(0), seconds=180)
    assert model.flight("a", Moment(0)) == (0, 20)


def test_sanction_gives_the_worked_predictions():
    assert Sanction(0.5, 3, 10).corrected(5, 2, since=20) == 2.375
    model = Sanction(0.5, 2, 10, places={"a": 1, "b": 2, "c": 3})
    model.choose("c", Moment(0))
    assert model.places == pytest.approx({"a": 5 / 3, "b": 8 / 3, "c": 3 / 2})
    model.choose("c", Moment(20))
    assert model.places == pytest.approx({"a": 13 / 7, "b": 20 / 7, "c": 91 / 80})


@pytest.mark.parametrize("seed", range(3))
def test_the_baselines_equal_their_formulas_over_the_whole_history(seed):
    clicks = random_clicks(60, items=12, seed=seed)
    now, order = clicks[-1][0] + 100, [item for _, item in clicks]
    frecency, zoxide, accessrank = (
        visitor_after(model, clicks).scores(now)
        for model in (MODELS["frecency"], MODELS["zoxide"], AccessRank(2, 0.1))
    )
    onward = [after for before, after in pairwise(order) if before == order[-1]]
    for item in set(order):
        ages = [now - time for time, chosen in clicks if chosen == item]
        recency = sum(2 ** (-age / 30 / DAY) for age in ages[-10:]) / len(ages[-10:])
        assert frecency[item] == pytest.approx(len(ages) * recency)
        weight = 4 if ages[-1] < HOUR else 2 if ages[-1] < DAY else 0.5 if ages[-1] < WEEK else 0.25
        assert zoxide[item] == len(ages) * weight
        crf = sum(2 ** (-0.1 * ago) for ago, chosen in enumerate(order[::-1]) if chosen == item)
        plain = ((onward.count(item) + 1) / (len(onward) + 1)) ** 2 * crf**0.5
        assert accessrank[item] == pytest.approx(plain, rel=0.06 if len(ages) >= 10 else 1e-9)


def test_the_default_learns_where_a_route_leads_from_the_last_two_steps():
    route = ["home", "mail", "home", "news", "home", "shop"] * 10
    for stop, expected in ((-1, "shop"), (-3, "news"), (-5, "mail")):
        visitor = visitor_after(MODELS["default"], enumerate(route[:stop]))
        assert ranked(visitor.lives, visitor.scores(60, here="home"))[0] == expected


@every_model
def test_odd_clocks_give_finite_scores_and_the_same_order_after_storing(model):
    times = [1e9, 1e9, 1e9 - 5, 0, 7, 4e9, 4e9, 1e9]
    visitor = visitor_after(model, zip(times, "abcabdea", strict=True))
    restored = msgspec.msgpack.decode(msgspec.msgpack.encode(visitor), type=Visitor)
    for now in (-1e9, 1e9, 9e10):
        scores = visitor.scores(now)
        assert scores
        assert all(0 <= score < math.inf for score in scores.values())
        assert ranked("abcde", scores) == ranked("abcde", restored.scores(now))


def test_time_runs_on_after_a_clock_that_was_years_ahead_is_put_right():
    visitor = visitor_after(MODELS["default"], [(4e9, "a"), (1e9, "b")])
    assert visitor.trail_at(1e9 + 60) == ("a", "b")
    assert visitor.trail_at(1e9 + HOUR) == ("", "")


@every_model
def test_state_stops_growing_however_many_items_are_clicked(model):
    clicks = random_clicks(1200, items=10_000)
    early, late = visitor_after(model, clicks[:400]), visitor_after(model, clicks)
    assert len(late.lives) == MAX_ITEMS
    assert set(late.scores(clicks[-1][0])) <= set(late.lives)
    assert len(msgspec.msgpack.encode(late)) < 1.1 * len(msgspec.msgpack.encode(early))


def test_the_default_keeps_within_its_budget_of_counts():
    visitor = visitor_after(MODELS["default"], random_clicks(3000, items=MAX_ITEMS + 20))
    tallies = visitor.model.tallies
    assert 0.9 * BUDGET < sum(map(len, tallies.rows.values())) == tallies.size <= BUDGET


@every_model
def test_a_dropped_item_leaves_no_trace(model):
    visitor = visitor_after(model, enumerate(["a", "secret", "b", "secret", "c", "secret"]))
    visitor.drop("secret")
    assert b"secret" not in msgspec.msgpack.encode(visitor)


@pytest.mark.parametrize("per_week", [1, 7, 700])
def test_interest_rises_levels_off_and_fades_at_any_scale(per_week):
    life, stages = Life(), []
    for click in range(12 * per_week):
        life = life.at(time := click * WEEK / per_week, clicks=1)
        stages.append(life.stage)
    assert stages[0] == "rising"
    assert set(stages[8 * per_week :]) == {"steady"}
    assert life.height == pytest.approx(per_week, rel=0.1)
    assert {life.trend(time + weeks * WEEK).stage for weeks in (2, 10, 5000)} == {"fading"}


def test_a_drawn_curve_equals_the_sum_over_every_click():
    times, site = [time for time, _ in random_clicks(120, items=1)], Site()
    for time in times:
        site.apply(MenuEvent("example.org", "click", "/a", time=time))
    now = times[-1] + 2.5 * WEEK
    for weeks_ago, height in site.curve(now, "/a").heights:
        ages = [(now - time) / WEEK - weeks_ago for time in times]
        expected = sum(age * math.exp(-age) for age in ages if age > 0)
        assert height == pytest.approx(expected, abs=0.006)


def test_surviving_shortcuts_keep_their_slots():
    rng, slots = random.Random(1), []
    for _ in range(300):
        scores = {item: rng.random() for item in rng.sample("abcdefg", rng.randrange(8))}
        before, slots = slots, refill(slots, "abcdefg", scores, 3, margin=0)
        assert set(ranked(scores, scores)[:3]) <= set(slots)
        assert all(slots.index(item) == before.index(item) for item in {*slots} & {*before})


def test_a_shown_item_gives_way_only_to_one_that_beats_it_by_the_margin():
    assert refill(["a"], "ab", {"a": 48, "b": 52}, 1, margin=0.05) == ["a"]
    assert refill(["a"], "ab", {"a": 47, "b": 53}, 1, margin=0.05) == ["b"]
