"""Draws the example log: made-up visitors to a library's site, of three kinds."""

import gzip
import random
from datetime import datetime, timedelta

from readfit.bundled import EXAMPLE_LOG

PANELS = {
    "Search": ["search", "filter", "next page"],
    "Book": ["open book", "read sample", "borrow"],
    "Browse": ["home", "shelf"],
    "Account": ["my loans", "renew"],
    "Help": ["help"],
}
# Each kind's visitors, their median pause, their chance of being satisfied, and their routines.
KINDS = [
    (
        60,
        6,
        0.85,
        ["search,open book,borrow"] * 3 + ["search,filter,open book,borrow", "my loans,renew"],
    ),
    (
        40,
        25,
        0.65,
        ["shelf,open book,read sample"] * 3 + ["shelf,shelf", "shelf,open book,read sample,borrow"],
    ),
    (
        20,
        12,
        0.2,
        ["search,next page,next page"] * 2 + ["search,filter,search", "help", "search,open book"],
    ),
]
SLIPS = 0.06


def main() -> None:
    dice = random.Random(1)
    panel_of = {action: panel for panel, actions in PANELS.items() for action in actions}
    visitors = [kind[1:] for kind in KINDS for _ in range(kind[0])]
    dice.shuffle(visitors)
    rows = []
    for number, (pause, content, routines) in enumerate(visitors, 1):
        satisfied = "yes" if dice.random() < content else "no"
        for visit, day in enumerate(sorted(dice.sample(range(28), dice.randint(2, 4))), 1):
            time = datetime(2026, 3, 1 + day, 9) + timedelta(minutes=dice.randrange(600))
            for planned in [
                "home",
                *",".join(dice.choices(routines, k=dice.randint(1, 3))).split(","),
            ]:
                action = dice.choice(list(panel_of)) if dice.random() < SLIPS else planned
                time += timedelta(seconds=1 + round(pause * dice.lognormvariate(0, 0.6)))
                who = f"v{number:03}"
                rows.append(f"{time},{who},{who}-{visit},{action},{panel_of[action]},{satisfied}\n")
    header = "time,visitor,session,action,panel,satisfied\n"
    EXAMPLE_LOG.write_bytes(gzip.compress("".join([header, *sorted(rows)]).encode(), mtime=0))


if __name__ == "__main__":
    main()
