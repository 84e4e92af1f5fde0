"""An icon font with one picture, drawn for a private-use character and for the word "home"."""

from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


def icon_font():
    names = [".notdef", *"home", "house"]
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in [(500, 900), (1000, 0)]:
        pen.lineTo(point)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({0xE000: "house", **{ord(letter): letter for letter in "home"}})
    font.setupGlyf(dict.fromkeys(names, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": "Pictures", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.addOpenTypeFeatures("feature liga { sub h o m e by house; } liga;")
    file = BytesIO()
    font.save(file)
    return file.getvalue()
