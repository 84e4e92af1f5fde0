"""Dates and clock times as people write them, turned into seconds."""

import re

import polars as pl

_MONTHS = (
    "jan|ene feb|fév mar|mär|mrz apr|avr|abr may|mai jun|juin jul|juil aug|aoû|ago sep oct|okt nov "
    "dec|dez|déc|dic"
)
_MONTH_OF = {
    name: number for number, names in enumerate(_MONTHS.split(), 1) for name in names.split("|")
}
# Hours from UTC. CST, IST and BST each mean several zones, so they are not read.
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "jst": 9}
_ZONES |= {"est": -5, "edt": -4, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}

_PART = r"[0-9]{1,4}|\p{L}{3,10}"
_DATE = (
    r"(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+)?"
    rf"(?P<a>{_PART})(?:st|nd|rd|th)?(?P<mark>[-./,\s年]+)(?P<b>{_PART})(?:st|nd|rd|th)?"
    r"[-./,\s月]+(?P<c>[0-9]{1,4})[日.]?"
    r"(?:(?:[T:_,\s-]+|\s+at\s+)(?P<hour>[0-9]{1,2})[:.h-](?P<minute>[0-9]{1,2})"
    r"(?:[:.-](?P<second>[0-9]{1,2})(?:[.,:](?P<fraction>[0-9]+))?)?\s*(?:(?P<half>[ap])\.?m\.?)?"
    r"\s*(?P<zone>[a-z]{1,4})?\s*(?:(?P<sign>[+-])(?P<hours>[0-9]{1,2}):?(?P<minutes>[0-9]{2})?)?"
    r"(?:\s*[(\[].*[)\]])?)?$"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ])\d\d:\d\d:\d\d(?:\.(\d+))?(Z| UTC|[+-]\d\d:?\d\d)?")
_CLOCK = (
    r"(?i)^(?:1899-12-3[01] )?(?P<hour>[0-9]+):(?P<minute>[0-5][0-9])"
    r"(?::(?P<second>[0-5][0-9]))?(?:[.,](?P<fraction>[0-9]+))?\s*(?:(?P<half>[ap])m)?$"
)


def formatted(values: pl.Series, pattern: str) -> pl.Series:
    moments = values.str.to_datetime(pattern, time_unit="us", strict=False, cache=False)
    return moments.dt.epoch("us") / 1e6


def iso_dates(values: pl.Series) -> pl.Series | None:
    """The quick way, for values of exactly the first one's shape. Others come back null."""
    if not (match := _ISO.fullmatch(str(values.drop_nulls().first()))):
        return None
    between, digits, zone = match[1], len(match[2] or ""), match[3] or ""
    fraction = f".%{digits}f" if digits in (3, 6, 9) else "%.f" if digits else ""
    pattern = f"%Y-%m-%d{between}%H:%M:%S{fraction}"
    if zone[:1] in ("+", "-"):  # polars is slow with offsets, so each distinct one is read once
        zones = values.str.tail(len(zone))
        distinct = zones.unique()
        shifts = formatted("1970-01-01 00:00" + distinct, "%Y-%m-%d %H:%M%#z")
        shifts = shifts.set(~distinct.str.contains("^[+-]").fill_null(False), None)
        seconds = formatted(values.str.head(-len(zone)), pattern)
        seconds += zones.replace_strict(distinct, shifts, return_dtype=pl.Float64)
    else:
        seconds = formatted(values, pattern + zone)
    ancient = seconds < -3e10  # %Y also takes the 17 of 17-10-21
    return seconds.set(ancient, None) if ancient.any() else seconds


def _number(name: str) -> pl.Expr:
    return pl.col(name).cast(pl.Int64, strict=False)


def _time_of_day() -> pl.Expr:
    hour, afternoon = _number("hour"), pl.col("half").str.to_lowercase() == "p"
    hour = pl.when(pl.col("half").is_null()).then(hour).otherwise(hour % 12 + 12 * afternoon)
    whole = hour * 3600 + _number("minute") * 60 + _number("second").fill_null(0)
    return whole.fill_null(0) + ("0." + pl.col("fraction").fill_null("0")).cast(pl.Float64)


def clock_times(values: pl.Series) -> pl.Series:
    """Seconds from h:mm or h:mm:ss, or from mm:ss.f, which is how Excel cuts a time short."""
    parts = values.str.strip_chars().str.extract_groups(_CLOCK).struct.unnest()
    fraction = ("0." + pl.col("fraction")).cast(pl.Float64)
    short = pl.col("second").is_null() & pl.col("fraction").is_not_null()
    cut = pl.when(short).then(_number("hour") * 60 + _number("minute") + fraction)
    seconds = cut.when(pl.col("hour").is_not_null()).then(_time_of_day())
    return parts.select(seconds).to_series()


def written_dates(values: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Read day first, and month first. A date that can be read only one way is the same in both."""
    text = values.str.strip_chars().str.replace(r"^\[(.*)\]$", "$1")  # as web servers write them
    text = text.str.replace(
        r"^(\w{3}) (\w{3}) +(\d+) (\d+:\S+)( \w+)? (\d{4})$", "$1 $2 $3 $6 $4$5"
    )  # C's asctime puts the year last
    parts = text.str.extract_groups(_DATE).struct.unnest()

    def month(name: str) -> pl.Expr:
        word = pl.col(name).str.to_lowercase()
        named = [word.str.head(n).replace_strict(_MONTH_OF, default=None) for n in (4, 3)]
        return pl.coalesce(_number(name), *named)

    a, b, c = _number("a"), _number("b"), _number("c")
    year_first = a.is_not_null() & (pl.col("a").str.len_chars() == 4)
    century = pl.when(c >= 100).then(0).when(c < 70).then(2000).otherwise(1900)
    year = pl.when(year_first).then(a).otherwise(c + century)
    zone = pl.col("zone").fill_null("z").str.to_lowercase().replace_strict(_ZONES, default=None)
    offset = (_number("hours") * 3600 + _number("minutes").fill_null(0) * 60).fill_null(0)
    offset = pl.when(pl.col("sign") == "-").then(-offset).otherwise(offset) + zone * 3600
    valid = (_number("hour").fill_null(0) <= 24) & (_number("minute").fill_null(0) < 60)

    def reading(day_first: bool) -> pl.Expr:
        # Nobody who writes dots between the numbers puts the month first.
        middle = a.is_not_null() & (b.is_null() | pl.col("mark").str.contains(r"\.") | day_first)
        months = pl.when(year_first | middle).then(month("b")).otherwise(month("a"))
        days = pl.when(year_first).then(c).when(middle).then(a).otherwise(b)
        date = pl.format("{}-{}-{}", year, months, days).str.to_date("%Y-%m-%d", strict=False)
        return pl.when(valid).then(date.cast(pl.Int64) * 86400 - offset + _time_of_day())

    both = parts.select(day=reading(True), month=reading(False))
    return both["day"], both["month"]
