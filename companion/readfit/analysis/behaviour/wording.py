"""Groups in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from readfit.analysis.behaviour.grouping import FEWEST_USERS
from readfit.analysis.behaviour.result import Trait
from readfit.analysis.behaviour.structure import Verdict
from readfit.prose import counted, percent

# Hennig's reading of the mean Jaccard index.
STABILITY = ((0.75, "stable"), (0.6, "fairly stable"), (0, "unstable"))
NOTABLE = 1.5  # a ratio of lengths or of pauses that is worth a sentence


@dataclass(frozen=True)
class Side:
    """A group, or everyone else."""

    size: int
    median_events: float
    median_pause: float | None


def seconds(length: float) -> str:
    units = (("days", 86400), ("h", 3600), ("min", 60))
    unit, size = next(((u, size) for u, size in units if length >= 2 * size), ("s", 1))
    return f"{length / size:.3g} {unit}" if length < 1000 * size else f"{length / size:,.0f} {unit}"


def stability_word(stability: float | None) -> str:
    return "untested" if stability is None else next(w for low, w in STABILITY if stability >= low)


def phrase(trait: Trait) -> str:
    chain = " → ".join(f"“{action}”" for action in trait.actions)
    return f"{chain} first" if trait.kind == "start" else chain


def name(traits: Sequence[Trait], own: Side, rest: Side | None) -> str:
    if rest is None:
        return "Everyone"
    more = [phrase(trait) for trait in traits if trait.more][:2]
    less = [phrase(trait) for trait in traits if not trait.more][:1]
    shown = more[: 1 if len("".join(more)) > 44 else 2]
    parts = [f"more {' and '.join(shown)}"] if more else [f"less {one}" for one in less]
    if way := _direction(own.median_events, rest.median_events):
        parts.insert(0, "long" if way > 0 else "short")
    elif way := _direction(own.median_pause, rest.median_pause):
        parts.insert(0, "slow" if way > 0 else "quick")
    text = ", with ".join(parts) or "much like the rest"
    return text[0].upper() + text[1:]


def sentences(
    traits: Sequence[Trait], own: Side, rest: Side | None, unit: str, stability: float | None
) -> list[str]:
    """The size, the strongest contrasts, and last the stability."""
    length = f"a median of {own.median_events:,g} event{'s' * (own.median_events != 1)}"
    if rest is None:
        return [f"{counted(own.size, unit)}, with {length}."]
    said = [f"{counted(own.size, unit)} ({percent(own.size / (own.size + rest.size))})."]
    told = [t for t in traits if t.more][:2] + [t for t in traits if not t.more][:1]
    said += [_contrast(trait, own, rest) for trait in told]
    if _direction(own.median_events, rest.median_events):
        said.append(f"They have {length}, against {rest.median_events:,g}.")
    if _direction(own.median_pause, rest.median_pause):
        pauses = [seconds(side.median_pause or 0) for side in (own, rest)]
        said.append(f"Their median pause is {pauses[0]}, against {pauses[1]}.")
    if stability is not None:
        said.append(f"The group is {stability_word(stability)} under resampling.")
    return said


def _direction(own: float | None, rest: float | None) -> int:
    if own is None or rest is None or own == rest:
        return 0
    return (own >= NOTABLE * rest) - (rest >= NOTABLE * own)


def _contrast(trait: Trait, own: Side, rest: Side) -> str:
    inside, outside = trait.users / own.size, trait.other_users / rest.size
    first, last = (f"“{trait.actions[place]}”" for place in (0, -1))
    verb = {"action": f"use {last}", "start": f"start with {last}"}.get(
        trait.kind, f"repeat {last}" if first == last else f"go from {first} to {last}"
    )
    if (
        abs(inside - outside) >= 0.25
        or not (trait.share and trait.other_share)
        or trait.kind == "start"
    ):
        only = "Only " * (inside < min(outside, 0.5))
        who = {0.0: "None", 1.0: "All"}.get(inside, only + percent(inside))
        return f"{who} of them {verb}, against {percent(outside)} of the others."
    ratio = trait.share / trait.other_share
    often = f"{ratio:.1f} times" if ratio > 1 else f"only {percent(ratio)}"
    return f"They {verb} {often} as often as the others."


def summary(verdict: Verdict, k: int, users: int, unit: str) -> str:
    everyone = counted(users, unit)
    if verdict.structure == "too few":
        text = f"With {everyone} there are too few to tell real groups: that takes {FEWEST_USERS}."
        return text + f" The {k} groups below only describe them." * (k > 1)
    if verdict.structure == "none":
        text = (
            f"The {everyone} show no real groups: none that was tried helps to predict the rest "
            f"of a {unit}’s trace."
        )
        text += f" More {unit}s might show some." * (users < 100)
        return text + f" The {k} groups below may be chance." * (k > 1)
    if verdict.structure == "gradual":
        text = (
            f"The {everyone} differ in real ways, but by degrees: no number of groups stands out."
        )
        return f"{text} They are shown as {counted(k, 'group')}."
    text = f"The {everyone} fall into {verdict.k} groups, and more would add little."
    return text + f" They are shown as {counted(k, 'group')}." * (k != verdict.k)
