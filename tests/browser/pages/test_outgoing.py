import pytest

EVERYTHING = {
    "font_size": 24,
    "font_face": "lexend",
    "letter_spacing": 0.12,
    "line_height": 2,
    "colors": "#eeeeee on #111111",
}


def control(browser, key):
    if browser.name == "chromium":
        browser.press(f"Control+{key}")
    else:
        from selenium.webdriver import ActionChains, Keys

        ActionChains(browser.driver).key_down(Keys.CONTROL).send_keys(key).key_up(
            Keys.CONTROL
        ).perform()


def copied(page, selector):
    page.js("() => { delete document.body.dataset.pasted; document.activeElement.blur() }")
    page.js("(css) => getSelection().selectAllChildren(document.querySelector(css))", selector)
    control(page.browser, "c")
    page.browser.click("#target")
    control(page.browser, "v")
    return page.browser.wait("() => document.body.dataset.pasted")


def edited(page):
    """Join the heading to the paragraph and type, which makes browsers write styles inline."""
    page.js(
        """() => {
            document.querySelector("#editor").focus();
            getSelection().collapse(document.querySelector("#editor h2").firstChild, 0);
        }"""
    )
    page.browser.press("Backspace")
    page.browser.type("new")
    page.browser.press("Enter")
    page.browser.settle()
    return page.js("() => document.querySelector('#editor').innerHTML")


def test_what_is_copied_is_the_same_as_without_readfit(page):
    page.open("writing")
    plain = [copied(page, css) for css in ("#source", "#editor")]
    page.open("writing", **EVERYTHING)
    assert [copied(page, css) for css in ("#source", "#editor")] == plain
    page.becomes("#source", "fontSize", "24px")


@pytest.mark.parametrize("zoom", [1, 1.1])
def test_what_is_written_in_an_editor_is_the_same_though_it_is_shown_larger(page, zoom):
    page.open("writing")
    page.browser.zoom(zoom)
    try:
        plain = edited(page)
        page.open("writing", **EVERYTHING)
        assert page.runs()["First"]["size"] * zoom >= 24
        assert edited(page) == plain
    finally:
        page.browser.zoom(1)


def test_a_hard_wrapped_text_area_submits_the_same_lines(page):
    def submitted():
        return page.navigate("() => document.forms[0].submit()")

    page.open("writing")
    plain = submitted()
    assert "%0D%0A" in plain
    page.open("writing", **EVERYTHING)
    assert page.px("textarea") == 24
    assert submitted() == plain
