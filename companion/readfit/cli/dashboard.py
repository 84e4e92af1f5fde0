"""`readfit dashboard`."""

import webbrowser

import click

from readfit.access import AccessStore
from readfit.browsers.launch import has_screen
from readfit.home import data_home
from readfit.links import login_link
from readfit.running import running_port


@click.command()
def dashboard() -> None:
    """Open the dashboard, and print a link to it that works once."""
    home = data_home()
    port, access = running_port(home), AccessStore(home)
    click.echo(login_link(access, port))
    if has_screen():
        webbrowser.open(login_link(access, port))
