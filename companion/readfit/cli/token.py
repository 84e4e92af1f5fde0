"""`readfit token`."""

import click

from readfit.access import AccessStore
from readfit.home import data_home


@click.command()
@click.argument("name")
def token(name: str) -> None:
    """Print a bearer token for the script NAME.

    Tokens of one NAME are one client, and share its `seq`. Revoke them in the dashboard.
    """
    if not name.strip() or not name.isprintable() or len(name) > 80:
        raise click.BadParameter("give 1 to 80 printable characters.", param_hint="NAME")
    click.echo(AccessStore(data_home()).script_token(name))
