"""The reader's recording as a file to pass on, which `read_log` reads with no options."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from lxml import etree
from msgspec.structs import replace

from readfit.errors import ReadfitError
from readfit.traces.recorded import Holding, Selection
from readfit.traces.store import TraceStore

if TYPE_CHECKING:
    import polars as pl

NOTHING_RECORDED = "No traces recorded yet. Turn on recording in the extension's panel."
TIME_FORMAT = "%Y-%m-%dT%H:%M:%S%.3fZ"
XES = "http://www.xes-standard.org/"


@dataclass(frozen=True)
class Preview:
    """All that an export reveals. Its selection names these sites, so no new one can slip in."""

    selection: Selection
    holdings: list[Holding]


def preview(store: TraceStore, selection: Selection) -> Preview:
    """A site's name covers its subdomains. One file never joins a study to other browsing."""
    stored = store.holdings()
    if not stored:
        raise ReadfitError(NOTHING_RECORDED)
    if selection.sites is not None:
        known = {holding.site for holding in stored if holding.site}
        sites = [site for name in selection.sites for site in _covered(name, known)]
        selection = replace(selection, sites=tuple(sites))
    holdings = store.holdings(selection)
    codes = {holding.participant or "" for holding in holdings if holding.site}
    if not codes:
        raise ReadfitError("No recorded event is within these limits.")
    if len(codes) > 1:
        flags = (f"--participant “{code}”" if code else "--no-study" for code in sorted(codes))
        raise ReadfitError(
            f"A study's events are exported on their own. Choose {' or '.join(flags)}."
        )
    (code,) = codes
    holdings = [holding for holding in holdings if (holding.participant or "") == code]
    shown = tuple(holding.site for holding in holdings if holding.site)
    return Preview(replace(selection, participant=code, sites=shown), holdings)


def _covered(name: str, known: set[str]) -> list[str]:
    host = name.strip().lower().rpartition("://")[2].partition("/")[0]
    names = (f".{host}", f".{host.rpartition(':')[0]}")  # with or without a port
    if found := [site for site in known if f".{site}".endswith(names)]:
        return found
    raise ReadfitError(f"Nothing was recorded on “{name}”.")


def export(home: Path, selection: Selection, format: str) -> tuple[str, bytes]:
    """The name that the events go under, and the file."""
    frame = TraceStore(home).frame(selection)
    if frame.is_empty():
        raise ReadfitError("No recorded event is within these limits.")
    return frame["user"][0], WRITERS[format](frame)


def _with_text_times(frame: "pl.DataFrame") -> "pl.DataFrame":
    return frame.with_columns(frame["time"].dt.to_string(TIME_FORMAT))


def _csv(frame: "pl.DataFrame") -> bytes:
    from readfit.spreadsheet import csv_bytes

    return csv_bytes(_with_text_times(frame))


def _json_lines(frame: "pl.DataFrame") -> bytes:
    return _with_text_times(frame).write_ndjson().encode()


def _parquet(frame: "pl.DataFrame") -> bytes:
    frame.write_parquet(file := BytesIO())
    return file.getvalue()


def _xes(frame: "pl.DataFrame") -> bytes:
    """One trace, the user's. Every event has every attribute, so that files agree on columns."""
    keys = {"action": "concept:name", "time": "time:timestamp"}
    events = _with_text_times(frame).drop("user").fill_null("").rename(keys)
    # One element, filled in again for each event, is several times faster than a new one.
    event = etree.Element("event")
    fields = [
        etree.SubElement(event, "date" if key == keys["time"] else "string", key=key)
        for key in events.columns
    ]
    event.tail = "\n"
    with etree.xmlfile(file := BytesIO(), encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("log", {"xes.version": "1.0", "xmlns": XES}):
            for name in ("Concept", "Time"):
                prefix = name.lower()
                uri = f"{XES}{prefix}.xesext"
                xml.write(etree.Element("extension", name=name, prefix=prefix, uri=uri))
            with xml.element("trace"):
                xml.write(etree.Element("string", key=keys["action"], value=frame["user"][0]), "\n")
                for row in events.iter_rows():
                    for field, value in zip(fields, row, strict=True):
                        field.set("value", value)
                    xml.write(event)
    return file.getvalue()


WRITERS: dict[str, Callable[["pl.DataFrame"], bytes]] = {
    "csv": _csv,
    "jsonl": _json_lines,
    "parquet": _parquet,
    "xes": _xes,
}
