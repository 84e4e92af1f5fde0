"""Erasing everything that Readfit holds about its reader. Each store has one line here."""

import shutil
from pathlib import Path

from readfit.access import AccessStore
from readfit.menus.store import StateStore
from readfit.preferences.store import ProfileStore
from readfit.preferences.sync import stop_syncing
from readfit.traces.store import TraceStore


def erase_everything(home: Path) -> None:
    """Pairings stay, since a browser must be told to wipe its own storage."""
    # First, so that no extension sends its outbox into the emptied profile.
    AccessStore(home).mark("erasure", renew=True)
    profile = ProfileStore(home)
    stop_syncing(profile)
    profile.erase()
    TraceStore(home).erase()
    for database in (home / "shortcuts.db", home / "menus.db"):
        if database.exists():
            menus = StateStore(database)
            with menus.transaction():
                menus.erase(None)
    if (home / "fonts").exists():
        shutil.rmtree(home / "fonts")
