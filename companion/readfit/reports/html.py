"""Sections as HTML that needs no script and no network."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from readfit.reports import blocks

_TEMPLATES = Path(__file__).parent / "templates"
STYLESHEET = _TEMPLATES / "report.css"

_jinja = Environment(
    loader=FileSystemLoader(_TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_jinja.filters.update(cell_text=blocks.cell_text, kind=lambda block: type(block).__name__)
_jinja.globals.update(is_numeric=blocks.is_numeric)


def page(title: str, sections: Sequence[blocks.Section], subtitle: str = "") -> str:
    """A whole document, which opens with every section's findings."""
    return _jinja.get_template("page.html").render(
        title=title, subtitle=subtitle, sections=sections
    )


def fragment(section: blocks.Section, styled: bool = True) -> Markup:
    """One section, to stand in another page. Unless it is `styled`, link `STYLESHEET` there."""
    macros: Any = _jinja.get_template("blocks.html").module
    return Markup(macros.fragment(section, styled))
