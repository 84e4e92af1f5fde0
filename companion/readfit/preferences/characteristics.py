"""The table of characteristics, and the one check that every value passes on its way in."""

import math
import re
from typing import Literal

import msgspec

from readfit.bundled import EXTENSION
from readfit.errors import ReadfitError

Value = float | str

# No quote, bracket, comma, slash or semicolon: a name stays a name in CSS, XML and LaTeX lists.
_FACE = re.compile(r"[\w .+-]{1,80}")
_HEX = r"#([0-9a-f]{6}|[0-9a-f]{3})"
_PAIR = re.compile(f"{_HEX} on {_HEX}")


class Characteristic(msgspec.Struct, frozen=True):
    name: str
    kind: Literal["number", "face", "choice", "pair"]
    unit: str = ""
    range: tuple[float, float] = (0, 0)
    step: float = 0
    values: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()

    def check(self, value: Value) -> Value:
        """The value in its one stored spelling, or an error that says what is wrong with it."""
        if self.kind == "number":
            return self.number(value)
        text = " ".join(value.lower().split()) if isinstance(value, str) else ""
        if self.kind == "face":
            if _FACE.fullmatch(name := text.strip("'\" ")):
                return name
            expected = "one font name of letters, digits, spaces and . + - _"
        elif self.kind == "pair":
            if pair := _PAIR.fullmatch(text):
                ink, paper = (
                    h if len(h) == 6 else re.sub("(.)", r"\1\1", h) for h in pair.groups()
                )
                return f"#{ink} on #{paper}"
            expected = 'two colours such as "#111111 on #fdf6e3"'
        elif text in self.values:
            return text
        else:
            expected = "one of " + ", ".join(self.values)
        raise ReadfitError(f"{self.name} must be {expected}, not {value!r:.60}.")

    def number(self, value: Value) -> float:
        try:
            number = float(value.removesuffix(self.unit) if isinstance(value, str) else value)
        except ValueError:
            number = math.nan
        if math.isnan(number):
            raise ReadfitError(f"{self.name} must be a number, not {value!r:.60}.")
        low, high = self.range
        if not low <= number <= high:
            raise ReadfitError(f"{self.name} {number:g} is out of range ({low:g} to {high:g}).")
        return tidy(number)

    def observed(self, value: Value) -> Value | None:
        """A value that a page had. Pages may have anything, so an odd one is merely unknown."""
        if self.kind == "number":
            low, high = self.range
            return self.number(value if isinstance(value, str) else min(max(value, low), high))
        try:
            return self.check(value)
        except ReadfitError:
            return None


def tidy(number: float) -> float:
    """Two decimals, and whole numbers as integers so that they are written "18", not "18.0"."""
    rounded = round(float(number), 2)
    return int(rounded) if rounded.is_integer() else rounded


CHARACTERISTICS = {
    entry.name: entry
    for entry in msgspec.json.decode(
        (EXTENSION / "shared" / "characteristics.json").read_bytes(), type=list[Characteristic]
    )
}


def characteristic(name: str) -> Characteristic:
    if name not in CHARACTERISTICS:
        known = ", ".join(CHARACTERISTICS)
        raise ReadfitError(f"Unknown characteristic {name!r:.60}. Readfit knows {known}.")
    return CHARACTERISTICS[name]
