"""CSS that brings type within the reader's ranges without flattening a document.

A style sheet cannot ask how large some text is. So all text is first told to inherit from a body
that is comfortable, and then every declaration that set text apart, the browser's and the
document's own, is said again with a comfortable value.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from readfit.documents.authored import SIZE_KEYWORDS, Declared, quoted
from readfit.preferences.classes import family
from readfit.preferences.comfort import Comfort

PROPERTIES = {
    "font-size": "font_size",
    "font-family": "font_face",
    "font-weight": "font_weight",
    "line-height": "line_height",
    "letter-spacing": "letter_spacing",
    "word-spacing": "word_spacing",
}
_HEADINGS = {"h1": 2, "h2": 1.5, "h3": 1.17, "h4": 1, "h5": 1, "h6": 1}
_BROWSER = [
    *(Declared(h, {"font-size": f"{em}em", "font-weight": "bold"}) for h, em in _HEADINGS.items()),
    Declared("b, strong, th", {"font-weight": "bold"}),
    Declared("pre, code, kbd, samp, tt", {"font-family": "monospace"}),
    *(
        Declared(f'font[size="{n}"]', {"font-size": f"{2 ** ((n - 3) / 2.5):.2f}em"})
        for n in (4, 5, 6, 7)
    ),
]
_PLAIN = dict.fromkeys(PROPERTIES, "normal") | {"font-size": "1em", "font-family": "serif"}
_PIXELS = {"px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_LENGTH = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+))([a-z%]*)")
_SYMBOLS = re.compile(r"icon|awesome|symbol|glyph|dings|math|katex|mjx|emoji")
_NORMAL = {"font-weight": 400, "line-height": 1.2, "letter-spacing": 0, "word-spacing": 0}
_ROOTS = ("html", ":root")
_HIERARCHY = 0.6  # text r times the main size stays at least r ** 0.6 times it, as on live pages


@dataclass(frozen=True)
class _Sizes:
    root: float
    main: float
    relative: bool  # whether to write rem, which leaves a reading app's own size control working


def type_rules(
    comforts: Mapping[str, Comfort], text: str, authored: Sequence[Declared], *, ebook: bool
) -> Iterator[Declared]:
    """`text` is the selector for all the elements that hold text."""
    wanted = [name for name, trait in PROPERTIES.items() if trait in comforts]
    if "code_face" in comforts and "font-family" not in wanted:
        code = _face("monospace", comforts)
        yield Declared("pre, code, kbd, samp, tt, pre *, code *", {"font-family": code})
    if not wanted:
        return
    sizes = _measure(authored, ebook)
    yield Declared(text, dict.fromkeys(wanted, "inherit"))
    for rule in (Declared("body", _PLAIN), *_BROWSER, *authored):
        values = {}
        for name in (name for name in wanted if name in rule.values):
            value, comfort = rule.values[name], comforts[PROPERTIES[name]]
            if value.lower() in ("inherit", "unset", "initial", "revert"):
                values[name] = "inherit"
            elif name == "font-size":
                values[name] = _size(value.lower(), comfort, sizes, rule.selector == "body")
            elif name == "font-family":
                values[name] = _face(value, comforts)
            else:
                values[name] = _number(name, value.lower(), comfort, sizes)
        # The root's size stays, since layouts are measured in it.
        if values and rule.selector.lower() not in _ROOTS:
            selector = "body *" if rule.selector == "*" else rule.selector
            yield Declared(selector, values, rule.conditions)


def _length(value: str, root: float) -> tuple[float, str] | None:
    """A length as pixels, as ems, or as a bare number."""
    if value in SIZE_KEYWORDS:
        return SIZE_KEYWORDS[value], "px"
    value = {"smaller": "0.83em", "larger": "1.2em", "bold": "700"}.get(value, value)
    if not (match := _LENGTH.fullmatch(value)):
        return None
    number, unit = float(match[1]), match[2]
    if unit == "rem" or unit in _PIXELS:
        return number * _PIXELS.get(unit, root), "px"
    return {"%": (number / 100, "em"), "em": (number, "em"), "": (number, "")}.get(unit)


def _measure(authored: Sequence[Declared], ebook: bool) -> _Sizes:
    """The root's size and that of ordinary paragraphs, as far as plain selectors tell."""
    declared = {
        rule.selector.lower().replace(":root", "html"): rule.values["font-size"].lower()
        for rule in authored
        if "font-size" in rule.values and not rule.conditions
    }
    root = size = 16.0
    for selector in ("html", "body", "p"):
        if (length := _length(declared.get(selector, ""), root)) and length[0] > 0:
            size = length[0] * (1 if length[1] == "px" else size)
        root = size if selector == "html" else root
    return _Sizes(root, size, ebook)


def _size(value: str, comfort: Comfort, sizes: _Sizes, is_body: bool) -> str:
    def written(pixels: float) -> str:
        return f"{pixels / sizes.root:g}rem" if sizes.relative else f"{round(pixels, 2):g}px"

    length = _length(value, sizes.root)
    if length and length[0] == 0:  # hidden on purpose
        return value
    if length and is_body and length[1] == "em":
        length = length[0] * sizes.root, "px"
    if length and length[1] == "px":
        size, anchor = length[0], comfort.clamp(sizes.main)
        if size <= sizes.main or is_body:
            return written(comfort.clamp(size))
        grown = anchor * (size / sizes.main) ** _HIERARCHY
        return written(grown if anchor < sizes.main else max(size, grown))
    if (length and length[0] >= 1) or comfort.min is None:
        return value
    return "1em" if length and sizes.relative else f"max({written(comfort.min)}, {value})"


def _number(name: str, value: str, comfort: Comfort, sizes: _Sizes) -> str:
    length = _length(value, sizes.root) or (_NORMAL[name], "")
    number = length[0] / sizes.main if length[1] == "px" else length[0]
    if value == "bolder":
        number = 700
    if name == "font-weight" and number >= 600 and comfort.min:  # bold stays bolder than the rest
        number = max(number, min(comfort.min + 200, 900))
    if name == "line-height" and (number == 0 or length[1] == "px"):
        # Zero keeps a superscript from pushing lines apart. A fixed height may not fit larger text.
        number = min(number, 2)
        if number == 0:
            return value
    return f"{round(comfort.clamp(number), 3):g}{'em' if name.endswith('spacing') else ''}"


def _face(value: str, comforts: Mapping[str, Comfort]) -> str:
    stack = value.lower()
    if _SYMBOLS.search(stack.split(",")[0]):
        return value
    is_code = family(stack) == "monospace"
    use = comforts.get("code_face" if is_code else "font_face", Comfort()).use
    return value if use is None else font_stack(use, code=is_code)


def font_stack(face: str, *, code: bool = False) -> str:
    generic = "monospace" if code else family(face) or "sans-serif"
    return generic if face == generic else f"{quoted(face)}, {generic}"
