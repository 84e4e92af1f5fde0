"""`readfit report`: every finding about a log, in one HTML file."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from readfit.cli.log_options import check_output, log_options
from readfit.cli.progress import working

if TYPE_CHECKING:
    from readfit.traces.log import EventLog

OPTIONS: dict[str, list[click.Option]] = {
    name: import_module(f"readfit.cli.{name}").REPORT_OPTIONS
    for name in ("behaviour", "patterns", "tasks")
}


# A flag that several analyses declare, such as --seed, is listed once and reaches them all.
_BY_NAME = {option.name: option for options in OPTIONS.values() for option in options}


@click.command(params=list(_BY_NAME.values()))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="report.html",
    show_default=True,
    callback=check_output,
)
@click.option("--title", help="The report’s heading.")
@click.option("--show-ids", is_flag=True, help="Show real ids, query strings and email addresses.")
@log_options
def report(log: "EventLog", output: Path, title: str | None, show_ids: bool, **values: Any) -> None:
    """Write every finding about a log to one HTML file, which opens offline."""
    from readfit.reports.report import report as make_report

    context = click.get_current_context()
    given = [
        n
        for n in values
        if context.get_parameter_source(n) == click.core.ParameterSource.COMMANDLINE
    ]
    chosen: dict[str, Any] = {
        analysis: {option.name: values[option.name] for option in options if option.name in given}
        for analysis, options in OPTIONS.items()
    }
    with working("Analysing") as step:
        made = make_report(log, title=title, show_ids=show_ids, progress=step, **chosen)
    made.save(output)
    click.echo(f"Wrote {output}")
