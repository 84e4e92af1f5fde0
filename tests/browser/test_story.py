"""The main job, from install to export, with the real companion."""

from lxml import etree

from tests.browser.drivers import wait_for
from tests.browser.reader import (
    expect_size,
    open_panel,
    outbox,
    proposal,
    published_mode,
    surfaces,
)
from tests.browser.rig import connect


def tell_the_story(browser, companion, sites, paragraph, look=lambda step: None):
    """`sites` are three pages with small text. `paragraph` selects some on each."""
    assert "stays on this computer" in browser.js("() => document.body.innerText")
    connect(browser)

    browser.open(sites[0])
    browser.menu(paragraph, "paragraph:larger")
    expect_size(browser, paragraph, 18)
    look("request")
    wait_for(lambda: published_mode(browser, "font_size") == "propose", "the first lesson")

    browser.open(sites[1])
    assert "at least 18 pixels" in proposal(browser)["text"]
    assert browser.style(paragraph, "fontSize") != "18px"
    look("proposal")
    browser.shortcut("accept")
    expect_size(browser, paragraph, 18)
    wait_for(lambda: published_mode(browser, "font_size") == "auto", "the second lesson")

    browser.open(sites[2])
    expect_size(browser, paragraph, 18)
    assert surfaces(browser, ".proposal") == []
    look("automatic")
    page = open_panel(browser)
    browser.wait(
        "() => /at least 18 pixels. \\w/.test(document.querySelector('#changes').innerText)"
    )
    look("panel")
    browser.close_tab(then=page)

    browser.shortcut("undo")
    wait_for(lambda: browser.style(paragraph, "fontSize") != "18px", "the undo")
    look("undone")
    wait_for(lambda: len(companion.call("/policy")["sites"]) > 1 and not outbox(browser))
    browser.open(sites[2])
    browser.settle()
    assert browser.style(paragraph, "fontSize") != "18px"
    browser.open(sites[1])
    expect_size(browser, paragraph, 18)

    return etree.fromstring(companion.run("profile", "export").encode())


def test_one_change_and_one_yes_make_later_pages_adapt_by_themselves(newcomer, companion, article):
    sites = [article("news"), article("recipes"), article("weather")]
    profile = tell_the_story(newcomer, companion, sites, "#first")

    (device,) = profile.findall("device")
    assert int(device.get("display_width")) == newcomer.js("() => screen.width")
    rewards = {entry.get("v"): int(entry.get("w")) for entry in device.findall("font_size")}
    assert rewards == {"18": 1, "12": -1}  # asked, accepted and undone; replaced once
