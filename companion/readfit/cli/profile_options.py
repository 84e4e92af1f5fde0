"""What the commands that use the reading profile share."""

import click

from readfit.home import data_home
from readfit.preferences.store import ProfileStore

device_option = click.option(
    "--device", metavar="ID", help="Whose preferences to use. By default, the device used last."
)
sites_option = click.option(
    "--with-sites", is_flag=True, help="Include the names of sites that have their own rules."
)


def open_store() -> ProfileStore:
    """The reader's store, with anything that they should know about it on standard error."""
    store = ProfileStore(data_home())
    for notice in store.notices:
        click.echo(notice, err=True)
    return store
