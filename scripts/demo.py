"""Shows Readfit at work in a temporary home, with no browser."""

import os
import tempfile
from pathlib import Path

from readfit.bundled import EXAMPLE_LOG
from readfit.cli import readfit
from readfit.preferences.feedback import Device
from readfit.preferences.store import ProfileStore
from readfit.preferences.wording import describe, title

ROOT = Path(__file__).resolve().parents[1]
OUT = ROOT / "build" / "demo"
DEVICE = Device("laptop", "desktop", 1440, 900)
# What the reader does; then the feedback's kind, site, characteristic, from and to.
CORRECTIONS = [
    ("makes 12px text larger", "request", "news.example", "font_size", 12, 18),
    ("accepts the same for 13px text", "accept", "recipes.example", "font_size", 13, 18),
    ("changes the font", "request", "recipes.example", "font_face", "georgia", "lexend"),
    ("accepts the same for Times", "accept", "library.example", "font_face", "times", "lexend"),
    ("undoes the larger text", "undo", "maps.example", "font_size", 11, 18),
]


def correct(store: ProfileStore) -> None:
    for seq, (story, *fields) in enumerate(CORRECTIONS, 1):
        event = dict(zip(["kind", "site", "characteristic", "from", "to"], fields, strict=True))
        policy = store.feedback("demo", DEVICE, [{"seq": seq, **event}]).policy
        print(f"\nOn {event['site']} the reader {story}. The policy is now:")
        for rule in policy.rules:
            name = rule.characteristic
            print(f"  {title(name)} ({rule.mode}): {describe(name, rule.comfort)}")


def command(*arguments: str | Path) -> None:
    names = (one.name if isinstance(one, Path) else one for one in arguments)
    print("\n$ readfit", *names, flush=True)
    readfit([str(argument) for argument in arguments], standalone_mode=False)


def main() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["READFIT_HOME"] = home
        correct(ProfileStore(Path(home)))
        command("profile", "show")
        command("profile", "export")
        command("adapt", ROOT / "docs" / "examples" / "letter.html", "-o", OUT / "adapted.html")
        command("report", EXAMPLE_LOG, "--group", "satisfied", "-o", OUT / "report.html")
    print(f"\nThe adapted letter and the report are in {OUT}. Your own profile was not touched.")


if __name__ == "__main__":
    main()
