"""Cutting a log into sequences, and spelling them in the chosen alphabet."""

from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.patterns.settings import (
    DEFAULT_GAP,
    DEFAULT_MIN_LENGTH,
    ROLES,
    PatternOptions,
    Role,
)
from readfit.analysis.patterns.text import Ints, Text
from readfit.errors import ReadfitError
from readfit.traces.log import EventLog

# Pauses to try in turn: the usual two minutes, a web session's half hour, and none.
GAPS = (DEFAULT_GAP, 1800.0, inf)
# A pause is too short for the log when it strands this share of the events in sequences that
# cannot hold a pattern.
STRANDED = 0.25
OTHER_AUTHOR = " (another author)"


@dataclass(frozen=True, eq=False)
class Sequences:
    log: EventLog
    text: Text
    names: tuple[str, ...]  # of the symbols
    action: Ints  # the log's action behind each symbol
    repeated: NDArray[np.bool_]  # whether each symbol stands for a run
    order: Ints  # the log's events, sequence by sequence
    bounds: Ints  # step `i` stands for `order[bounds[i]:bounds[i + 1]]`
    split_by: tuple[Role, ...]
    gap: float

    def events(self, positions: Ints) -> Ints:
        """The log's event that each of these steps begins with."""
        return self.order[self.bounds[positions]]

    def spell(self, symbols: list[int]) -> tuple[str, ...]:
        return tuple([self.names[symbol] for symbol in symbols])


def split(log: EventLog, options: PatternOptions) -> Sequences:
    roles = _roles(log, options)
    bounds: Ints = np.arange(len(log) + 1, dtype=np.int32)
    order, opens = _gather(log, roles, bounds[:-1])
    gap = inf
    if log.time is not None:
        pauses = np.diff(log.time[order], prepend=0)
        pauses.round(6, out=pauses)  # 120.3 − 0.3 is no more than 120
        gap = _choose_gap(pauses, opens) if options.gap is None else options.gap
        opens |= pauses > gap

    actions, names = log.action.codes[order if roles else slice(None)], log.action.names
    if not (options.compact or options.authorship):
        text, same = Text(actions, opens, len(names)), np.arange(len(names))
        return Sequences(log, text, names, same, same < 0, order, bounds, roles, gap)

    # A symbol is 4 × action + 2 × (by another author) + (a run), renumbered below.
    symbols = actions * 4
    begins = opens | (not options.compact)
    begins[1:] |= actions[1:] != actions[:-1]
    if options.authorship:
        if log.author is None:
            raise ReadfitError("--authorship needs to know who acted: name the --author column.")
        authors = log.author.codes[order]
        changed = ~opens[1:] & (authors[1:] != authors[:-1]) & (authors[1:] >= 0)
        changed &= authors[:-1] >= 0
        symbols[1:][changed] += 2
        begins[1:] |= changed
    bounds = bounds[np.append(begins, True)]
    if options.compact:
        symbols, opens = symbols[begins] + (np.diff(bounds) > 1), opens[begins]
    present = np.zeros(4 * len(log.action.names), dtype=bool)
    present[symbols] = True
    used = np.flatnonzero(present)
    # A run of `zoom` must not read as the log's own `zoom+`.
    taken = set(names)
    runs = [name + (" (repeated)" if f"{name}+" in taken else "+") for name in names]
    names = tuple(
        (runs if symbol & 1 else names)[symbol // 4] + OTHER_AUTHOR * (symbol >> 1 & 1)
        for symbol in used.tolist()
    )
    text = Text((present.cumsum(dtype=np.int32) - 1)[symbols], opens, len(used))
    return Sequences(log, text, names, used // 4, used % 2 == 1, order, bounds, roles, gap)


def _roles(log: EventLog, options: PatternOptions) -> tuple[Role, ...]:
    if options.split_by is None:
        # Recorded traces have an object that nobody named: the control, new at almost every step.
        wanted = {"session", "stage"} | ({"object"} & set(log.reading.columns))
    else:
        wanted = {*options.split_by, options.unit}
        if absent := [role for role in options.split_by if getattr(log, role) is None]:
            raise ReadfitError(f"To split by {absent[0]}, name its column with --{absent[0]}.")
    return tuple(role for role in ROLES if role in wanted and getattr(log, role) is not None)


def _gather(log: EventLog, roles: tuple[Role, ...], order: Ints) -> tuple[Ints, NDArray[np.bool_]]:
    """The events with each part's together and still in time order, and where parts begin."""
    part: Ints = log.user.codes.astype(np.int64) if roles else log.user.codes
    for role in roles:
        column = getattr(log, role)
        if (int(part.max(initial=0)) + 1) * (len(column.names) + 1) >= 2**63:
            part = np.unique(part, return_inverse=True)[1]
        part = part * (len(column.names) + 1) + column.codes + 1
    if roles:
        order = part.argsort(kind="stable").astype(np.int32)
        part = part[order]
    return order, np.append(True, part[1:] != part[:-1])


def _choose_gap(pauses: NDArray[np.float64], opens: NDArray[np.bool_]) -> float:
    def stranded(gap: float) -> int:
        lengths = np.diff(np.flatnonzero(opens | (pauses > gap)), append=len(opens))
        return int(lengths[lengths < DEFAULT_MIN_LENGTH].sum())

    anyway = stranded(inf)
    return next(gap for gap in GAPS if stranded(gap) - anyway <= STRANDED * len(opens))
