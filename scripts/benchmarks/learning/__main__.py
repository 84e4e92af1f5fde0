"""python -m scripts.benchmarks.learning WEBTRACK.csv.gz"""

import csv
import gzip
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles

import click

from scripts.benchmarks.learning.contenders import PaperRule, PerSite, Readfit
from scripts.benchmarks.learning.readers import KINDS
from scripts.benchmarks.learning.simulation import Run, dress, to_settle
from scripts.benchmarks.learning.styles import Style, load_styles, measure_styles

PAGES = 2000
_HEADER = (
    "Reader", "Wrong", "To settle", "After the change", "In all", "In all, 90th percentile",
    "Paper's rule", "Per site",
)  # fmt: skip


@click.command()
@click.argument("visits", type=click.Path(exists=True, path_type=Path))
@click.option("--readers", default=100, type=click.IntRange(2))
@click.option("--first-seed", default=1000, help="The policy was developed on seeds below 100.")
@click.option("--pages", type=Path, help="Measure the styles again from these unpacked pages.")
def main(visits: Path, readers: int, first_seed: int, pages: Path | None) -> None:
    """VISITS is a gzipped CSV of user, time and item (the site)."""
    if pages:
        measure_styles(pages)
    histories = defaultdict(list)
    with gzip.open(visits, "rt") as file:
        for row in csv.DictReader(file):
            histories[row["user"]].append(row["item"])
    seeds, styles = range(first_seed, first_seed + readers), load_styles()
    click.echo(f"| {' | '.join(_HEADER)} |\n|---|{'--:|' * (len(_HEADER) - 1)}")
    for kind in KINDS:
        for error_rate in (0, 0.05):
            cells = _row(kind, error_rate, seeds, list(histories.values()), styles)
            click.echo(f"| {kind} | {error_rate:.0%} | {' | '.join(cells)} |")


def _row(
    kind: str, error_rate: float, seeds: range, histories: list[list[str]], styles: list[Style]
) -> list[str]:
    settle, again = [], []
    totals: list[list[int]] = [[], [], []]
    for seed in seeds:
        rng = Random(seed)
        reader, history = KINDS[kind](rng), rng.choice(histories)
        start = rng.randrange(len(history) - PAGES)
        visits = dress(history[start : start + PAGES], styles, reader, rng)
        runs = [
            Run(reader, contender(), Random(f"{seed} acts"), error_rate).read(visits)
            for contender in (Readfit, PaperRule, PerSite)
        ]
        for total, actions in zip(totals, runs, strict=True):
            total.append(sum(actions))
        settle.append(to_settle(runs[0][: PAGES // 2] if reader.after else runs[0]))
        if reader.after:
            again.append(to_settle(runs[0][PAGES // 2 :]))
    ours, *others = (float(median(total)) for total in totals)
    return [
        f"{median(settle):g}",
        f"{median(again):g}" if again else "",
        f"{ours:g}",
        f"{quantiles(totals[0], n=10, method='inclusive')[-1]:.0f}",
        *(f"{other:g} ({other / ours:.0f}×)" if ours else f"{other:g}" for other in others),
    ]


if __name__ == "__main__":
    main()
