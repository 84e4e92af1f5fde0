"""What a person can say about how to read a log. It loads nothing heavy."""

from typing import Literal

import msgspec

NO_COLUMN = "none"  # as the user or time column: the log has none, so do not guess one


class ReadOptions(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Columns and filters. A column that is not named is guessed, or not read."""

    user: str | None = None
    time: str | tuple[str, ...] | None = None
    action: str | tuple[str, ...] = ()
    session: str | None = None
    object: str | None = None
    panel: str | None = None
    author: str | None = None
    stage: str | None = None
    label: str | None = None
    group: str | None = None
    order: str | None = None
    user_pattern: str | None = None
    missing_user: Literal["keep", "drop"] | None = None
    time_unit: Literal["ns", "us", "ms", "s", "min", "excel"] | None = None
    time_format: str | None = None
    day_first: bool | None = None
    encoding: str | None = None
    sheet: str | None = None
    since: str | None = None
    until: str | None = None
    where: dict[str, str] = {}
    drop: str | tuple[str, ...] = ()
    rename: dict[str, str] = {}


def several(names: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names or ()


class LogFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A file held in memory. In JSON its content is Base64."""

    name: str
    content: bytes
