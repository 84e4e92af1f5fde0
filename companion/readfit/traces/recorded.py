"""What the extension records. The patterns leave no room for text from a page."""

from datetime import date, datetime, time, timedelta
from typing import Annotated

from msgspec import Meta, Struct

Milliseconds = Annotated[int, Meta(ge=0, le=32_503_680_000_000)]  # since 1970, until 3000
Words = Annotated[str, Meta(pattern=r"^[a-z ]{1,30}\Z")]
Label = Annotated[str, Meta(pattern=r"^[^\W_][^\x00-\x1f\ufffe\uffff]{0,59}\Z")]


class RecordedEvent(Struct, frozen=True, forbid_unknown_fields=True):
    time: Milliseconds
    seq: Annotated[int, Meta(ge=0, lt=2**53)]
    action: Words
    object: Annotated[str, Meta(pattern=r"^[a-z0-9 ./]{1,200}\Z")] | None = None
    panel: Words | None = None
    site: Annotated[str, Meta(pattern=r"^[\w.:\[\]][\w.:\[\]-]{0,253}\Z")] | None = None
    page: Annotated[str, Meta(pattern=r"^p[0-9a-f]{4}\Z")] | None = None
    participant: Label | None = None
    task: Label | None = None


class Period(Struct, frozen=True):
    since: Milliseconds
    until: Milliseconds


class Selection(Struct, frozen=True, kw_only=True):
    """A part of the recording. Days are local, and both ends count."""

    sites: tuple[str, ...] | None = None
    since: date | None = None
    until: date | None = None
    participant: str | None = None
    """A study's code, or "" for what was recorded outside any study."""


class Holding(Struct, frozen=True):
    """What is stored of one site. The marks of a study's tasks have no site."""

    participant: str | None
    site: str | None
    events: int
    first: str
    last: str


def day_starts(day: date, later: int = 0) -> float:
    """Milliseconds at the local midnight that begins `day`, or a day that much later."""
    within = min(max(day, date(1971, 1, 1)), date(2999, 1, 1))  # what every platform can convert
    return datetime.combine(within + timedelta(later), time()).timestamp() * 1000
