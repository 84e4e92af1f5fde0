"""What a request can reach: the running companion's stores, and who is calling."""

from dataclasses import dataclass
from pathlib import Path

from flask import current_app, g

from readfit.access import AccessStore, Caller
from readfit.preferences.store import ProfileStore


@dataclass(frozen=True)
class Companion:
    home: Path
    port: int
    access: AccessStore
    profile: ProfileStore


def companion() -> Companion:
    found: Companion = current_app.extensions["readfit"]
    return found


def caller() -> Caller:
    """The holder of this API request's token."""
    found: Caller = g.caller
    return found
