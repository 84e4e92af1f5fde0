"""The reader's own recorded traces, as a log like any other."""

from dataclasses import replace
from pathlib import Path

import msgspec
import polars as pl

from readfit.errors import ReadfitError
from readfit.traces.log import EventLog
from readfit.traces.options import ReadOptions
from readfit.traces.reading import read_log
from readfit.traces.store import TraceStore


def own_log(home: Path, options: ReadOptions) -> EventLog:
    """There is one reader, so their sessions are the users unless the options name a column."""
    frame = TraceStore(home).frame()
    if frame.is_empty():
        raise ReadfitError(
            "No traces recorded yet. Name a log file, or turn on recording in the extension."
        )
    # A reader knows a session by when it began.
    starts = frame.group_by("session").agg(pl.col("time").min()).iter_rows()
    names = {session: f"{start.astimezone():%Y-%m-%d %H:%M}" for session, start in starts}
    frame = frame.with_columns(pl.col("session").replace(names))
    log = read_log(frame, msgspec.structs.replace(options, user=options.user or "session"))
    note = "Read your own recording." + ("" if options.user else " Each session counts as a user.")
    files = (("your recording", len(frame)),)
    notes = (note, *log.reading.notes)
    return replace(log, reading=replace(log.reading, files=files, guessed=(), notes=notes))
