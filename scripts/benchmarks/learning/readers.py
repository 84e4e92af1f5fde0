"""Simulated readers. They know only whether what they see is comfortable, and never plan ahead."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from readfit.preferences.characteristics import Value
from readfit.preferences.classes import family

FAVOURITES = ("atkinson hyperlegible", "lexend", "verdana")


@dataclass(frozen=True)
class Need:
    """Whether a value suits on a page that has another of its own, and what to ask for."""

    suits: Callable[[Value, Value], bool]
    wish: Callable[[Random], Value]


@dataclass(frozen=True)
class Reader:
    characteristic: str
    before: Need
    after: Need | None = None  # the need from half-way on
    on_odd_sites: Need | None = None  # the need on the one site in fifty that is a special case


def at_least(least: float, spread: int = 2, too_much: float = 1.25) -> Need:
    """Asks for a different value each time, and minds being given far more than is needed."""

    def suits(shown: Value, original: Value) -> bool:
        return least <= float(shown) <= max(least * too_much, float(original))

    return Need(suits, lambda rng: least + rng.randint(0, spread))


def at_most(most: float) -> Need:
    def suits(shown: Value, original: Value) -> bool:
        return min(most * 0.8, float(original)) <= float(shown) <= most

    return Need(suits, lambda rng: most - rng.randint(0, 1))


def face(rng: Random, *, only_serifs: bool) -> Need:
    """One who minds only serifs wants other pages left alone."""
    favourite = rng.choice(FAVOURITES)

    def suits(shown: Value, original: Value) -> bool:
        leave_alone = only_serifs and family(str(original)) != "serif"
        return shown == (original if leave_alone else favourite)

    return Need(suits, lambda _: favourite)


NOTHING = Need(lambda shown, original: shown == original, lambda _: 16)


def _changing(rng: Random, *, rising: bool) -> Reader:
    small = rng.randint(17, 22)
    less, more = at_least(small), at_least(small + rng.randint(6, 10))
    return Reader("font_size", less, more) if rising else Reader("font_size", more, less)


KINDS: dict[str, Callable[[Random], Reader]] = {
    "Larger text": lambda rng: Reader("font_size", at_least(rng.randint(17, 32))),
    "Smaller text": lambda rng: Reader("font_size", at_most(rng.randint(11, 13))),
    "Another face": lambda rng: Reader("font_face", face(rng, only_serifs=False)),
    "No serifs": lambda rng: Reader("font_face", face(rng, only_serifs=True)),
    "More contrast": lambda rng: Reader("contrast", at_least(rng.randint(10, 17), too_much=2)),
    "Need goes up": lambda rng: _changing(rng, rising=True),
    "Need goes down": lambda rng: _changing(rng, rising=False),
    "Need ends": lambda rng: Reader("font_size", at_least(rng.randint(17, 32)), NOTHING),
    "Larger, but not on 2% of sites": lambda rng: Reader(
        "font_size", at_least(rng.randint(17, 32)), on_odd_sites=NOTHING
    ),
    "Larger, but less on 2% of sites": lambda rng: Reader(
        "font_size", at_least(rng.randint(24, 32)), on_odd_sites=at_least(17)
    ),
    "Nothing": lambda _: Reader("font_size", NOTHING),
}


def slip(rng: Random, characteristic: str) -> Value:
    """A value asked for by mistake."""
    if characteristic == "font_face":
        return rng.choice((*FAVOURITES, "georgia", "comic sans ms"))
    return rng.randint(8, 40) if characteristic == "font_size" else rng.randint(2, 21)
