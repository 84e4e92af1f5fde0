"""One device's preferences as a GPII flat preference set, within the limits of its terms."""

import json
import math
from collections.abc import Mapping

from readfit.preferences.classes import colours
from readfit.preferences.comfort import POINTS_PER_PIXEL, Comfort

HIGH_CONTRAST = 7  # WCAG AAA

# characteristic -> term, factor, offset, least, most. GPII's spacings count from 1.
_NUMBERS = {
    "font_size": ("fontSize", POINTS_PER_PIXEL, 0, 3, math.inf),
    "line_height": ("lineSpace", 1, 0, 1, 3),
    "letter_spacing": ("characterSpace", 1, 1, 1, 2),
    "word_spacing": ("wordSpace", 1, 1, -1, 2),
}
_THEMES = {
    "black-white": "#000000 on #ffffff",
    "white-black": "#ffffff on #000000",
    "yellow-black": "#ffff00 on #000000",
    "black-yellow": "#000000 on #ffff00",
    "lime-black": "#00ff00 on #000000",
    "black-brown": "#000000 on #bb9966",
    "grey-black": "#bdbdbb on #222222",
    "grey-white": "#6c6c6c on #ffffff",
}


def write_gpii(comforts: Mapping[str, Comfort]) -> bytes:
    terms: dict[str, object] = {}
    for name, (term, factor, offset, least, most) in _NUMBERS.items():
        if name in comforts:
            number = float(comforts[name].values[0]) * factor + offset
            terms[term] = round(min(max(number, least), most), 1)
    pair = comforts.get("colors", Comfort()).use
    if pair or (comforts.get("contrast", Comfort()).min or 0) >= HIGH_CONTRAST:
        wanted = _channels(pair or _THEMES["black-white"])
        terms["highContrast/enabled"] = True
        terms["highContrastTheme"] = min(
            _THEMES, key=lambda theme: math.dist(_channels(_THEMES[theme]), wanted)
        )
    preferences = {f"http://registry.gpii.net/common/{term}": v for term, v in terms.items()}
    contexts = {"gpii-default": {"name": "Default preferences", "preferences": preferences}}
    document = {"flat": {"name": "Readfit", "contexts": contexts}}
    return f"{json.dumps(document, indent=2)}\n".encode()


def _channels(pair: str) -> list[int]:
    return [*bytes.fromhex("".join(colour[1:] for colour in colours(pair)))]
