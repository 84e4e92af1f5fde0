"""A reader's comforts as one style sheet, for an HTML file, an EPUB or Stylus."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from readfit.documents.authored import Declared, quoted
from readfit.documents.type_rules import PROPERTIES, type_rules
from readfit.fonts import FontFile, added_fonts, bundled_fonts
from readfit.preferences.classes import colours, grey_pair
from readfit.preferences.comfort import Comfort

SUPPORTED = {
    *PROPERTIES.values(), "code_face", "paragraph_spacing", "line_length", "alignment",
    "italics", "capitals", "link_underline", "contrast", "colors",
}  # fmt: skip

_TEXT = (
    "a, abbr, address, article, aside, b, big, blockquote, button, caption, center, cite, code, "
    "dd, details, div, dl, dt, em, figcaption, figure, font, footer, form, h1, h2, h3, h4, h5, h6, "
    "header, i, input, kbd, label, legend, li, main, nav, ol, p, pre, q, samp, section, select, "
    "small, span, strong, summary, table, tbody, td, textarea, tfoot, th, thead, time, tr, "
    "tt, u, ul"
)
_NOT_TEXT = (
    'i:empty, [class*="icon"]:empty, [class*="material-"], [class^="fa"]:empty, svg *, '
    ".katex *, .MathJax *"
)
_PROSE = "p, li, dd, blockquote"
_JOINED_SCRIPTS = ":lang(ar), :lang(fa), :lang(ur), :lang(ps), :lang(hi), :lang(bn)"
_FONT_TYPES = {b"OTTO": "otf", b"wOFF": "woff", b"wOF2": "woff2"}


def stylesheet(
    comforts: Mapping[str, Comfort], authored: Sequence[Declared] = (), *, ebook: bool = False
) -> str:
    # Reading apps may know no :is(), and would then drop the whole rule.
    text = _TEXT if ebook else f":is({_TEXT}):where(:not({_NOT_TEXT}))"
    rules = [
        *type_rules(comforts, text, authored, ebook=ebook),
        *_other_rules(comforts, text, authored),
    ]
    lines = []
    for conditions, group in groupby(rules, key=lambda rule: rule.conditions):
        lines += [f"{condition} {{" for condition in conditions]
        for rule in group:
            body = " ".join(f"{name}: {value} !important;" for name, value in rule.values.items())
            lines.append(f"{rule.selector} {{ {body} }}")
        lines += ["}"] * len(conditions)
    if lines and not ebook:  # !important in a layer beats a page's, however specific that is
        lines = ["@layer readfit {", *lines, "}"]
    return "".join(f"{line}\n" for line in lines)


def pair_for(comforts: Mapping[str, Comfort]) -> str | None:
    """The colours to use. Contrast cannot be measured here, so it takes a pair that meets it."""
    if "colors" in comforts:
        return comforts["colors"].use
    return grey_pair(comforts["contrast"].clamp(21)) if "contrast" in comforts else None


def carried_fonts(comforts: Mapping[str, Comfort], home: Path) -> list[FontFile]:
    """The chosen fonts that only Readfit has, and so must travel with the document."""
    faces = {comforts[name].use for name in ("font_face", "code_face") if name in comforts}
    return [font for font in bundled_fonts() + added_fonts(home) if font.family in faces]


def font_type(font: FontFile) -> str:
    with font.path.open("rb") as file:
        return _FONT_TYPES.get(file.read(4), "ttf")


def embedded(font: FontFile) -> str:
    return f"data:font/{font_type(font)};base64,{b64encode(font.path.read_bytes()).decode()}"


def font_faces(fonts: Sequence[FontFile], address: Callable[[FontFile], str] = embedded) -> str:
    return "".join(
        f"@font-face {{ font-family: {quoted(font.family)}; font-weight: {font.weight}; "
        f'font-style: {font.style}; src: url("{address(font)}"); }}\n'
        for font in fonts
    )


def _ragged(authored: Sequence[Declared]) -> Iterator[Declared]:
    """Where the document's styles are known, what they centre stays centred."""
    aligned = [rule for rule in authored if "text-align" in rule.values]
    yield Declared('[align="justify"]' if aligned else _PROSE, {"text-align": "start"})
    for rule in aligned:
        side = rule.values["text-align"].lower().replace("justify", "start")
        yield Declared(rule.selector, {"text-align": side}, rule.conditions)


def _other_rules(
    comforts: Mapping[str, Comfort], text: str, authored: Sequence[Declared]
) -> Iterator[Declared]:
    if "letter_spacing" in comforts:
        yield Declared(_JOINED_SCRIPTS, {"letter-spacing": "normal"})
    if "paragraph_spacing" in comforts:
        yield Declared("p", {"margin-bottom": f"{comforts['paragraph_spacing'].values[0]}em"})
    if (longest := comforts.get("line_length", Comfort()).max) is not None:
        yield Declared(_PROSE, {"max-width": f"{longest}ch"})
    if "alignment" in comforts:
        yield from _ragged(authored)
    if "italics" in comforts:
        yield Declared(f"body, {text}", {"font-style": "normal"})
        yield Declared("em", {"text-decoration": "underline dotted"})  # stress must still show
    if "capitals" in comforts:
        yield Declared(f"body, {text}", {"text-transform": "none", "font-variant": "normal"})
    if pair := pair_for(comforts):
        ink, paper = colours(pair)
        painted = {"color": ink, "background-color": paper}
        yield Declared(f"html, body, {text}", painted, ("@media screen",))
        # Pictures with a clear background were drawn for a light page.
        yield Declared("img", {"background-color": "#ffffff"}, ("@media screen",))
    if pair or "link_underline" in comforts:
        yield Declared("a[href]", {"text-decoration": "underline"})
