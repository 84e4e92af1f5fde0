"""The two commonest sizes, faces and contrasts of each benchmark page, as Chromium shows them."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from readfit.preferences.characteristics import Value

Style = dict[str, list[Value]]

MEASURED = Path(__file__).with_name("styles.json")
_PROBE = Path(__file__).parents[1] / "pages" / "probe.js"
_NOT_PROSE = re.compile("mono|monaco|code|awesome|icon|math")
_FACES = """() => [...document.querySelectorAll("body, body :not(pre, code, script, style)")]
  .slice(0, 5000).map((element) => [
    getComputedStyle(element).fontFamily.split(",")[0].replaceAll('"', "").toLowerCase(),
    1 + [...element.childNodes].reduce((n, node) => n + (node.data?.trim().length ?? 0), 0),
  ])"""


def load_styles() -> list[Style]:
    return list(json.loads(MEASURED.read_bytes()).values())


def measure_styles(folder: Path) -> None:
    """Rewrite styles.json from the pages that scripts/benchmarks/pages/fetch_pages.py unpacks."""
    from scripts.benchmarks.pages.stage import browser_with, load, serve

    lines = []
    with serve(folder, [], None) as stage, browser_with("none", "chromium", stage) as browser:
        for name, url in stage.pages.items():
            load(browser, stage, url)
            snapshot = json.loads(browser.js(f"() => eval({json.dumps(_PROBE.read_text())})"))
            runs = [r for r in snapshot["runs"] if r["icon"] is None and not r["heading"]]
            faces = [face for face in browser.js(_FACES) if not _NOT_PROSE.search(face[0])]
            style = {
                "font_size": _commonest([(run["size"], run["chars"]) for run in runs]),
                "font_face": _commonest(faces) or ["times new roman"],
                "contrast": _commonest([(run["contrast"], run["chars"]) for run in runs]),
            }
            lines.append(f"  {json.dumps(name)}: {json.dumps(style)}")
    MEASURED.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def _commonest(counted: list[Any]) -> list[Value]:
    totals: Counter[Value] = Counter()
    for value, characters in counted:
        if value:
            totals[value] += characters
    return [value for value, _ in totals.most_common(2)]
