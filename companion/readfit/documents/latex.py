"""A LaTeX document, adapted by a block at the end of its preamble.

The block needs only the LaTeX kernel of October 2020 or later. Packages are used where they are
installed, so the result compiles wherever the original did.
"""

import re
from collections.abc import Iterator, Mapping

from readfit.documents.stylesheet import pair_for
from readfit.errors import ReadfitError
from readfit.preferences.classes import colours, family
from readfit.preferences.comfort import POINTS_PER_PIXEL, Comfort

SUPPORTED = {
    "font_size", "font_face", "font_weight", "line_height", "letter_spacing", "word_spacing",
    "paragraph_spacing", "alignment", "italics", "contrast", "colors",
}  # fmt: skip

_EARLIER = re.compile(r"% readfit begin\r?\n.*?% readfit end\r?\n", re.DOTALL)
# Comments, escapes, braces and embedded files are matched too, so that they can be stepped over.
_LANDMARKS = re.compile(
    r"%[^\r\n]*|\\begin\s*\{filecontents\*?\}.*?\\end\s*\{filecontents\*?\}"
    r"|(?P<class>\\documentclass\b)|(?P<body>\\begin\s*\{document\})|\\.|(?P<brace>[{}])",
    re.DOTALL,
)
_POSTSCRIPT = {
    "arial": "phv", "helvetica": "phv", "times new roman": "ptm", "times": "ptm",
    "palatino": "ppl", "georgia": "bch", "charter": "bch",
}  # fmt: skip
_PACKAGES = {"atkinson hyperlegible": "atkinson", "dejavu sans": "DejaVuSans"}
_DEFAULTS = {"serif": "rm", "monospace": "tt"}

_OPEN_INTERNALS = r"\edef\ReadfitRestore{\catcode64=\the\catcode64\relax}\makeatletter"
# Every class sets its sizes through \@setfontsize, so headings and footnotes all follow.
_SIZES = r"""\ExplSyntaxOn\cs_set_eq:NN\readfit@eval\fp_eval:n\ExplSyntaxOff
\begingroup\normalsize\xdef\readfit@main{\f@size}\endgroup
\edef\readfit@scale{\readfit@eval{min(max(\readfit@main,LEAST),MOST)/\readfit@main}}
\let\readfit@setfontsize\@setfontsize
\protected\def\readfit@resize#1#2#3{%
  \edef\readfit@size{\readfit@eval{round(max(LEAST,(#2)*\readfit@scale),2)}}%
  \edef\readfit@skip{\readfit@eval{round(\readfit@size*min(max((#3)/(#2),TIGHTEST),LOOSEST),2)}}%
  \edef\readfit@next{\unexpanded{\readfit@setfontsize{#1}}{\readfit@size}{\readfit@skip}}%
  \readfit@next}
\def\@setfontsize#1#2#3{\readfit@resize#1{#2}{#3}}
\AtBeginDocument{\normalsize\emergencystretch=3em }"""


def adapt_latex(content: bytes, comforts: Mapping[str, Comfort]) -> bytes:
    # Only ASCII is looked at or added, so any 8-bit encoding passes through as it is.
    text = _EARLIER.sub("", content.decode("latin-1"))
    found: dict[str | None, int] = {}
    depth = 0
    for match in _LANDMARKS.finditer(text):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        # A "%" in an address hides braces, so a line of its own counts at any depth.
        if depth == 0 or (match.lastgroup == "body" and text[match.start() - 1] == "\n"):
            found.setdefault(match.lastgroup, match.start())
        if "body" in found:
            break
    else:
        raise ReadfitError(r"There is no \begin{document} here. Adapt the document's main file.")
    start, body = found.get("class", 0), found["body"]
    # Computer Modern comes in a few fixed sizes unless this is loaded before the class.
    scalable = _block([r"\RequirePackage{fix-cm}"]) if "font_size" in comforts else ""
    settings = _block([_OPEN_INTERNALS, *_settings(comforts), r"\ReadfitRestore"])
    return (text[:start] + scalable + text[start:body] + settings + text[body:]).encode("latin-1")


def _block(lines: list[str]) -> str:
    return "\n".join(["% readfit begin", *lines, "% readfit end", ""])


def _settings(comforts: Mapping[str, Comfort]) -> Iterator[str]:
    def least(name: str) -> float:
        return comforts.get(name, Comfort()).min or 0

    if face := comforts.get("font_face", Comfort()).use:
        yield from _face(face)
    if comforts.keys() & {"font_size", "line_height"}:
        size, leading = (comforts.get(name, Comfort()) for name in ("font_size", "line_height"))
        limits = {
            "LEAST": size.clamp(0) * POINTS_PER_PIXEL,
            "MOST": size.clamp(1000) * POINTS_PER_PIXEL,
            "TIGHTEST": leading.clamp(0),
            "LOOSEST": leading.clamp(10),
        }
        yield re.sub("|".join(limits), lambda name: f"{limits[name[0]]:g}", _SIZES)
    if least("font_weight") >= 600:
        yield r"\renewcommand\seriesdefault{\bfdefault}"
    if (letters := least("letter_spacing")) > 0:
        options = f"tracking=alltext,letterspace={round(letters * 1000)}"
        yield (
            r"\ifdefined\XeTeXversion\else\@ifpackageloaded{microtype}"
            rf"{{\microtypesetup{{{options}}}}}{{\IfFileExists{{microtype.sty}}"
            rf"{{\usepackage[{options},expansion=false]{{microtype}}}}{{}}}}\fi"
        )
    if (words := least("word_spacing")) > 0:
        # A font whose space cannot stretch is a typewriter's, and its columns must line up.
        yield (
            r"\AddToHook{selectfont}{\ifdim\fontdimen3\font>\z@\spaceskip=\dimexpr\fontdimen2\font"
            rf"+{words}em\relax\@plus\fontdimen3\font\else\spaceskip\z@\fi}}"
        )
    if gap := least("paragraph_spacing"):
        yield rf"\AtBeginDocument{{\setlength\parskip{{{gap}em}}}}"
    if "alignment" in comforts:
        yield r"\AtBeginDocument{\@rightskip\z@\@plus6em\relax\rightskip\@rightskip}"
    if "italics" in comforts:
        yield r"\AtBeginDocument{\protected\def\itshape{\upshape}\protected\def\slshape{\upshape}}"
        yield r"\DeclareEmphSequence{\bfseries}"
    if pair := pair_for(comforts):
        yield r"\@ifundefined{pagecolor}{\usepackage{color}}{}"
        for name, colour in zip(("ink", "paper"), colours(pair), strict=True):
            channels = ",".join(f"{byte / 255:.3f}" for byte in bytes.fromhex(colour[1:]))
            yield rf"\definecolor{{readfit{name}}}{{rgb}}{{{channels}}}"
        yield (
            r"\AtBeginDocument{\pagecolor{readfitpaper}\color{readfitink}"
            r"\global\let\default@color\current@color}"
        )


def _face(face: str) -> Iterator[str]:
    """The nearest font that any TeX has, then the very font where it is installed."""
    kind = _DEFAULTS.get(family(face) or "", "sf")
    if face in _POSTSCRIPT:
        # helvet.sty can be there without its fonts; txfonts.sty is installed along with them.
        chosen = rf"\renewcommand\{kind}default{{{_POSTSCRIPT[face]}}}"
        yield rf"\ifdefined\Umathchar\else\IfFileExists{{txfonts.sty}}{{{chosen}}}{{}}\fi"
    if package := _PACKAGES.get(face):
        yield rf"\IfFileExists{{{package}.sty}}{{\usepackage{{{package}}}}}{{}}"
    if re.fullmatch(r"[a-z0-9 -]+", face):
        command = {"rm": "setmainfont", "tt": "setmonofont", "sf": "setsansfont"}[kind]
        chosen = rf"\IfFontExistsTF{{{face.title()}}}{{\{command}{{{face.title()}}}}}{{}}"
        yield rf"\@ifpackageloaded{{fontspec}}{{{chosen}}}{{}}"
    yield rf"\renewcommand\familydefault{{\{kind}default}}"
