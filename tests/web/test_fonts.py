import base64
from io import BytesIO

from fontTools.ttLib import TTFont

from readfit.fonts import bundled_fonts


def renamed_font(name):
    font = TTFont(next(font.path for font in bundled_fonts() if font.style == "italic"))
    for record in font["name"].names:
        if record.nameID in (1, 16):
            record.string = name
    font.flavor = "woff2"
    font.save(file := BytesIO())
    return file.getvalue()


def upload(dashboard, content):
    page = f"http://localhost{dashboard.root}/fonts"
    data = {"font": (BytesIO(content), "any.woff2")}
    return dashboard.post(page, data=data, headers={"Referer": page}, follow_redirects=True)


def test_an_added_font_is_served_under_a_safe_form_of_its_own_name(dashboard, api):
    content = renamed_font('../My "Font";}')
    upload(dashboard, content)
    assert list(api.get("/api/v1/fonts").json) == ["my font"]
    (file,) = api.get("/api/v1/fonts/my font").json
    assert (file["style"], base64.b64decode(file["data"])) == ("italic", content)

    dashboard.post(f"{dashboard.root}/fonts/remove", data={"family": "my font"})
    assert api.get("/api/v1/fonts").json == {}


def test_a_file_that_is_no_font_is_refused(dashboard, api):
    assert "not a TrueType" in upload(dashboard, b"%PDF-1.7 and so on").text
    assert api.get("/api/v1/fonts").json == {}
