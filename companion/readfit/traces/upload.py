"""A log as an API request carries it. It holds content only, so no caller can name a path."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from readfit.errors import ReadfitError
from readfit.traces.options import LogFile, ReadOptions

if TYPE_CHECKING:
    from readfit.traces.log import EventLog


UPLOAD_LIMIT = 256 * 2**20


class LogUpload(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Files, or events as JSON objects. With neither, the reader's own traces."""

    files: list[LogFile] | None = None
    events: list[dict[str, Any]] | None = None
    groups: LogFile | None = None
    options: ReadOptions = msgspec.field(default_factory=ReadOptions)

    def read(self, home: Path) -> "EventLog":
        """Call this in the child process: it loads polars and numpy."""
        from readfit.traces.own import own_log
        from readfit.traces.reading import read_log

        if self.files is None and self.events is None:
            return own_log(home, self.options)
        files = list(self.files or [])
        if self.events:
            files.append(LogFile("events.jsonl", msgspec.json.Encoder().encode_lines(self.events)))
        if not files:
            raise ReadfitError("The request holds no files and no events.")
        return read_log(files, self.options, groups=self.groups)
