"""CSV that a spreadsheet opens without running anything in it."""

import msgspec
import polars as pl


def csv_bytes(frame: pl.DataFrame) -> bytes:
    """Lists and records become JSON. Text that could start a formula gets a leading `'`."""
    flat = frame.with_columns(
        pl.Series(column.name, [msgspec.json.encode(cell).decode() for cell in column.to_list()])
        for column in frame
        if column.dtype.is_nested()
    )
    text = pl.col(pl.String, pl.Categorical, pl.Enum).cast(pl.String)
    safe = flat.with_columns(text.str.replace(r"^(\s*[=+\-@]|[\t\r])", "'${1}"))
    return safe.write_csv(include_bom=True).encode()
