"""What is recorded, and what never is, in both real browsers with the real companion."""

from functools import partial

import pytest
from selenium.webdriver import ActionChains, Keys

from readfit.erasure import erase_everything
from readfit.traces.export import WRITERS, export
from readfit.traces.store import EVERYTHING
from tests.browser.drivers import wait_for
from tests.browser.reader import expect_size, open_panel, outbox
from tests.browser.recording import Recorder

PAGE = "recording.html?ZEBRA=query"


@pytest.fixture(scope="module")
def reader(browser_name, tmp_path_factory):
    recorder = Recorder(browser_name, tmp_path_factory.mktemp(browser_name))
    try:
        recorder.install()
        yield recorder
    finally:
        recorder.close()


def centre(browser, selector):
    return browser.js(
        """(css) => {
            const {x, y, width, height} = document.querySelector(css).getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""",
        selector,
    )


def copy(browser):
    if browser.name == "chromium":
        return browser.press("Control+c")
    keys = ActionChains(browser.driver).key_down(Keys.CONTROL).send_keys("c")
    return keys.key_up(Keys.CONTROL).perform()


def type_in_frame(browser, text):
    if browser.name == "chromium":
        return browser.page.frame_locator("iframe").locator("input").press_sequentially(text)
    browser.driver.switch_to.frame(0)
    browser.click("input")
    browser.type(text)
    return browser.driver.switch_to.default_content()


def key_files(browser):
    return browser.js(
        """() => navigator.storage.getDirectory()
            .then((root) => root.getDirectoryHandle("trace-keys"))
            .then((folder) => Array.fromAsync(folder.keys()))"""
    )


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


def test_nothing_is_recorded_or_injected_until_the_reader_agrees(reader, article):
    """This one comes first, since it needs the extension as it was installed."""
    browser = reader.browser
    reader.open(article("shop", PAGE))
    browser.click("#ZEBRA-button")
    assert not browser.content("() => 'traceControls' in Readfit")

    page = open_panel(browser)
    browser.click("#recording")
    consent = wait_for(
        lambda: [t for t, url in browser.tabs().items() if "recording.html" in url and t != page]
    )
    assert not reader.has_scripts()
    browser.close_tab(then=consent[0])
    reader.says("#never", "password")
    browser.click("#switch")
    reader.says("#state", "Recording is on")
    browser.close_tab(then=page)

    wait_for(lambda: browser.content("() => 'traceControls' in Readfit"), "the open tab")
    browser.click("#ZEBRA-button")
    assert browser.background("() => chrome.action.getBadgeText({})") == "rec"
    assert reader.events("action") == [("click button",)]
    browser.click("#switch")
    wait_for(lambda: not reader.has_scripts())


def test_steps_are_recorded_by_role_and_no_marker_reaches_the_disk(reader, article):
    reader.begin()
    browser = reader.browser
    reader.open(article("shop", PAGE))
    for selector in ("#ZEBRA-button b", "#ZEBRA-tile i", "zebra-widget", "#note"):
        browser.mouse(centre(browser, selector))
    browser.type("ZEBRA typed this")
    browser.mouse(centre(browser, "#agree"))
    for secret in ("#first", "#second", "#third", "#fourth", "#fifth"):
        browser.mouse(centre(browser, secret))
        browser.type("ZEBRA")
    type_in_frame(browser, "ZEBRA")
    browser.wait("() => document.body.dataset.framed === 'ZEBRA'")
    browser.click("#send")
    browser.js("() => getSelection().selectAllChildren(document.querySelector('#words'))")
    copy(browser)
    browser.shortcut("larger")
    expect_size(browser, "#words", 18)
    wait_for(lambda: browser.content("() => performance.now() > 3000"))  # not a restored zoom
    for factor in (1.5, 1):
        browser.zoom(factor)
        wait_for(partial(browser.content, "(zoom) => Readfit.view.zoom === zoom", factor))
    for _ in range(3):
        browser.press("ArrowDown")
    browser.wait("() => scrollY > 0")
    browser.click("#route")
    browser.wait("() => !location.search")
    browser.js("() => history.back()")
    browser.wait("() => location.search")
    browser.click("#ZEBRA-next")
    browser.wait("() => location.pathname === '/article.html'")
    browser.settle()
    browser.js("() => history.back()")
    wait_for(lambda: "recording.html" in browser.tabs()[browser.tab()])
    browser.settle()

    assert reader.events("action", "object", "panel") == [
        ("navigate", "page", "page"),
        ("click button", "main 1/button 1", "main"),
        ("click control", "main 1/control 1", "main"),
        ("click button", "main 1/button 1.1", "main"),
        ("click field", "form 1/field 1", "form"),
        ("type", "form 1/field 1", "form"),
        ("click checkbox", "form 1/checkbox 1", "form"),
        ("click button", "form 1/button 1", "form"),
        ("submit", "form 1", "form"),
        ("copy", "main 1", "main"),
        ("adapt", "font size", "readfit"),
        ("zoom in", "page", "page"),
        ("zoom out", "page", "page"),
        ("scroll down", "page", "page"),
        ("click button", "main 1/button 2", "main"),
        ("navigate", "page", "page"),
        ("back", "page", "page"),
        ("click link", "navigation 1/link 2", "navigation"),
        ("navigate", "page", "page"),
        ("back", "page", "page"),
    ]
    frame = reader.store.frame()
    pages = frame.filter(frame["action"].is_in(["navigate", "back"]))["page"].to_list()
    assert [page == pages[0] for page in pages] == [True, False, True, False, True]
    home = reader.companion.home
    exports = b"".join(export(home, EVERYTHING, format)[1] for format in WRITERS)
    kept = b"".join(map(on_disk, (reader.folder / "profile").rglob("*-extension[_+]*")))
    assert b"hour" in kept  # the outbox is among these files, and what has left it is unreadable
    assert b"click checkbox" not in kept.replace(b"\0", b"")
    assert key_files(browser) == []
    stored = b"".join(file.read_bytes() for file in home.glob("*.*"))
    for held in (exports, stored, kept):
        assert b"zebra" not in held.lower().replace(b"\0", b"")


def test_what_a_page_does_by_itself_is_not_recorded(reader, article):
    reader.begin()
    reader.open(article("busy", PAGE))
    reader.browser.js(
        """async () => {
            const note = document.querySelector("#note");
            document.querySelector("#send").click();
            note.form.requestSubmit();
            note.focus();
            document.execCommand("insertText", false, "forged");
            note.dispatchEvent(new InputEvent("beforeinput", {bubbles: true}));
            note.dispatchEvent(new ClipboardEvent("copy", {bubbles: true}));
            dispatchEvent(new WheelEvent("wheel"));
            scrollTo(0, 500);
            await new Promise((resume) => addEventListener("scroll", resume));
        }"""
    )
    assert reader.events("action") == [("navigate",)]


def test_pause_exclusion_a_guest_and_a_private_window_leave_nothing(reader, article):
    reader.begin()
    browser = reader.browser

    def visit(site):
        reader.open(article(site, PAGE))
        browser.click("#ZEBRA-button")

    def in_panel(selector, words):
        page = open_panel(browser)
        browser.click(selector)
        reader.says("#recording-state", words)
        browser.close_tab(then=page)

    visit("www.bank")
    in_panel("#exclude", "You excluded")
    visit("login.bank")
    reader.open(article("news"))
    in_panel("#pause", "Paused")
    visit("paused")
    in_panel("#pause", "This site is being recorded")
    in_panel("#guest", "Nothing is being recorded")
    visit("guest")
    in_panel("#guest", "This site is being recorded")

    # The page's script keeps quiet there by itself, so it is made to speak as well.
    assert browser.background(
        """async (url) => {
            const {id, tabs: [{id: tabId}]} = await chrome.windows.create({url, incognito: true});
            const speak = async () => {
                if (!globalThis.Readfit?.traceControls) return false;
                const step = {time: Date.now(), action: "click link"};
                await chrome.runtime.sendMessage({type: "trace", step});
                return chrome.extension.inIncognitoContext;
            };
            for (let tries = 0; tries < 500; tries++) {
                const [frame] = await chrome.scripting
                    .executeScript({target: {tabId}, func: speak}).catch(() => []);
                if (frame?.result) return chrome.windows.remove(id).then(() => true);
                await new Promise((resume) => setTimeout(resume, 50));
            }
        }""",
        article("private", PAGE),
    )
    assert reader.events("site", "action") == [
        ("www.bank.localhost", "navigate"),
        ("www.bank.localhost", "click button"),
        ("news.localhost", "navigate"),
    ]


def test_a_study_records_its_sites_under_the_code_with_task_marks(reader, article):
    reader.begin()
    browser = reader.browser
    browser.click("#joining summary")
    browser.click("#participant")
    browser.type("007")
    browser.click("#sites")
    browser.type("https://www.Study.localhost/start?x=1, other.localhost")
    browser.click("#join")
    reader.says("#study-state", "007, on study.localhost, other.localhost")
    browser.click("#mark")
    reader.says("#mark", "End")
    reader.open(article("elsewhere"))
    reader.open(article("study"))
    page = open_panel(browser)
    browser.click("#mark")
    browser.wait("() => document.querySelector('#task').value === 'task 2'")
    browser.close_tab(then=page)
    browser.click("#first")
    reader.settings()
    browser.click("#leave")
    reader.says("#state", "Recording is off")
    reader.open(article("afterwards"))

    assert reader.events("user", "site", "action", "task") == [
        ("007", None, "task start", "task 1"),
        ("007", "study.localhost", "navigate", "task 1"),
        ("007", None, "task end", "task 1"),
        ("007", "study.localhost", "click text", None),
    ]


def test_events_outlive_restarts_once_and_an_erasure_reaches_the_outbox(reader, article):
    reader.begin()
    reader.open(article("erased-there"))
    assert len(reader.events("site")) == 1
    reader.companion.kill()
    reader.open(article("erased-here"))
    reader.settings()
    wait_for(lambda: key_files(reader.browser))
    reader.browser.click("#erase")
    reader.says("#erased", "Erased in this browser")
    assert outbox(reader.browser, "traces") == key_files(reader.browser) == []

    reader.open(article("before", PAGE))
    reader.browser.click("#ZEBRA-button")
    wait_for(lambda: len(outbox(reader.browser, "traces")) == 2)
    reader.restart()
    wait_for(reader.has_scripts)
    reader.open(article("after"))
    wait_for(lambda: len(outbox(reader.browser, "traces")) == 3)
    # The companion stores the first delivery, and its answer is lost.
    reader.browser.background(
        """() => {
            const real = fetch;
            globalThis.fetch = async (url, options) => {
                const answer = await real(url, options);
                if (!String(url).endsWith("/traces/events")) return answer;
                globalThis.fetch = real;
                throw new TypeError("lost");
            };
        }"""
    )
    reader.companion.start()
    reader.settings()
    wait_for(lambda: len(reader.store.frame()) == 3)
    reader.companion.kill()
    reader.companion.start()
    assert reader.events("site", "action") == [
        ("before.localhost", "navigate"),
        ("before.localhost", "click button"),
        ("after.localhost", "navigate"),
    ]

    reader.companion.kill()
    reader.open(article("erased-by-command"))
    wait_for(lambda: outbox(reader.browser, "traces"))
    reader.store.erase()
    reader.companion.start()
    assert reader.events("site") == []
    stored = b"".join(file.read_bytes() for file in reader.companion.home.glob("traces.*"))
    assert b".localhost" not in stored


def test_erasing_all_of_readfits_data_also_withdraws_consent(reader, article):
    reader.begin()
    reader.open(article("last"))
    erase_everything(reader.companion.home)
    assert reader.events("site") == []
    wait_for(lambda: not reader.has_scripts() and not key_files(reader.browser))
    reader.says("#state", "Recording is off")
