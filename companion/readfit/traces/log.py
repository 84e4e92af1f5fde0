"""The one shape in which every analysis sees a log."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import compress
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

MISSING = -1
OPTIONAL_ROLES = ("session", "object", "panel", "author", "stage", "label", "group")
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, eq=False)
class Coded:
    """A column of text as integers: event `i` has `names[codes[i]]`, or nothing at `MISSING`.

    Every name is in use.
    """

    codes: NDArray[np.int32]
    names: tuple[str, ...]
    unmasked: tuple[str, ...] | None = None  # where `names` are masked: to match on, never to show

    @classmethod
    def of(cls, values: Sequence[str | None]) -> Self:
        names = tuple(sorted({value for value in values if value is not None}))
        index = {None: MISSING} | {name: code for code, name in enumerate(names)}
        return cls(np.array([index[value] for value in values], dtype=np.int32), names)

    def name_at(self, event: int) -> str | None:
        code = int(self.codes[event])
        return None if code == MISSING else self.names[code]

    def take(self, events: NDArray[Any]) -> "Coded":
        """These events alone, without the names that they do not use."""
        codes = self.codes[events]
        used = np.zeros(len(self.names) + 1, dtype=bool)  # the last place stands for MISSING
        used[codes] = True
        if used[:-1].all():
            return replace(self, codes=codes)
        renumbered = np.cumsum(used, dtype=np.int32) - 1
        renumbered[-1] = MISSING
        kept = used.tolist()
        unmasked = self.unmasked and tuple(compress(self.unmasked, kept))
        return Coded(renumbered[codes], tuple(compress(self.names, kept)), unmasked)


@dataclass(frozen=True)
class Reading:
    """How a log was read: what a person needs to know in order to trust it."""

    files: tuple[tuple[str, int], ...] = ()  # each source's name and its number of rows
    columns: dict[str, str] = field(default_factory=dict)  # role -> column
    guessed: tuple[str, ...] = ()  # the roles that nobody named
    dropped: dict[str, int] = field(default_factory=dict)  # cause -> rows
    notes: tuple[str, ...] = ()

    def sentences(self) -> list[str]:
        guesses = ", ".join(f"--{role} “{self.columns[role]}”" for role in self.guessed)
        return [
            *([f"Guessed the columns: {guesses}."] if guesses else []),
            *self.notes,
            *(f"Left out {n:,} row{'s' * (n != 1)} {cause}." for cause, n in self.dropped.items()),
        ]


@dataclass(frozen=True, eq=False, repr=False)
class EventLog:
    """Events ordered by user, then by time. Users and actions are never missing."""

    user: Coded
    action: Coded
    row: NDArray[np.int32]  # each event's row among the sources' data rows, from 0
    time: NDArray[np.float64] | None = None  # seconds; None when only the order is known
    dated: bool = False  # whether `time` counts from 1970, or from some start of its own
    session: Coded | None = None
    object: Coded | None = None
    panel: Coded | None = None
    author: Coded | None = None
    stage: Coded | None = None
    label: Coded | None = None
    group: Coded | None = None
    reading: Reading = field(default_factory=Reading)

    @classmethod
    def of(
        cls,
        traces: Mapping[str, Iterable[str]],
        time: Sequence[float] | None = None,
        **columns: Sequence[str | None],
    ) -> Self:
        """A log from `{"ann": "abc", "bo": ["open", "save"]}`, kept in the order given.

        `time` and the optional columns hold one value for each event, in that same order.
        """
        lists = {user: actions for user, trace in traces.items() if (actions := list(trace))}
        users = np.repeat(np.arange(len(lists), dtype=np.int32), [*map(len, lists.values())])
        optional: dict[str, Any] = {role: Coded.of(values) for role, values in columns.items()}
        return cls(
            user=Coded(users, tuple(lists)),
            action=Coded.of([action for trace in lists.values() for action in trace]),
            row=np.arange(len(users), dtype=np.int32),
            time=None if time is None else np.array(time, dtype=np.float64),
            **optional,
        )

    def __len__(self) -> int:
        return len(self.row)

    def __repr__(self) -> str:
        users, actions = len(self.user.names), len(self.action.names)
        return f"<EventLog: {len(self):,} events, {users:,} users, {actions:,} actions>"

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        """User `u` has the events `starts[u]:starts[u + 1]`."""
        return self.user.codes.searchsorted(np.arange(len(self.user.names) + 1, dtype=np.int32))

    def coded(self) -> dict[str, Coded]:
        """The text columns that this log has, by role."""
        columns = {role: getattr(self, role) for role in ("user", "action", *OPTIONAL_ROLES)}
        return {role: column for role, column in columns.items() if column is not None}

    def trace(self, user: int) -> list[str]:
        codes = self.action.codes[self.starts[user] : self.starts[user + 1]]
        return [self.action.names[code] for code in codes.tolist()]

    def take(self, events: NDArray[Any]) -> Self:
        """The events of a mask, or of indices that keep each user's events together."""
        columns: dict[str, Any] = {role: c.take(events) for role, c in self.coded().items()}
        time = None if self.time is None else self.time[events]
        return replace(self, row=self.row[events], time=time, **columns)

    def when(self, event: int) -> str | None:
        """An event's time for a person: ISO 8601 in UTC, or seconds where there are no dates."""
        if self.time is None:
            return None
        seconds = float(self.time[event])
        if not self.dated:
            return f"{seconds:.10g} s"
        return (EPOCH + timedelta(seconds=seconds)).strftime("%Y-%m-%dT%H:%M:%SZ")

    def source(self, event: int) -> tuple[str, int]:
        """The file that an event came from, and its data row there, counting from 1."""
        row = int(self.row[event])
        for name, rows in self.reading.files:
            if row < rows:
                return name, row + 1
            row -= rows
        return "", row + 1
