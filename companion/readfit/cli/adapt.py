"""`readfit adapt`."""

from pathlib import Path

import click

from readfit.cli.output import json_option, print_json
from readfit.cli.profile_options import device_option, open_store
from readfit.documents.adapt import adapt_document
from readfit.exporting import known_policy
from readfit.preferences.wording import title
from readfit.prose import joined


@click.command()
@click.argument("document", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("-o", "--output", type=Path, metavar="FILE", required=True, help="The copy to write.")
@device_option
@json_option
def adapt(document: Path, output: Path, device: str | None, as_json: bool) -> None:
    """Write a copy of an HTML, EPUB or LaTeX DOCUMENT that looks the way you need."""
    store = open_store()
    result = adapt_document(document, output, known_policy(store, device).comforts(), store.home)
    if as_json:
        print_json(result)
        return
    applied, left_out = (
        joined([title(name).lower() for name in names])
        for names in (result.applied, result.left_out)
    )
    outcome = f"with your {applied}" if applied else "but your profile has nothing to change in it"
    click.echo(f"Wrote {output}, {outcome}.")
    if left_out:
        click.echo(f"This kind of document cannot take: {left_out}.")
