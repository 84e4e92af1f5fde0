"""The font files that the reader has added."""

from flask import abort
from msgspec import Struct

from readfit.fonts import added_fonts
from readfit.web.context import companion
from readfit.web.endpoint import endpoint


class FontData(Struct):
    weight: str
    style: str
    data: bytes


@endpoint("GET", "/fonts")
def get_fonts() -> dict[str, str]:
    """Each added family, with a stamp that changes when its files do."""
    stamps: dict[str, str] = {}
    for font in added_fonts(companion().home):
        stamps[font.family] = f"{stamps.get(font.family, '')}{font.path.stat().st_mtime_ns};"
    return stamps


@endpoint("GET", "/fonts/<family>")
def get_font(family: str) -> list[FontData]:
    """The files of one added family, in Base64."""
    fonts = [font for font in added_fonts(companion().home) if font.family == family]
    if not fonts:
        abort(404, "No font of this name has been added.")
    return [FontData(font.weight, font.style, font.path.read_bytes()) for font in fonts]
