"""`readfit traces export` and `readfit traces erase`."""

import sys
from datetime import datetime
from pathlib import Path

import click

from readfit.errors import ReadfitError
from readfit.home import data_home
from readfit.traces import export as exporting
from readfit.traces.recorded import Selection
from readfit.traces.store import TraceStore

DAY = click.DateTime(["%Y-%m-%d"])
MOMENT = click.DateTime(["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"])

yes_option = click.option("-y", "--yes", is_flag=True, help="Do not ask first.")


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Standard output by default.",
)
@click.option(
    "--format",
    type=click.Choice(list(exporting.WRITERS), case_sensitive=False),
    help="By default the ending of the file's name, or csv.",
)
@click.option(
    "--site", "sites", multiple=True, help="Only this site and its subdomains. Repeat it."
)
@click.option("--since", type=DAY, metavar="YYYY-MM-DD", help="The first day to include.")
@click.option("--until", type=DAY, metavar="YYYY-MM-DD", help="The last day to include.")
@click.option("--participant", metavar="CODE", help="Only the study in which you have this code.")
@click.option("--no-study", is_flag=True, help="Only what was recorded outside studies.")
@yes_option
def export(
    output: Path | None,
    format: str | None,
    sites: tuple[str, ...],
    since: datetime | None,
    until: datetime | None,
    participant: str | None,
    no_study: bool,
    yes: bool,
) -> None:
    """Write your recording under a pseudonym, after showing the sites and dates in it."""
    format = format or (output and output.suffix[1:].lower()) or "csv"
    if format not in exporting.WRITERS:
        raise ReadfitError(f"“{format}” is no format. Give --format {'|'.join(exporting.WRITERS)}.")
    if no_study and participant:
        raise ReadfitError("Give either --participant or --no-study.")
    if format == "parquet" and not output and sys.stdout.isatty():
        raise ReadfitError("Parquet is not text. Name a file with -o.")
    home = data_home()
    selection = Selection(
        sites=sites or None,
        since=since.date() if since else None,
        until=until.date() if until else None,
        participant="" if no_study else participant,
    )
    preview = exporting.preview(TraceStore(home), selection)
    click.echo("The export reveals when you used these sites:", err=True)
    rows = [(holding.site or "(task marks)", holding) for holding in preview.holdings]
    width = max(len(name) for name, _ in rows)
    for name, held in rows:
        click.echo(
            f"  {name:{width}}  {held.first} to {held.last}  events: {held.events:,}", err=True
        )
    if not yes and sys.stdin.isatty():
        click.confirm("Export them? (--site, --since and --until limit it)", abort=True, err=True)
    user, content = exporting.export(home, preview.selection, format)
    if output:
        output.write_bytes(content)
    else:
        click.echo(content, nl=False)
    click.echo(f"Exported under the name “{user}”{f' to {output}' if output else ''}.", err=True)


@click.command()
@click.option(
    "--since", type=MOMENT, metavar="DATE", help="Keep what came before “2027-01-31 14:00”."
)
@yes_option
def erase(since: datetime | None, yes: bool) -> None:
    """Erase your recording for good. Your reading profile stays."""
    if not yes and sys.stdin.isatty():
        scope = f"since {since:%Y-%m-%d %H:%M}" if since else "so far"
        click.confirm(f"Erase everything that was recorded {scope}?", abort=True, err=True)
    start = max(since, datetime(1971, 1, 1)).timestamp() * 1000 if since else 0
    count = TraceStore(data_home()).erase(start)
    click.echo(
        f"Events erased: {count:,}. Any that still wait in a browser go when it next reaches the "
        "companion. The switch for recording is in the extension's panel."
    )
