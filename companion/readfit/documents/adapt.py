"""Applying a profile to a document on disk."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from readfit.documents import latex, stylesheet
from readfit.documents.epub import adapt_epub
from readfit.documents.html_file import adapt_html
from readfit.errors import ReadfitError
from readfit.home import replace_file
from readfit.preferences.comfort import Comfort

MAX_BYTES = {"html": 64 * 2**20, "latex": 64 * 2**20, "epub": 512 * 2**20}
_KINDS = {
    ".html": "html", ".htm": "html", ".xhtml": "html",
    ".epub": "epub", ".tex": "latex", ".ltx": "latex",
}  # fmt: skip


@dataclass(frozen=True)
class Adapted:
    output: str
    applied: tuple[str, ...]
    left_out: tuple[str, ...]  # characteristics that this kind of document cannot take


def adapt_document(
    source: Path, target: Path, comforts: Mapping[str, Comfort], home: Path
) -> Adapted:
    """Write an adapted copy. `comforts` is `Policy.comforts()`; `home` holds added fonts."""
    kind = _KINDS.get(source.suffix.lower())
    if kind is None:
        raise ReadfitError(f"Readfit adapts {', '.join(_KINDS)} files, and {source.name} is none.")
    size = source.stat().st_size
    if not 0 < size <= MAX_BYTES[kind]:
        fault = f"is larger than {MAX_BYTES[kind] >> 20} MB" if size else "is empty"
        raise ReadfitError(f"{source.name} {fault}.")
    if target.exists() and target.samefile(source):
        raise ReadfitError("The output would replace the input. Choose another name.")
    if not target.parent.is_dir() or target.is_dir():
        raise ReadfitError(f"Cannot write {target}: give a file name in a folder that exists.")
    fonts = stylesheet.carried_fonts(comforts, home)
    if kind == "html":
        content = adapt_html(source, target, comforts, fonts)
    elif kind == "epub":
        content = adapt_epub(source, comforts, fonts)
    else:
        content = latex.adapt_latex(source.read_bytes(), comforts)
    replace_file(target, content)
    supported = latex.SUPPORTED if kind == "latex" else stylesheet.SUPPORTED
    applied = tuple(name for name in comforts if name in supported)
    return Adapted(str(target), applied, tuple(name for name in comforts if name not in supported))
