"""The welcome page, the toolbar popup and the proposal, as people who depend on them meet them."""

import json
import os
import shutil
import subprocess

from tests.browser.drivers import DRIVERS, ROOT, wait_for
from tests.browser.reader import choose, expect_size, open_panel, proposal, surfaces
from tests.browser.rig import build_extension, welcomed
from tests.live import free_port

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => {
    await new Promise((onload) => document.head.append(
        Object.assign(document.createElement("script"), {src: "/axe.js", onload})));
    for (const group of document.querySelectorAll("details")) group.open = true;
    const {violations, passes} = await axe.run();
    return [violations.map(({id, nodes}) => `${id}: ${nodes[0].html}`), passes.length > 10];
}"""
# Only the background of Firefox, and only another page in Chromium, can see the popup.
IN_POPUP = """(selector) => {
    const button = chrome.extension.getViews({type: "popup"})[0]?.document.querySelector(selector);
    if (!button?.checkVisibility()) return null;
    const {scrollWidth, clientWidth} = button.ownerDocument.documentElement;
    return [button.textContent, scrollWidth <= clientWidth && clientWidth > 700];
}"""


def test_axe_finds_nothing_on_the_welcome_page_or_in_the_panel(browser_name, article, tmp_path):
    driver = DRIVERS[browser_name]
    folder = build_extension(driver.flavour, tmp_path / "extension", tmp_path, free_port())
    shutil.copyfile(AXE, folder / "axe.js")
    browser = welcomed(driver(folder, tmp_path / "profile"))
    try:
        assert browser.js(VIOLATIONS) == [[], True]
        browser.set_policy([{"characteristic": "font_size", "min": 24, "mode": "propose"}])
        browser.new_tab()
        browser.open(article("one"))
        proposal(browser)
        open_panel(browser)
        browser.wait("() => document.querySelector('#proposal').checkVisibility()")
        assert browser.js(VIOLATIONS) == [[], True]
    finally:
        browser.quit()


def test_the_toolbar_popup_is_about_the_page_in_front_and_fits_at_a_large_size(newcomer, article):
    welcome = newcomer.tab()
    newcomer.set_policy([{"characteristic": "font_size", "min": 48}])
    newcomer.new_tab()
    newcomer.open(article("one"))
    expect_size(newcomer, "#first", 48)
    newcomer.background("() => chrome.action.openPopup()")

    def popup():
        if newcomer.name == "firefox":
            return newcomer.background(IN_POPUP, "#changes strong")
        return welcome.evaluate(IN_POPUP, "#changes strong")

    wait_for(lambda: popup() == ["Text size: at least 48 pixels. ", True], "the popup")


def test_a_very_large_proposal_keeps_its_answers_in_view_and_folds_to_preview(browser, article):
    wanted = {"font_size": 64, "line_height": 2, "letter_spacing": 0.2}
    browser.set_policy(
        [{"characteristic": name, "min": low, "mode": "propose"} for name, low in wanted.items()]
    )
    browser.open(article("one"))
    proposal(browser)
    height = browser.js("() => innerHeight")
    assert all(0 < one["centre"][1] < height for one in surfaces(browser, "button"))
    choose(browser, "Preview")
    expect_size(browser, "#first", 64)
    assert surfaces(browser, ".folded")


def test_mozillas_linter_finds_no_error(tmp_path):
    folder = build_extension("firefox", tmp_path / "extension", tmp_path, free_port())
    quiet = {**os.environ, "NO_UPDATE_NOTIFIER": "1"}
    command = [ROOT / "node_modules/.bin/web-ext", "lint", "--output=json", "-s", folder]
    found = json.loads(subprocess.run(command, capture_output=True, env=quiet).stdout)
    assert found["errors"] == []
    # Each browser has its own way into closed shadow roots, and the source holds both.
    assert [one for one in found["warnings"] if "ShadowRoot" not in one["message"]] == []
