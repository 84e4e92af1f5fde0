"""Adapted files and the UserCSS export, as a browser shows them with no rules of its own."""

import pytest

from readfit.documents.adapt import adapt_document
from readfit.documents.usercss import write_usercss
from readfit.preferences.policy import Policy, Rule
from tests.browser.rig import serve

POLICY = Policy(
    1,
    [
        Rule("font_size", "auto", "", min=20),
        Rule("line_height", "auto", "", min=1.5),
        Rule("font_face", "propose", "", use="lexend"),
        Rule("alignment", "auto", "", use="start"),
        Rule("colors", "auto", "", use="#ffff00 on #000000"),
    ],
    {},
)
SHEET = """html { font-size: 62.5% } body { font: 1.2rem/1.1 Georgia, serif }
#main p { font-size: 12px !important; text-align: justify }
#main p.lead { font-size: 14px !important; line-height: 2; text-align: center }
.note { font-size: 80% } .listing { font-family: Menlo, monospace }"""
PAGE = """<!doctype html><link rel="stylesheet" href="page.css"><h1>Title</h1>
<div id="main"><p class="lead">Lead</p><p id="plain">Text <span class="note">note</span>
<span id="huge" style="font-size: 50px">huge</span> <code>x</code></p></div>
<div class="listing">y</div><p id="last">Last</p>"""


@pytest.fixture
def site(tmp_path):
    (tmp_path / "page.css").write_text(SHEET)
    (tmp_path / "page.html").write_text(PAGE)
    with serve(tmp_path) as url:
        yield url


def computed(browser, selector, name="font-size"):
    script = "(s, name) => getComputedStyle(document.querySelector(s)).getPropertyValue(name)"
    value = browser.js(script, selector, name)
    return float(value[:-2]) if value.endswith("px") else value


def test_an_adapted_file_is_comfortable_and_keeps_its_structure(browser, site, tmp_path, home):
    adapt_document(tmp_path / "page.html", tmp_path / "out.html", POLICY.comforts(), home)
    browser.open(site("out.html"))
    sizes = [computed(browser, s) for s in ("html", ".note", "#plain", ".lead", "h1", "#huge")]
    assert sizes[:3] == [10, 20, 20]
    assert 20 < sizes[3] < sizes[4] < 50 <= sizes[5]
    assert computed(browser, "#plain", "line-height") == 30
    assert computed(browser, ".lead", "line-height") == pytest.approx(2 * sizes[3], abs=0.1)
    assert [computed(browser, s, "text-align") for s in ("#plain", ".lead")] == ["start", "center"]
    assert "lexend" in computed(browser, "#plain", "font-family")
    assert all("mono" in computed(browser, s, "font-family") for s in ("code", ".listing"))
    browser.wait("() => [...document.fonts].some((font) => font.status === 'loaded')")


def test_the_usercss_changes_a_page(browser, site, home):
    browser.open(site("page.html"))
    assert computed(browser, "#last") == 12
    add = """(textContent) => {
      document.head.append(Object.assign(document.createElement("style"), { textContent }));
    }"""
    browser.js(add, write_usercss(POLICY, home, with_sites=False).decode())
    assert [computed(browser, s) for s in ("#last", "#plain", "h1")] == [20, 20, 40]
    assert computed(browser, "#last", "color") == "rgb(255, 255, 0)"
    assert "mono" in computed(browser, "code", "font-family")
