"""python -m scripts.benchmarks.menus accuracy DATA | finder PAGES | speed"""

from pathlib import Path

import click

from scripts.benchmarks.menus import accuracy, finder, speed

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group()
def main() -> None:
    """Print one benchmark's tables as Markdown."""


@main.command("accuracy")
@click.argument("data", type=FOLDER)
def measure_accuracy(data: Path) -> None:
    """Compare the models on the public logs under DATA/menus and DATA/logs."""
    accuracy.report(data)


@main.command("finder")
@click.argument("pages", type=FOLDER)
def measure_finder(pages: Path) -> None:
    """Look for the main menu of each unpacked page, in both browsers."""
    finder.report(pages)


@main.command("speed")
def measure_speed() -> None:
    """Time the API against an empty request, and one visitor up to a million clicks."""
    speed.report()


main()
