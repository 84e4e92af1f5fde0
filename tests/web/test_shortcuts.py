import itertools
import time

import pytest

ITEMS = ["/news", "/mail", "/grades", "/help", "/library"]


@pytest.fixture
def tell(api):
    seq = itertools.count(1)

    def send(kind, item="", **more):
        event = {"seq": next(seq), "time": time.time(), "site": "uni.example", "kind": kind}
        body = {"events": [{**event, "item": item, "label": item[1:].title(), **more}]}
        return api.post("/api/v1/shortcuts/events", json=body).json["sites"].get("uni.example")

    return send


def ranking(api, items=ITEMS, here=""):
    page = {"site": "uni.example", "items": items, "here": here}
    return api.post("/api/v1/shortcuts/ranking", json=page).json


def test_only_used_links_that_the_page_still_has_are_offered(api, tell):
    assert ranking(api) is None
    for item in ("/gone", "/gone", "/mail", "/mail", "/help"):
        tell("click", item)
    assert ranking(api)["slots"] == ["/mail", "/help"]


def test_a_newcomer_takes_the_slot_of_the_page_being_shown(api, tell):
    for item in ("/library", "/mail", "/mail", "/help", "/help", "/news", "/news"):
        tell("click", item)
    before = ranking(api)["slots"]
    assert ranking(api, here=before[1])["slots"] == [before[0], "/library", before[2]]


def test_pins_are_always_offered_and_removed_links_never(api, tell):
    tell("pin", "/library")
    tell("remove", "/mail")
    for item in ("/mail", "/help", "/news", "/grades", "/mail"):
        tell("click", item)
    shortcuts = ranking(api, here="/library")
    assert (shortcuts["slots"][0], len(shortcuts["slots"])) == ("/library", 4)
    assert "/mail" not in shortcuts["slots"] + shortcuts["order"]


def test_an_event_sent_again_counts_once(tell):
    tell("click", "/mail")
    for _ in range(3):
        tell("click", "/help", seq=2)
    assert tell("click", "/mail", seq=3)["order"] == ["/mail", "/help"]


def test_a_query_string_is_never_stored_and_blocks_nothing(tell, home):
    tell("click", "/mail?token=hunter2")
    assert tell("click", "/help")["order"] == ["/help"]
    assert not any(b"hunter2" in file.read_bytes() for file in home.glob("shortcuts.db*"))


def test_a_site_that_is_off_learns_nothing(tell):
    tell("off")
    assert tell("click", "/mail")["order"] == []


def test_the_dashboard_shows_the_ranking_as_text_with_life_curves(dashboard, tell):
    assert "Nothing is learned yet" in dashboard.get(f"{dashboard.root}/menus").text
    tell("click", "/old", time=time.time() - 5e6)
    tell("click", "/mail", label="<b>Mail")
    assert "&lt;b&gt;Mail, Old" in dashboard.get(f"{dashboard.root}/menus").text
    page = dashboard.get(f"{dashboard.root}/menus/uni.example").text
    mail, old = page.split('<th scope="row">')[1:]
    assert mail.startswith("&lt;b&gt;Mail")
    assert ("Rising" in mail, "Fading" in old, "<polyline" in old) == (True, True, True)


def test_what_the_dashboard_changes_or_forgets_reaches_the_browser(api, dashboard, tell, home):
    tell("click", "/private")
    page = f"{dashboard.root}/menus/uni.example"
    dashboard.post(page, data={"kind": "reorder", "value": "true"})
    assert ranking(api)["reorder"]
    dashboard.post(page, data={"kind": "reset"})
    answer = api.post("/api/v1/shortcuts/events", json={"events": [], "held": ["uni.example"]})
    assert answer.json["sites"] == {"uni.example": None}
    assert not any(b"private" in file.read_bytes() for file in home.glob("shortcuts.db*"))
