import json
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from click.testing import CliRunner

from readfit import EventLog, ReadfitError, replay_menus
from readfit.cli import readfit
from readfit.menus import replay
from readfit.menus.models import MODELS
from readfit.menus.replay import NAMES, Click


def test_most_recent_scores_as_counted_by_hand():
    # After three first clicks, the next of a cycle is second of the two items not hidden.
    log = EventLog.of({"ann": "aabbcc" * 7, "brief": "abc"}, time=range(45))
    result = replay_menus(log, ["recent"])
    recent = result.models["recent"]
    assert (result.users, result.clicks, result.users_left_out) == (1, 21, 1)
    assert (recent.hit1, recent.hit3, recent.mrr) == (0, 18 / 21, 9 / 21)
    assert recent.churn == 19 / 63


def test_a_repeat_in_a_later_session_counts_and_users_weigh_alike():
    times = [*range(0, 20 * 1800, 1800), *range(100)]
    log = EventLog.of({"ann": "a" * 20, "bo": map(str, range(100))}, time=times)
    assert replay_menus(log, ["default"]).models["default"].hit1 == (19 / 20 + 0) / 2


@pytest.mark.parametrize("name", NAMES)
def test_no_score_depends_on_the_click_being_predicted_or_a_later_one(name, monkeypatch):
    def scores_given(seed):
        past, future, seen = random.Random(0), random.Random(seed), []
        clicks = [
            Click(n * 700, "uvw"[n % 3], (past if n < 60 else future).choice("abcdef"))
            for n in range(90)
        ]
        monkeypatch.setattr(replay, "ranked", lambda _, scores, *rest: seen.append(scores) or [])
        replay.play(clicks, MODELS.get(name, MODELS["default"]), 0, None if name in MODELS else 1)
        return seen

    one, other = scores_given(1), scores_given(2)
    assert one[:61] == other[:61]
    assert one[61:] != other[61:]


def test_shared_counts_predict_a_route_that_others_took_within_the_same_menu():
    route = "abcdefghijklmnopqrst"
    traces, time = dict.fromkeys("uv", route), range(40)

    def hit1(log, audience):
        return (
            replay_menus(log, ["default_shared"], audience=audience).models["default_shared"].hit1
        )

    assert hit1(EventLog.of(traces, time), audience=1) > 0.45
    assert hit1(EventLog.of(traces, time), audience=2) == 0
    assert hit1(EventLog.of(traces, time, panel=["x"] * 20 + ["y"] * 20), audience=1) == 0


def test_other_processes_give_the_same_accuracy():
    log = EventLog.of({"ann": random.Random(0).choices("abcdef", k=60)})
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        apart, here = (replay_menus(log, pool=one).to_frame() for one in (pool, None))
    assert apart["model", "hit3", "churn"].equals(here["model", "hit3", "churn"])


def test_a_log_too_short_to_score_is_refused():
    with pytest.raises(ReadfitError, match="20 clicks"):
        replay_menus(EventLog.of({"ann": "abc"}))


def test_the_command_prints_shares_for_every_model(tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("user,time,item\n" + "".join(f"u,{n},{'abcde'[n % 5]}\n" for n in range(100)))
    result = CliRunner().invoke(readfit, ["menus", "replay", str(log), "--json"])
    models = json.loads(result.stdout)["models"]
    assert list(models) == list(NAMES)
    assert models["default"]["hit1"] > 0.9 > 0.1 > models["frecency"]["hit1"]
    assert {"hit1", "hit3", "mrr", "churn", "state_bytes"} < set(models["default"])
    assert "accessrank" in CliRunner().invoke(readfit, ["menus", "replay", str(log)]).stdout
