import pytest


def test_sizes_reach_the_minimum_keep_their_order_and_never_compound(page):
    page.open("article", font_size=20)
    assert [page.px(css) for css in ("#first", "small", "a", ".nest", "#deep")] == [20] * 5
    assert 20 * 1.04 < page.px("h3") < page.px("h2") < page.px("h1")
    assert (page.px("h1"), page.px("#big")) == (40, pytest.approx(36, abs=0.5))
    assert page.px("html") == 16
    assert page.px("#first", "lineHeight") == pytest.approx(24, abs=0.1)
    assert page.engine("changed()") == ["font_size"]


def test_a_maximum_shrinks_the_main_text_and_keeps_headings_larger(page):
    page.open("article", font_size={"max": 11})
    assert page.px("small") < page.px("#first") == 11 < page.px("h2") < page.px("h1") < 20


def test_sizes_are_as_seen_under_zoom(page):
    page.open("article", font_size=40)
    try:
        page.browser.zoom(2)
        page.becomes("#first", "fontSize", "20px")
    finally:
        page.browser.zoom(1)


def test_a_block_takes_its_own_rule_at_its_own_size(page):
    page.open("article")
    page.engine(
        """adapt([], {zoom: 1, blocks: new Map([
            [document.querySelector("h2"), [{characteristic: "font_size", min: 24}]]])})"""
    )
    assert (page.px("h2"), page.px("#first")) == (24, 14)


def test_every_other_characteristic_applies_and_is_measured(page):
    page.open("article")
    original = page.engine("measure()")["original"]
    wanted = {
        "font_face": "lexend",
        "code_face": "liberation mono",
        "font_weight": 600,
        "line_height": 1.8,
        "letter_spacing": 0.12,
        "paragraph_spacing": 2,
        "alignment": "start",
        "link_underline": "underlined",
    }
    page.adapt(**wanted, line_length={"max": 50}, italics="upright", capitals="as-written")
    measured = page.engine("measure()")
    assert {name: measured["shown"][name] for name in wanted} == wanted
    assert measured["shown"]["word_spacing"] == 0.16
    assert measured["shown"]["line_length"] == 50 < original["line_length"]
    for name in ("font_size", "font_face", "line_height", "paragraph_spacing", "alignment"):
        assert measured["original"][name] == original[name]
    assert (original["font_face"], original["paragraph_spacing"]) == ("dejavu serif", 0.5)
    assert page.style("em", "fontStyle") == "normal"
    assert page.style("#loud", "textTransform") == "none"
    assert page.style("b", "fontWeight") == "800"


def test_only_faces_that_the_reader_avoids_are_replaced(page):
    page.open("article", font_face={"avoid": ["sans-serif"], "use": "lexend"})
    assert "lexend" not in page.faces("#first")
    page.adapt(font_face={"avoid": ["serif"], "use": "lexend"})
    assert page.faces("#first")[0] == "lexend"


def test_discomfort_tells_how_much_a_rule_would_change_and_changes_nothing(page):
    page.open("article")
    before = page.js("() => document.documentElement.outerHTML")
    small = page.browser.content(
        """() => {
            const found = Readfit.page.discomfort({characteristic: "font_size", min: 15});
            return {...found, element: found.element.id};
        }"""
    )
    assert (small["value"], small["element"]) == (14, "first")
    assert 0.9 < small["share"] < 1
    assert page.engine("discomfort({characteristic: 'font_size', min: 8})") is None
    assert page.js("() => document.documentElement.outerHTML") == before


def test_icons_code_maths_and_joined_scripts_keep_what_they_need(page):
    page.open("glyphs")
    icons = page.js("() => document.fonts.ready.then(() => 1)") and page.runs()
    assert icons["home"]["icon"] == icons["\ue000"]["icon"] == "Pictures"
    page.open("glyphs", font_size=20, font_face="lexend", letter_spacing=0.12)
    page.becomes("#ligature", "fontFamily", "Pictures")
    page.browser.settle()
    runs = page.runs()
    assert runs["home"]["icon"] == runs["\ue000"]["icon"] == "Pictures"
    before = "() => getComputedStyle(document.querySelector('#beside'), '::before').fontFamily"
    assert page.js(before) == "Pictures"
    assert (runs["not a code tag"]["mono"], runs["not a code tag"]["size"]) == (True, 20)
    assert page.faces("#tagged")[0] == "lexend"
    assert "lexend" not in page.faces("#formula span")
    assert "lexend" not in page.faces("#mi")
    assert runs["x"]["size"] > runs["2"]["size"] >= 20 <= runs["y"]["size"]
    assert (page.px("#arabic"), page.px("#arabic", "letterSpacing")) == (20, 0)
    assert page.style("#arabic", "direction") == "rtl"
    assert page.faces("#chinese") == ["lexend", "DejaVu Serif"]


def test_important_rules_shadow_roots_frames_and_fields_are_reached(page):
    page.open("missed", font_size=20)
    page.js("() => (window.wrappedJSObject ?? window).later()")

    def sizes():
        return {text: run["size"] for text, run in page.runs().items()}

    page.until(lambda: len(sizes()) == 13 and min(sizes().values()) >= 20, sizes)
    assert page.js("() => (window.wrappedJSObject ?? window).closedSize()") == "20px"


def test_styles_and_fonts_load_under_a_policy_that_allows_nothing(page):
    page.open("strict", font_size=24, font_face="atkinson hyperlegible")
    assert page.px("p") == 24
    assert page.engine("measure()")["shown"]["font_face"] == "atkinson hyperlegible"


def test_a_font_name_or_a_colour_cannot_inject_css(page):
    attack = '"; } * { display: none !important } a { b: "\\\n'
    page.open("article", font_face=attack, colors=f"#000000 on #ffffff{attack}", font_size=20)
    assert (page.style("h1", "display"), page.px("#first")) == ("block", 20)


def test_a_canvas_document_is_reported_and_an_article_is_not(page):
    page.open("canvas")
    assert page.engine("unsupported()") == "canvas"
    page.js(
        "() => { document.body.innerHTML = '<object type=application/pdf height=700 width=1200>' }"
    )
    page.js("() => { document.querySelector('object').style.display = 'block' }")
    assert page.engine("unsupported()") == "pdf"
    page.open("article")
    assert page.engine("unsupported()") is None
