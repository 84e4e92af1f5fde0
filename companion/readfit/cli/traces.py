"""`readfit traces`: what a log holds, and the reader's own traces."""

import gzip
from pathlib import Path
from typing import TYPE_CHECKING

import click

from readfit.bundled import EXAMPLE_LOG
from readfit.cli.log_options import log_options
from readfit.cli.output import json_option, print_json
from readfit.cli.own_traces import erase, export

if TYPE_CHECKING:
    from readfit.traces.log import EventLog


@click.group(commands=[export, erase])
def traces() -> None:
    """Summarise a log, or export or erase your own traces."""


@traces.command()
@click.option("--all-transitions", is_flag=True, help="With --json: every transition’s count.")
@json_option
@log_options
def summary(log: "EventLog", all_transitions: bool, as_json: bool) -> None:
    """Count a log’s events, users and actions, and say how it was read."""
    from readfit.analysis.summary import summarise

    result = summarise(log, None) if all_transitions else summarise(log)
    if as_json:
        return print_json(result)
    from readfit.cli.terminal import print_section

    return print_section(result.section())


@traces.command()
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), default="library.csv", show_default=True
)
def example(output: Path) -> None:
    """Write a small made-up log to try Readfit on."""
    with output.open("xb") as file:
        file.write(gzip.decompress(EXAMPLE_LOG.read_bytes()))
    click.echo(f"Wrote {output}")
