"""The classes that let one correction speak for many values: font families and polarity."""

import re

FAMILIES = ("serif", "sans-serif", "cursive")
POLARITIES = ("light", "dark")

# Tried in order, so that "comic sans" is cursive and "merriweather sans" is not serif.
_FAMILY_WORDS = {
    "monospace": r"mono|courier|consol|menlo|monaco|\bcode\b",
    "cursive": r"cursive|comic|script|\bhand|brush|chancery|papyrus|lobster|pacifico|caveat",
    "sans-serif": r"sans|gothic|grotes|system|arial|helvetica|verdana|tahoma|trebuchet|segoe"
    r"|calibri|roboto(?! s)|\blato|\binter\b|ubuntu|montserrat|poppins|nunito|raleway|futura"
    r"|avenir|geneva|lucida grande|atkinson|lexend|dyslexi|arimo|carlito|cantarell|oswald",
    "serif": r"serif|slab|times|georgia|garamond|palatino|cambria|baskerville|bodoni|didot|caslon"
    r"|antiqua|bookman|century|charter|constantia|merriweather|\blora\b|playfair|libertin"
    r"|crimson|tinos|roman|minion|literata|spectral|bitter|mincho",
}


def family(face: str) -> str | None:
    """The paper's `family` of a lower-case font name, where the name gives it away."""
    return next((name for name, words in _FAMILY_WORDS.items() if re.search(words, face)), None)


def colours(pair: str) -> tuple[str, str]:
    """The text colour and the background of a checked pair."""
    ink, _, paper = pair.partition(" on ")
    return ink, paper


def luminance(colour: str) -> float:
    """WCAG 2 relative luminance of "#rrggbb"."""
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return float(sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))


def contrast(pair: str) -> float:
    darker, lighter = sorted(map(luminance, colours(pair)))
    return (lighter + 0.05) / (darker + 0.05)


def grey_pair(ratio: float) -> str:
    """The grey on white that comes closest to a contrast."""
    pairs = (f"#{f'{level:02x}' * 3} on #ffffff" for level in range(256))
    return min(pairs, key=lambda pair: abs(contrast(pair) - ratio))


def polarity(pair: str) -> str:
    """Whether the background is the lighter or the darker of the two colours."""
    ink, paper = map(luminance, colours(pair))
    return "light" if paper >= ink else "dark"
