"""Choosing events by date, and dropping or renaming actions."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from readfit.errors import ReadfitError
from readfit.traces.dates import written_dates
from readfit.traces.options import ReadOptions


def matching(pattern: str, names: Iterable[str], flag: str, notes: list[str]) -> set[str]:
    """The names that equal the pattern, in which * stands for any text."""
    values = pl.Series(list(names), dtype=pl.String)
    expression = ".*".join(pl.escape_regex(part) for part in pattern.strip().split("*"))
    found = set(values.filter(values.str.contains(f"(?s)^{expression}$")))
    if not found:
        notes.append(f"No action matches --{flag} “{pattern}”.")
    return found


def renamed(names: pl.Series, options: ReadOptions, notes: list[str]) -> pl.Series:
    changes: dict[str, str] = {}
    for pattern, name in options.rename.items():
        if not name.strip():
            raise ReadfitError(f"--rename gives “{pattern}” no new name. --drop leaves it out.")
        found = matching(pattern, names.drop_nulls(), "rename", notes)
        changes = dict.fromkeys(found, name.strip()) | changes  # the first rule wins
    return names.replace(changes) if changes else names


def outside_dates(
    time: NDArray[np.float64] | None, dated: bool, options: ReadOptions
) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    """Each cause with the rows that it leaves out. Both ends count, a last day in full."""
    for flag, text in (("since", options.since), ("until", options.until)):
        if text is None:
            continue
        if time is None:
            raise ReadfitError(f"--{flag} needs a time column, and this log has none.")
        limit = _moment(str(text), flag, options.day_first) if dated else _seconds(str(text), flag)
        if flag == "since":
            yield f"before {text}", time < limit
        elif dated and ":" not in str(text):
            yield f"after {text}", time >= limit + 86400
        else:
            yield f"after {text}", time > limit


def _moment(text: str, flag: str, day_first: bool | None) -> float:
    by_day, by_month = (reading.item() for reading in written_dates(pl.Series([text])))
    readings = {by_day, by_month} if day_first is None else {by_day if day_first else by_month}
    if len(readings := readings - {None}) != 1:
        raise ReadfitError(f"Write --{flag} as 2024-01-31 or 2024-01-31T09:30, not “{text}”.")
    return float(readings.pop())


def _seconds(text: str, flag: str) -> float:
    if not re.fullmatch(r"-?\d+(\.\d+)?", text):
        raise ReadfitError(f"This log’s times are not dates, so --{flag} takes seconds.")
    return float(text)
