"""Numbers and lists as they stand in a sentence."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(share: float) -> str:
    """Never rounded to 0% or 100%, which would say “nobody” or “everybody”."""
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def joined(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def listed(names: Sequence[str], last: str = "or", most: int = 8) -> str:
    """Names from a user's file: quoted, and only counted after the first `most`."""
    rest = [counted(len(names) - most, "other")] * (len(names) > most)
    return joined([*(f"“{name}”" for name in names[:most]), *rest], last)
