import json
from pathlib import Path

import pytest

from scripts.benchmarks.pages import paint
from scripts.benchmarks.pages.quality import PROBE
from tests.browser.drivers import wait_for
from tests.browser.pages.icon_font import icon_font
from tests.browser.rig import QuietFiles, serve

FIXTURES = Path(__file__).parent / "fixtures"


class Fixtures(QuietFiles):
    def do_GET(self):  # noqa: N802
        made = {"/pictures.ttf": icon_font, "/paint.html": paint.PAGE.encode}
        if not (make := made.get(self.path.split("?")[0])):
            super().do_GET()
            return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(make())

    def end_headers(self):
        if "strict" in self.path:
            self.send_header("Content-Security-Policy", "default-src 'none'")
        super().end_headers()


class Page:
    """A fixture in a browser, adapted by way of the policy. Rules are given as keywords."""

    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.js, self.style = browser.js, browser.style

    def open(self, name, **rules):
        self._publish(rules)
        self.browser.open(self.url(f"{name}.html"))
        self.browser.settle()

    def adapt(self, **rules):
        self._publish(rules)
        self.browser.settle()

    def _publish(self, rules):
        def spelled_out(value):
            if isinstance(value, dict):
                return value
            return {"use": value} if isinstance(value, str) else {"min": value}

        self.browser.set_policy(
            [{"characteristic": name, **spelled_out(value)} for name, value in rules.items()]
        )

    def px(self, selector, name="fontSize"):
        return float(self.style(selector, name).removesuffix("px").replace("normal", "0"))

    def faces(self, selector):
        return self.style(selector, "fontFamily").replace('"', "").split(", ")

    def becomes(self, selector, name, value):
        """Wait, without prompting the engine, until a computed value is as given."""
        self.browser.wait(
            "(css, name, value) => getComputedStyle(document.querySelector(css))[name] === value",
            selector,
            name,
            value,
        )

    def navigate(self, function):
        """Run a function that leaves the page, and give the address that it leads to."""
        tab, before = self.browser.tab(), self.js("() => location.href")
        self.js(f"() => {{ setTimeout({function}) }}")
        on_the_way = (before, "about:blank")  # Firefox passes through it between processes
        return wait_for(lambda: (url := self.browser.tabs()[tab]) not in on_the_way and url)

    @staticmethod
    def until(condition, state):
        try:
            wait_for(condition, seconds=10)
        except AssertionError:
            pytest.fail(f"the page stayed at {state()}")

    def engine(self, call):
        return self.browser.content(f"() => Readfit.page.{call}")

    def snapshot(self):
        return json.loads(self.js(f"() => (\n{PROBE}\n)"))

    def runs(self):
        return {run["text"]: run for run in self.snapshot()["runs"]}


@pytest.fixture(scope="session")
def fixture_url():
    with serve(FIXTURES, Fixtures) as url:
        yield url


@pytest.fixture
def page(browser, fixture_url):
    return Page(browser, fixture_url)
