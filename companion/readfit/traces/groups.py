"""Each user's group, from a second table."""

from typing import Any

import numpy as np
import polars as pl

from readfit.errors import ReadfitError
from readfit.traces.columns import resolve
from readfit.traces.gathering import tables
from readfit.traces.log import Coded
from readfit.traces.options import ReadOptions
from readfit.traces.sources import blaming
from readfit.traces.values import as_text, cleaned
from readfit.traces.vocabulary import plain


def read_groups(
    source: Any, user: Coded, options: ReadOptions, notes: list[str]
) -> tuple[Coded, str]:
    """The group of every event, and the column that it came from."""
    wanted = ReadOptions(group=options.group, encoding=options.encoding)
    group_of: dict[str, str] = {}
    column = ""
    for name, table, _ in tables(source, wanted, notes):
        with blaming(name):
            if table.sample.is_empty():
                raise ReadfitError("It holds no rows.")
            rows = pl.concat(table.chunks(table.sample.columns))[table.sample.columns]
            rows = pl.DataFrame(cleaned(as_text(values)) for values in rows)
            key, column = _columns(rows, user, options.group)
            for who, group in rows.select(key, group=column).drop_nulls().iter_rows():
                if group_of.setdefault(who, group) != group:
                    raise ReadfitError(f"“{who}” is in both “{group_of[who]}” and “{group}”.")
    groups = Coded.of([group_of.get(name) for name in user.names])
    if lacking := int(np.sum(groups.codes < 0)):
        notes.append(f"Users with no group in the second file: {lacking:,} of {len(user.names):,}.")
    return Coded(groups.codes[user.codes], groups.names), column


def _columns(rows: pl.DataFrame, user: Coded, named: str | None) -> tuple[str, str]:
    """The users' column is the one that holds most of the log's users."""
    group = resolve(named, rows.columns, "group")[0] if named else None
    known = set(user.names)
    shared = {c.name: len(known.intersection(c)) for c in rows if c.name != group}
    if not any(shared.values()):
        raise ReadfitError(f"No column holds the log’s users, such as “{user.names[0]}”.")
    # Row numbers can match numeric ids as well as the ids do, but they have no heading.
    key = max(
        shared, key=lambda name: (not name.startswith("column ") and shared[name], shared[name])
    )
    others = [name for name in rows.columns if name != key]
    likely = [group] if group else [n for n in others if "group" in plain(n)] or others
    if len(likely) != 1:
        raise ReadfitError(f"Say with --group which column holds the groups: {', '.join(others)}.")
    return key, likely[0]
