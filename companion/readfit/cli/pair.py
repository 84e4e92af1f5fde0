"""`readfit pair`."""

import click

from readfit.access import AccessStore
from readfit.home import data_home
from readfit.links import pairing_link
from readfit.running import running_port


@click.command()
def pair() -> None:
    """Print a link that connects a reinstalled or a second extension."""
    home = data_home()
    click.echo(pairing_link(AccessStore(home), running_port(home)))
    click.echo("Open it in the browser that has the extension. It works once.", err=True)
