"""How many pages each contender adapts without damage."""

import json
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

from scripts.benchmarks.pages import score
from scripts.benchmarks.pages.stage import (
    DARK,
    SIZE,
    TYPOGRAPHY,
    Browser,
    Rule,
    Stage,
    browser_with,
    load,
    table,
    wait_until_quiet,
)

PROBE = (Path(__file__).parent / "probe.js").read_text(encoding="utf-8").rstrip(";\n")
BLANKET_CSS = """* { font-size: 20px !important; font-family: sans-serif !important;
    line-height: 1.5 !important; letter-spacing: 0.12em !important }"""
ADD_STYLE = """(css) => { document.documentElement.append(
    Object.assign(document.createElement("style"), {textContent: css})); }"""


@dataclass(frozen=True)
class Setting:
    title: str
    rules: list[Rule] = field(default_factory=list)
    size: float = 20  # the size that text should reach, as seen
    zoom: float = 1
    against_zoom: float = 1  # the zoom of the page that it is compared with
    css: str = ""
    contender: str = "readfit"


SETTINGS = {
    "none": Setting("No adaptation"),
    "20px": Setting("Readfit, 20px", [SIZE]),
    "typography": Setting("Readfit, 20px, face and spacing", TYPOGRAPHY),
    "32px": Setting("Readfit, 32px", [{**SIZE, "min": 32}], size=32),
    # Sizes are as seen, so 20 CSS pixels at 200% is a minimum of 40.
    "zoomed": Setting("Readfit, 20 CSS px at 200% zoom", [{**SIZE, "min": 40}], 20, 2, 2),
    "contrast": Setting("Readfit, 7:1", [{"characteristic": "contrast", "min": 7}]),
    "dark": Setting("Readfit, dark pair", [DARK]),
    "zoom": Setting("Zoom, 150%", zoom=1.5),
    "blanket": Setting("Blanket CSS", css=BLANKET_CSS),
    "dark-reader": Setting("Dark Reader", contender="dark-reader"),
}


@dataclass(frozen=True)
class Outcome:
    score: score.Score
    known: int  # characters on a known background
    at_seven: int  # those of them with a contrast of 7:1

    @property
    def unharmed(self) -> bool:
        return not (self.score.hidden or self.score.clipped or self.score.overlapping)


def snapshot(browser: Browser, stage: Stage, url: str, setting: Setting) -> score.Snapshot:
    if setting.contender == "readfit":
        browser.open(f"{stage.origin}/blank")
        browser.set_policy(setting.rules)
        browser.zoom(setting.zoom)
    load(browser, stage, url)
    if setting.css:
        browser.js(ADD_STYLE, setting.css)
        wait_until_quiet()
    if setting.rules:
        browser.settle()
    elif not setting.title:
        time.sleep(3)  # for loading messages to go, which would count as hidden text
    taken: score.Snapshot = json.loads(browser.js(f"() => (\n{PROBE}\n)"))
    return taken


def judge(before: score.Snapshot, after: score.Snapshot, size: float) -> Outcome:
    known = [(run["chars"], run["contrast"]) for run in score.text_runs(after) if run["contrast"]]
    return Outcome(
        score.compare(before, after, size),
        known=sum(chars for chars, _ in known),
        at_seven=sum(chars for chars, ratio in known if ratio and ratio >= 7),
    )


def explain(label: str, outcome: Outcome, before: score.Snapshot, after: score.Snapshot) -> None:
    found = outcome.score
    faults = {
        kind: f"{len(runs)} {[run['text'][:24] for run in runs[:4]]}"
        for kind, runs in score.damage(before, after).items()
        if runs
    }
    print(
        f"{label}: {'clean' if score.is_clean(found) else '-'} reached {found.reached:.3f}",
        f"7:1 {outcome.at_seven / max(1, outcome.known):.3f} shrunk {found.shrunk:.3f}",
        f"side {found.side_scroll} {faults or ''}",
        file=sys.stderr,
    )


def summary(title: str, outcomes: dict[str, Outcome]) -> list[object]:
    scores = [outcome.score for outcome in outcomes.values()]
    known = sum(outcome.known for outcome in outcomes.values())
    shares = [one.at_seven / one.known for one in outcomes.values() if one.known]
    return [
        title,
        sum(map(score.is_clean, scores)),
        sum(outcome.unharmed for outcome in outcomes.values()),
        f"{sum(one.reached for one in scores) / len(scores):.1%}",
        f"{sum(one.icons_broken for one in scores)} of {sum(one.icons for one in scores)}",
        sum(one.mono_lost > 0 for one in scores),
        sum(one.inner_scroll > 0 for one in scores),
        f"{sum(one.at_seven for one in outcomes.values()) / known:.1%} ({min(shares):.1%})",
    ]


def run(stage: Stage, name: str, chosen: list[str], shots: Path | None) -> str:
    outcomes: dict[str, dict[str, Outcome]] = {key: {} for key in chosen}
    originals: dict[tuple[str, float], score.Snapshot] = {}
    for contender in ("readfit", "dark-reader"):
        keys = [key for key in chosen if SETTINGS[key].contender == contender]
        if contender == "dark-reader" and not (keys and stage.dark_reader):
            continue
        with browser_with(contender, name, stage) as browser:
            for page, url in stage.pages.items():
                # With no rules Readfit leaves a page alone, which gives the page to compare with.
                zooms = {SETTINGS[key].against_zoom for key in chosen}
                for zoom in zooms if contender == "readfit" else ():
                    originals[page, zoom] = snapshot(browser, stage, url, Setting("", zoom=zoom))
                for key in keys:
                    setting = SETTINGS[key]
                    before = originals[page, setting.against_zoom]
                    after = snapshot(browser, stage, url, setting)
                    outcomes[key][page] = judge(before, after, setting.size)
                    explain(f"{name} {page} {key}", outcomes[key][page], before, after)
                    if shots:
                        browser.screenshot(shots / f"{page}-{key}-{name}.png")
    header = [
        f"{name.title()}, {len(stage.pages)} pages",
        "Clean",
        "Nothing hidden, cut or overlapping",
    ]
    header += [
        "Text at size",
        "Icons broken",
        "Monospace lost",
        "New inner scroll",
        "7:1 (worst page)",
    ]
    return table(
        header, [summary(SETTINGS[key].title, outcomes[key]) for key in chosen if outcomes[key]]
    )
