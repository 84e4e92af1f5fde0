"""Tell the reader's story on three real pages in both browsers, with a picture of each step.

python -m scripts.benchmarks.story PAGES OUT
"""

import argparse
import json
import tempfile
from pathlib import Path

from tests.browser.drivers import DRIVERS
from tests.browser.rig import launch, serve
from tests.browser.test_story import tell_the_story
from tests.live import LiveCompanion

# Pages with small text, and a paragraph on each.
PAGES = {
    "sphinx-python": "section > hr + p",
    "handbook-chinese": "div.para",
    "doxygen-jsoncpp": "td.mdescRight",
}


def tell(name: str, pages: Path, out: Path) -> None:
    paths = {page["name"]: page["url"] for page in json.loads((pages / "pages.json").read_text())}
    with (
        tempfile.TemporaryDirectory() as scratch,
        serve(pages) as url,
        LiveCompanion(Path(scratch)) as companion,
    ):
        browser = launch(name, Path(scratch), companion.home, companion.port)
        try:
            sites = [url(paths[page], page) for page in PAGES]
            tell_the_story(
                browser,
                companion,
                sites,
                ", ".join(PAGES.values()),
                lambda step: browser.screenshot(out / f"{name}-{step}.png"),
            )
        finally:
            browser.quit()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="the folder of unpacked pages")
    parser.add_argument("out", type=Path, help="a folder for the pictures")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for name in DRIVERS:
        tell(name, options.pages, options.out)
        print(f"The story ran in {name}. Its pictures are in {options.out}.")


if __name__ == "__main__":
    main()
