"""XES, a few traces at a time. A trace's attributes are named `case:KEY`, as is usual."""

from collections.abc import Iterator
from itertools import chain

import polars as pl
from lxml import etree

from readfit.errors import ReadfitError
from readfit.traces.formats.table import SAMPLE_ROWS, Table
from readfit.traces.sources import Source

CASE, NAME, BATCH = "case:", "concept:name", 20_000

Trace = tuple[dict[str | None, str | None], list[dict[str | None, str | None]]]


def xes_table(source: Source) -> Table:
    traces = _traces(source)
    head = _batch(traces, SAMPLE_ROWS)
    names = {f"{CASE}{key}": None for case, _ in head for key in case if key}
    names |= {key: None for _, events in head for event in events for key in event if key}

    def chunks(wanted: list[str]) -> Iterator[pl.DataFrame]:
        for batch in chain([head], iter(lambda: _batch(traces, BATCH), [])):
            yield _frame(batch, wanted)

    return Table(_frame(head, list(names)), chunks)


def _traces(source: Source) -> Iterator[Trace]:
    parser = etree.iterparse(
        source.stream,
        tag="{*}trace",
        resolve_entities=False,
        no_network=True,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        for number, (_, trace) in enumerate(parser, 1):
            case: dict[str | None, str | None] = {NAME: f"trace {number}"}
            events = []
            for child in trace:
                if (key := child.get("key")) is not None:
                    case[key] = child.get("value")
                else:
                    events.append({field.get("key"): field.get("value") for field in child})
            yield case, events
            trace.clear()
            if (before := trace.getprevious()) is not None and (
                log := trace.getparent()
            ) is not None:
                log.remove(before)
    except etree.XMLSyntaxError as error:
        raise ReadfitError(f"It is not well-formed XES: {error.msg}.") from error
    if parser.root is None or etree.QName(parser.root).localname != "log":
        raise ReadfitError("It is XML or HTML, but not XES: its root is not <log>.")


def _batch(traces: Iterator[Trace], size: int) -> list[Trace]:
    batch = []
    for trace in traces:
        batch.append(trace)
        if (size := size - len(trace[1])) <= 0:
            break
    return batch


def _frame(traces: list[Trace], names: list[str]) -> pl.DataFrame:
    columns = []
    for name in names:
        key = name.removeprefix(CASE)
        values = [
            event.get(name, shared)
            for case, events in traces
            for shared in [case.get(key) if key != name else None]
            for event in events
        ]
        columns.append(pl.Series(name, values, pl.String))
    return pl.DataFrame(columns)
