"""The main thread's CPU time for a whole load, repair included."""

import sys
from statistics import geometric_mean, median

from scripts.benchmarks.pages.stage import DARK, TYPOGRAPHY, Rule, Stage, browser_with, load, table

CONTENDERS: dict[str, dict[str, list[Rule]]] = {
    "none": {"No extension": []},
    "readfit": {"No rules": [], "Typography": TYPOGRAPHY, "Colours": [DARK]},
    "dark-reader": {"Dark Reader": []},
}


def run(stage: Stage, name: str, repeats: int) -> str:
    seconds: dict[str, dict[str, float]] = {}
    for contender, settings in CONTENDERS.items():
        if contender == "dark-reader" and not stage.dark_reader:
            continue
        with browser_with(contender, name, stage) as browser:
            for title, rules in settings.items():
                if contender == "readfit":
                    browser.set_policy(rules)
                # The first load of a browser or a setting pays for fonts and compiling.
                load(browser, stage, stage.made("warm", "<!doctype html><p>Some <b>text</b>"))
                seconds[title] = {
                    page: min(load(browser, stage, url) for _ in range(repeats))
                    for page, url in stage.pages.items()
                }
    for page in stage.pages:
        times = {title: round(1000 * own[page]) for title, own in seconds.items()}
        print(name, page, times, file=sys.stderr)

    plain = seconds["No extension"]
    added = {title: sum(own.values()) - sum(plain.values()) for title, own in seconds.items()}
    rows: list[list[object]] = []
    for title, own in seconds.items():
        ratios = [own[page] / plain[page] for page in plain]
        share = added[title] / added["Dark Reader"] if "Dark Reader" in added else None
        rows.append(
            [
                title,
                f"{sum(own.values()):.1f} s",
                f"{sum(own.values()) / sum(plain.values()):.2f}",
                f"{median(ratios):.2f}",
                f"{geometric_mean(ratios):.2f}",
                "" if share is None else f"{share:.2f}",
            ]
        )
    header = [f"{name.title()}, {len(plain)} pages", "CPU", "Ratio of totals", "Median ratio"]
    return table([*header, "Geometric mean", "Added, against Dark Reader"], rows)
