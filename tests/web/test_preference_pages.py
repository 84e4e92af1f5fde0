from io import BytesIO

import pytest
from lxml import html

from readfit.preferences.comfort import Comfort
from tests.preferences.clients import PAPER_FRAGMENT, Client


@pytest.fixture
def client(home):
    reader = Client(home)
    reader.teach()
    return reader


@pytest.fixture
def page(dashboard):
    """The text of a page, or of the one that its form leads to."""

    def visit(path, **form):
        address = dashboard.root + path
        answer = dashboard.open(
            address,
            method="POST" if form else "GET",
            data=form,
            headers={"Referer": f"http://localhost{dashboard.root}/preferences"},
            follow_redirects=True,
        )
        assert answer.status_code == 200
        return " ".join(html.fromstring(answer.text).text_content().split())

    return visit


def change(page, action, name="font_size", **fields):
    return page("/preferences", device="1", characteristic=name, action=action, **fields)


def test_the_first_page_says_what_was_learned_and_why(client, page):
    assert "Text sizeAutomatic At least 18 pixels. You said yes to this." in page("/preferences")


def test_a_pinned_preference_ignores_what_happens_on_sites_until_unpinned(client, page):
    change(page, "pin")
    for site in "abc":
        client.send("undo", f"{site}.example", 12, 18)
    client.send("request", "d.example", 18, 30)
    assert (client.rule(), client.site_rule("d.example")["min"]) == (
        {"mode": "auto", "min": 18},
        30,
    )
    change(page, "unpin")
    client.send("request", "e.example", 18, 30)
    assert client.rule()["min"] == 30


def test_preferences_are_edited_added_and_forgotten(client, page):
    change(page, "save", min="22", max="")
    change(page, "save", "colors", ink="#ffffff", paper="#000000")
    assert client.store.policy().comforts() == {
        "font_size": Comfort(22),
        "colors": Comfort(use="#ffffff on #000000"),
    }
    change(page, "forget")
    assert (client.rule(), client.store.policy().sites) == (None, {})


def test_a_bad_edit_is_explained_and_changes_nothing(client, page):
    assert "is above the most" in change(page, "save", min="30", max="20")
    assert "font name" in change(page, "save", "font_face", use='x"}')
    assert client.store.policy().comforts() == {"font_size": Comfort(18)}


def test_a_preference_can_be_set_before_any_browser_has_connected(page):
    form = {"device": "any", "characteristic": "italics", "action": "save", "use": "upright"}
    assert "Upright, never slanted. You chose" in page("/preferences", **form)


def test_the_sample_follows_a_draft_and_takes_only_checked_values(dashboard):
    sample = f"{dashboard.root}/sample.css?font_size=18"
    assert "font_size: 26px" in dashboard.get(f"{sample}&characteristic=font_size&min=26").text
    assert dashboard.get(f"{sample}&font_face=a;b").status_code == 400


def test_a_site_can_be_switched_off_and_forgotten(client, page):
    assert "first.example" in page("/sites")
    page("/sites", site="first.example", action="off")
    assert client.store.policy().sites["first.example"].off
    page("/sites", site="first.example", action="forget")
    assert client.store.policy().sites == {}


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("bbassssb", {"font_size": Comfort(26), "colors": Comfort(use="#d8d8d8 on #1e1e1e")}),
        ("absssss", {"font_size": Comfort(max=13)}),
        ("ssssss", {}),
    ],
)
def test_the_set_up_saves_what_was_found_easier(page, home, answers, expected):
    assert "Which is easier" in page(f"/setup?answers={answers[:-1]}")
    assert "Start again" in page(f"/setup?answers={answers}")
    page("/setup", answers=answers)
    assert Client(home).store.policy().comforts() == expected


def test_a_starter_can_be_taken_from_the_page(client, page):
    assert "Low vision" in page("/setup")
    assert "Atkinson Hyperlegible" in page("/setup", starter="low-vision")


def test_a_profile_is_imported_and_downloaded(dashboard, page):
    assert "Tablet" not in page("/data")
    assert "Merged" in page("/data/import", profile=(BytesIO(PAPER_FRAGMENT), "mine.xml"))
    answer = dashboard.get(f"{dashboard.root}/data/export?format=pnp")
    assert "readfit-pnp.xml" in answer.headers["Content-Disposition"]
    assert b"<font-size>13.5<" in answer.data


def test_erasing_needs_the_tick_and_tells_browsers_to_wipe_their_storage(
    client, page, access, home
):
    mark = access.mark("erasure")
    assert "Nothing was erased" in page("/data/erase", other="1")
    assert client.rule()
    page("/data/erase", sure="on")
    assert (client.rule(), list(home.glob("profile*.xml"))) == (None, [])
    assert access.mark("erasure") != mark


def test_the_dashboards_controls_turn_dark_with_the_readers_colours(client, dashboard):
    client.teach(None, "#eeeeee on #111111", "colors")
    assert "color-scheme: dark;" in dashboard.get(f"{dashboard.root}/reader.css").text


def test_rejected_fonts_are_named_before_the_rest_of_their_family(client, page):
    client.send("request", "a.example", "times", "arial", "font_face")
    client.send("request", "b.example", "georgia", "arial", "font_face")
    assert "in place of Times, Georgia and other serif fonts." in page("/preferences")
