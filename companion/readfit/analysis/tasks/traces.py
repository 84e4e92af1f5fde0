"""Cut a log into the traces that a task model describes."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from readfit.errors import ReadfitError
from readfit.traces.log import EventLog

Per = Literal["user", "session"]


@dataclass(frozen=True, eq=False)
class Traces:
    log: EventLog
    starts: NDArray[np.intp]  # trace n has the events starts[n]:starts[n + 1]
    per: Per = "user"

    @classmethod
    def of(cls, log: EventLog, per: Per = "user") -> "Traces":
        if not len(log):
            raise ReadfitError("The log has no events.")
        if per == "user":
            return cls(log, log.starts)
        if log.session is None:
            raise ReadfitError("The log has no sessions. Name their column with --session.")
        keys = log.user.codes.astype(np.int64) * (len(log.session.names) + 1) + log.session.codes
        _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
        order = np.argsort(firsts[numbers], kind="stable")
        starts = np.flatnonzero(np.r_[True, np.diff(keys[order]) != 0, True])
        return cls(log.take(order), starts, per)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def spans(self) -> list[tuple[int, int]]:
        return list(pairwise(self.starts.tolist()))

    def of_event(self) -> NDArray[np.int32]:
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    def users(self) -> list[str]:
        return [
            self.log.user.names[code] for code in self.log.user.codes[self.starts[:-1]].tolist()
        ]

    def session(self, trace: int) -> str | None:
        column = self.log.session if self.per == "session" else None
        return column.name_at(int(self.starts[trace])) if column else None

    def excerpt(self, event: int, before: int = 3, after: int = 2) -> "Excerpt":
        """An event among its neighbours. Past the end of its trace, pass the last event."""
        log, trace = self.log, int(self.starts.searchsorted(event, "right")) - 1
        start, stop = self.starts[trace : trace + 2].tolist()
        first = max(start, event - before)
        codes = log.action.codes[first : min(stop, event + after + 1)].tolist()
        return Excerpt(
            log.user.names[log.user.codes[event]],
            self.session(trace),
            event - start,
            log.when(event),
            *log.source(event),
            tuple(log.action.names[code] for code in codes),
            event - first,
        )


@dataclass(frozen=True)
class Excerpt:
    """A place in the log that is worth a look."""

    user: str
    session: str | None
    position: int  # in the trace, from 0
    time: str | None
    file: str
    row: int  # of data in the file, from 1
    actions: tuple[str, ...]
    marked: int  # the event's place in `actions`
