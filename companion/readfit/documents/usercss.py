"""The policy as a UserCSS style, which Stylus installs."""

import re
from pathlib import Path

from readfit.documents.stylesheet import carried_fonts, font_faces, stylesheet
from readfit.preferences.policy import Policy

_HEADER = """/* ==UserStyle==
@name         Readfit
@namespace    readfit
@version      1.0.{revision}
@description  Text the way that you need it.
==/UserStyle== */
"""


def write_usercss(policy: Policy, home: Path, *, with_sites: bool) -> bytes:
    def sheet(site: str = "") -> str:
        return stylesheet(policy.comforts(site))

    sites = sorted(policy.sites) if with_sites else []
    fonts = {font: None for s in ("", *sites) for font in carried_fonts(policy.comforts(s), home)}
    parts = [_HEADER.format(revision=policy.revision)]
    if sites:
        parts.append(_scoped(f"(?!{_addresses(sites)}$).*", sheet()))
        parts += [_scoped(_addresses([site]), css) for site in sites if (css := sheet(site))]
    else:
        parts.append(sheet())
    return "".join([*parts, font_faces(list(fonts))]).encode()


def _addresses(sites: list[str]) -> str:
    return f"https?://(www\\.)?({'|'.join(map(re.escape, sites))})([:/].*)?"


def _scoped(pattern: str, css: str) -> str:
    escaped = pattern.replace("\\", "\\\\")  # Stylus reads no other CSS escape here
    return f'@-moz-document regexp("{escaped}") {{\n{css}}}\n'
