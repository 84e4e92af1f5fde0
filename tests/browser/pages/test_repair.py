import pytest

from scripts.benchmarks.pages import score

BOTTOM = "(css) => document.querySelector(css).getBoundingClientRect().bottom"


@pytest.mark.parametrize("size", [20, 32])
def test_boxes_make_room_and_what_was_hidden_on_purpose_stays_hidden(page, size):
    page.open("layout")
    before = page.snapshot()
    page.adapt(font_size=size)
    after = page.snapshot()
    damage = {
        kind: [run["text"] for run in runs] for kind, runs in score.damage(before, after).items()
    }
    assert not any(damage.values()), damage
    found = score.compare(before, after, size)
    assert (found.reached, found.side_scroll) == (1, 0)
    assert {run["text"] for run in after["runs"]} == {run["text"] for run in before["runs"]}
    assert len(page.runs()["GET"]["boxes"]) == 1
    assert page.js(BOTTOM, "header") <= page.runs()["The first line of the page"]["boxes"][0][1]
    assert page.js("() => document.querySelector('input').clientHeight") >= size


def test_a_menu_that_opens_later_is_mended_too(page):
    page.open("layout", font_size=20)
    page.js("() => { document.querySelector('#menu').hidden = false }")
    page.until(lambda: page.runs()["Opens much later"]["shown"] == 1, page.runs)


def test_a_box_that_was_made_to_grow_still_closes_and_opens(page):
    page.open("layout", font_size=20)
    assert page.px("#card", "height") > 44
    page.js("() => { document.querySelector('#card').style.height = 0 }")
    page.becomes("#card", "height", "0px")
    page.js("() => { document.querySelector('#card').style.height = '' }")
    page.until(lambda: page.px("#card", "height") > 44, page.runs)


def test_text_backs_off_only_where_nothing_can_make_room(page):
    page.open("article")
    page.js(
        """() => document.body.insertAdjacentHTML("afterbegin", `<svg width="300" height="40">
            <text y="20">January</text><text x="70" y="20">February</text></svg>`)"""
    )
    before = page.snapshot()
    page.adapt(font_size=32)
    assert not score.damage(before, page.snapshot())["overlapping"]
    assert 14 <= page.px("text") < 32 == page.px("#first")
