"""Formats that a library reads as a frame: Parquet, workbooks, and polars or pandas frames."""

from collections.abc import Collection, Iterator
from typing import Any

import polars as pl

from readfit.errors import ReadfitError
from readfit.traces.formats.table import (
    HEADER_ROWS,
    SAMPLE_ROWS,
    Table,
    blank_rows,
    find_header,
    header_score,
)
from readfit.traces.formats.text import whole_lines
from readfit.traces.sources import Source


def frame_table(frame: Any) -> Table:
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return _lazy_table(frame.lazy())
    if not hasattr(frame, "reset_index"):
        raise ReadfitError(f"A log is a path or a data frame, not a {type(frame).__name__}.")
    if any(frame.index.names) and not set(frame.index.names) & set(frame.columns):
        frame = frame.reset_index()
    columns = {str(name): column for name, column in frame.items()}
    return Table(
        pl.DataFrame({name: _series(c.iloc[:SAMPLE_ROWS]) for name, c in columns.items()}),
        lambda wanted: iter([pl.DataFrame({name: _series(columns[name]) for name in wanted})]),
    )


def _series(column: Any) -> pl.Series:
    """A pandas column, by a way that needs no pyarrow."""
    if getattr(column.dtype, "tz", None):
        column = column.dt.tz_convert(None)
    if column.dtype.kind in "mM":
        return pl.Series(column.to_numpy(f"{column.dtype.kind}8[us]"))
    if column.dtype.kind == "f":
        return pl.Series(column.to_numpy(float, na_value=float("nan")), nan_to_null=True)
    return pl.Series(
        column.astype("string").to_numpy(object, na_value=None).tolist(), dtype=pl.String
    )


def parquet_table(source: Source) -> Table:
    try:
        return _lazy_table(pl.scan_parquet(source.whole()))
    except pl.exceptions.PolarsError as error:
        raise ReadfitError(f"It is not whole Parquet ({error}).") from error


def _lazy_table(frame: pl.LazyFrame) -> Table:
    head = frame.head(SAMPLE_ROWS).collect()
    columns = {
        name: values
        for column in head
        for name, values in _leaves(column.name, pl.col(column.name), head)
    }

    def chunks(wanted: list[str]) -> Iterator[pl.DataFrame]:
        chosen = frame.select(columns[name].alias(name) for name in wanted)
        return chosen.collect_batches(chunk_size=500_000)

    return Table(head.select(values.alias(name) for name, values in columns.items()), chunks)


def _leaves(name: str, values: pl.Expr, head: pl.DataFrame) -> Iterator[tuple[str, pl.Expr]]:
    """Nested fields under dotted names. GA4's lists of keys and values count as records."""
    column = head.select(values).to_series()
    kind = column.dtype
    if isinstance(kind, pl.Struct):
        for field in kind.fields:
            yield from _leaves(f"{name}.{field.name}", values.struct.field(field.name), head)
    elif isinstance(kind, pl.List) and isinstance(kind.inner, pl.Struct):
        fields = kind.inner.to_schema()
        if {"key", "value"} <= set(fields):
            for key in column.explode().struct.field("key").drop_nulls().unique().sort():
                entry = values.list.filter(pl.element().struct.field("key") == key).list.first()
                value = entry.struct.field("value")
                if isinstance(typed := fields["value"], pl.Struct):
                    parts = (value.struct.field(f.name).cast(pl.String) for f in typed.fields)
                    value = pl.coalesce(parts)
                yield f"{name}.{key}", value
    elif not kind.is_nested():
        yield name, values


def workbook_table(
    source: Source, sheet: str | None, named: Collection[str], notes: list[str]
) -> Table:
    import fastexcel

    try:
        book = fastexcel.read_excel(source.whole())
        if sheet is not None and sheet not in book.sheet_names:
            raise ReadfitError(f"It has no sheet “{sheet}”, only: {', '.join(book.sheet_names)}.")
        sheets = {
            name: book.load_sheet(name, header_row=None, dtypes="string").to_polars()
            for name in ([sheet] if sheet else book.sheet_names)
        }
    except fastexcel.FastExcelError as error:
        raise ReadfitError("It is not a workbook that opens. Is it damaged or locked?") from error
    scores = {
        name: max(header_score(row, named) for row in cells.head(HEADER_ROWS).rows())
        for name, cells in sheets.items()
        if not cells.is_empty()
    }
    likely = [name for name, score in scores.items() if score == max(scores.values())]
    if not likely:
        return Table.of(pl.DataFrame())
    if len(likely) > 1:
        raise ReadfitError(f"Choose a sheet with --sheet: {', '.join(likely)}.")
    if len(scores) > 1:
        notes.append(f"Read the sheet “{likely[0]}”. --sheet chooses another.")
    cells = sheets[likely[0]]
    start, names = find_header(cells.head(HEADER_ROWS).rows(), named)
    cells = cells[start:].rename(dict(zip(cells.columns, names, strict=True)))
    return Table.of(cells.filter(~blank_rows(cells)))


def sequences_table(blocks: Iterator[bytes]) -> Table:
    """SPMF's format: one sequence on each line, as in `open -1 save -1 -2`."""
    lines = b"".join(whole_lines(blocks)).decode().split("\n")
    sequences = pl.DataFrame({"action": [line for line in lines if line.strip()]})
    steps = sequences.with_row_index("sequence", 1).with_columns(
        pl.col("action").str.replace(r"\s*-1 -2\s*$", "").str.split(" -1 ")
    )
    return Table.of(steps.explode("action"))
