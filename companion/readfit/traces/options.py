"""What a person can say about how to read a log. It loads nothing heavy."""

from typing import Any, Literal, TypeVar

import msgspec

from readfit.errors import ReadfitError

Options = TypeVar("Options", bound=msgspec.Struct)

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


def with_changes(options: Options, changes: dict[str, Any]) -> Options:
    """Options with a Python caller's keywords applied, checked as the API checks its requests."""
    fields = msgspec.structs.asdict(options) | changes
    try:
        plain = msgspec.to_builtins(fields, enc_hook=lambda value: value.tolist())  # numpy's
        return msgspec.convert(plain, type(options))
    except (msgspec.ValidationError, AttributeError) as error:
        raise ReadfitError(f"An option is not valid: {error}.") from error


def several(names: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names or ()


class LogFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A file held in memory. In JSON its content is Base64."""

    name: str
    content: bytes
