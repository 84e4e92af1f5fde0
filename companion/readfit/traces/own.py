"""The reader's own recorded traces, as a log like any other."""

from pathlib import Path

from readfit.errors import ReadfitError
from readfit.traces.log import EventLog
from readfit.traces.options import ReadOptions


def own_log(home: Path, options: ReadOptions) -> EventLog:
    raise ReadfitError(
        "No traces recorded yet. Name a log file, or turn on recording in the extension."
    )
