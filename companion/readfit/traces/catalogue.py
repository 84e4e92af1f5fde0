"""The list of an interface's actions and panels, from a table."""

from pathlib import Path

import polars as pl

from readfit.errors import ReadfitError
from readfit.traces.gathering import tables
from readfit.traces.options import ReadOptions
from readfit.traces.sources import blaming
from readfit.traces.values import as_text, cleaned
from readfit.traces.vocabulary import plain


def read_catalogue(path: str | Path) -> dict[str, list[str]]:
    """Each panel's actions, from the columns `action` and, if there is one, `panel`."""
    panels: dict[str, list[str]] = {}
    for name, table, _ in tables(path, ReadOptions(action="action", panel="panel"), []):
        with blaming(name):
            columns = {plain(column).removesuffix("s"): column for column in table.sample.columns}
            if "action" not in columns:
                raise ReadfitError("A catalogue is a table with the columns “action” and “panel”.")
            wanted = [columns[role] for role in ("action", "panel") if role in columns]
            for chunk in table.chunks(wanted):
                for action, *panel in pl.DataFrame(
                    cleaned(as_text(chunk[c])) for c in wanted
                ).rows():
                    if action:
                        panels.setdefault("".join(filter(None, panel)), []).append(action)
    return panels
