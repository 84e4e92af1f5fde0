"""Numbers as they stand in a sentence."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(share: float) -> str:
    """Never rounded to 0% or 100%, which would say “nobody” or “everybody”."""
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
