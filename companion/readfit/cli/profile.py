"""`readfit profile`: show, import, export and forget."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from readfit.cli.output import json_option, print_json
from readfit.cli.profile_options import device_option, open_store, sites_option
from readfit.errors import ReadfitError
from readfit.exporting import FORMATS, export
from readfit.preferences import importing
from readfit.preferences.characteristics import CHARACTERISTICS
from readfit.preferences.overview import overview
from readfit.preferences.wording import describe, title


@click.group()
def profile() -> None:
    """Show, import, export or reset your reading profile."""


@profile.command()
@json_option
def show(as_json: bool) -> None:
    """Say what Readfit has learned, for each device and site."""
    with open_store().reading() as held:
        learned = overview(held)
    if as_json:
        print_json(learned)
        return
    if not learned.devices:
        click.echo("Nothing is learned yet. Change some text on a page, and look again.")
    for part in learned.devices:
        click.secho(f"{part.name} (device {part.device.id})", bold=True)
        for one in part.preferences:
            click.echo(f"  {one.title}: {one.summary}. {one.status}. {one.reason}")
        if not part.preferences:
            click.echo("  Nothing is learned yet.")
    for site in learned.sites:
        click.secho(site.site, bold=True)
        for line in (*["Readfit is off here"] * site.off, *site.rules):
            click.echo(f"  {line}.")


@profile.command("import")
@click.argument("file", type=click.File("rb"))
@json_option
def import_file(file: BinaryIO, as_json: bool) -> None:
    """Merge FILE, a Readfit profile or an AfA PNP, into your profile."""
    store = open_store()
    try:
        result = importing.import_profile(store, file.read(importing.MAX_BYTES + 1))
    except ReadfitError as error:
        raise ReadfitError(f"Nothing was imported from {file.name}. {error}") from error
    print_json(result) if as_json else click.echo(result.message)


@profile.command("export")
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="xml")
@click.option("-o", "--output", type=Path, metavar="FILE", help="By default, standard output.")
@device_option
@sites_option
def export_file(form: str, output: Path | None, device: str | None, with_sites: bool) -> None:
    """Write your profile for another computer or another program."""
    store = open_store()
    if output and output.resolve() in store.home.glob("profile.*"):
        raise ReadfitError(f"{output} is Readfit's own copy. Choose another place.")
    content = export(store, form, device, with_sites=with_sites)
    with click.open_file(output or "-", "wb") as file:
        file.write(content)


@profile.command()
@click.argument("name", type=click.Choice(list(importing.STARTERS)))
def starter(name: str) -> None:
    """Take a head start. Only the settings are stored, and none replaces what is learned."""
    store, comforts = open_store(), importing.starter(name)
    importing.adopt(store, comforts, "set-up", overrule=False)
    for trait, comfort in store.policy().comforts().items():
        click.echo(f"{title(trait)}: {describe(trait, comfort)}.")


@profile.command()
@click.argument("characteristic", type=click.Choice(list(CHARACTERISTICS)))
def forget(characteristic: str) -> None:
    """Forget one characteristic, on every device and site."""
    open_store().forget(characteristic)
    click.echo(f"{title(characteristic)} is forgotten.")


@profile.command()
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
def reset(yes: bool) -> None:
    """Forget everything that was learned, on synced computers too. Browsers stay connected."""
    if not yes and sys.stdin.isatty() and sys.stdout.isatty():
        click.confirm("Forget everything that Readfit has learned?", abort=True)
    open_store().reset()
    click.echo("Your profile is empty again.")
