"""What every command's `--json` shares."""

import click
import msgspec

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def print_json(result: object) -> None:
    """Print dataclasses, structs and plain values as the only thing on standard output."""
    click.echo(msgspec.json.encode(result))
