"""From files or frames to an `EventLog`."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import polars as pl

from readfit.errors import ReadfitError
from readfit.traces.log import OPTIONAL_ROLES, Coded, EventLog, Reading
from readfit.traces.options import LogFile, ReadOptions

USUAL = {
    "user": ("user", "user_id", "student", "sequence"),
    "time": ("time", "timestamp", "seconds", "timecreated"),
    "action": ("action", "event", "eventtype", "item", "app"),
    "session": ("session", "session_id"),
}


def read_log(
    source: Any, options: ReadOptions | None = None, *, groups: Any = None, **changes: Any
) -> EventLog:
    """Read a file, a frame or a list of them."""
    options = msgspec.structs.replace(options or ReadOptions(), **changes)
    sources = source if isinstance(source, list | tuple) else [source]
    frame = pl.concat([_table(one) for one in sources], how="diagonal_relaxed")
    columns, guessed = {}, []
    for role in ("user", "time", "action", *OPTIONAL_ROLES):
        named = getattr(options, role)
        named = named[0] if named and isinstance(named, tuple) else named
        found = named or next((c for c in frame.columns if c.lower() in USUAL.get(role, ())), None)
        if found and found != "none":
            if found not in frame.columns:
                raise ReadfitError(f"There is no column “{found}”.")
            columns[role] = found
            guessed += [] if named else [role]
    events = frame.select(**{role: pl.col(c).cast(pl.String) for role, c in columns.items()})
    events = events.with_row_index("row").with_columns(
        user=pl.col("user").fill_null("all") if "user" in columns else pl.lit("all")
    )
    dated = False
    if "time" in columns:
        time = events["time"].cast(pl.Float64, strict=False)
        if time.null_count():
            time = events["time"].str.to_datetime(time_zone="UTC").dt.epoch("us") / 1e6
        dated = bool((time > 1e8).all())
        events = events.with_columns(time=time).sort("time", maintain_order=True)
    events = events.sort("user", maintain_order=True)
    coded: dict[str, Any] = {
        role: Coded.of(events[role].to_list()) for role in {"user", *columns} - {"time"}
    }
    return EventLog(
        row=events["row"].to_numpy().astype(np.int32),
        time=events["time"].to_numpy() if "time" in columns else None,
        dated=dated,
        reading=Reading(columns=columns, guessed=tuple(guessed)),
        **coded,
    )


def _table(source: Any) -> pl.DataFrame:
    if isinstance(source, pl.DataFrame):
        return source
    content = source.content if isinstance(source, LogFile) else Path(source)
    return pl.read_csv(content, infer_schema=False, encoding="utf8-lossy")
