"""The users or sessions that a comparison treats as independent, and the group of each."""

from dataclasses import dataclass

import numpy as np

from readfit.analysis.patterns.result import Groups
from readfit.analysis.patterns.sequences import Sequences
from readfit.analysis.patterns.settings import PatternOptions
from readfit.analysis.patterns.text import Ints
from readfit.errors import ReadfitError
from readfit.traces.log import MISSING, Coded

MAX_GROUPS = 30
MAX_SHUFFLED_UNITS = 20_000


@dataclass(frozen=True, eq=False)
class Units:
    of_sequence: Ints  # a sequence of no group gets `len(group)`
    group: Ints  # of each unit, as a place in `summary.sizes`; ascending
    summary: Groups


def units_of(sequences: Sequences, column: Coded, options: PatternOptions) -> Units:
    log, noun = sequences.log, options.unit
    title = log.reading.columns.get("group", "group")
    unit = log.user.codes.astype(np.int64)
    if noun == "session":
        if log.session is None:
            raise ReadfitError("--unit session needs sessions: name their column with --session.")
        pairs = unit * (len(log.session.names) + 1) + log.session.codes + 1
        unit = np.unique(pairs, return_inverse=True)[1]

    known = np.flatnonzero(column.codes != MISSING)
    group = np.full(unit.max() + 1, MISSING)
    group[unit[known]] = column.codes[known]
    if len(mixed := known[group[unit[known]] != column.codes[known]]):
        event = int(mixed[0])
        who = f"user “{log.user.name_at(event)}”"
        if noun == "session" and log.session:
            who = f"session “{log.session.name_at(event)}” of {who}"
        remedy = ", or compare sessions with --unit session" * (noun == "user")
        raise ReadfitError(
            f"The group column “{title}” varies within a {noun}: {who} has both "
            f"“{column.name_at(event)}” and “{column.names[group[unit[event]]]}”. "
            f"Choose a column with one value for each {noun}{remedy}."
        )

    grouped = group != MISSING
    counts = np.bincount(group[grouped], minlength=len(column.names)).tolist()
    sizes = dict(sorted(zip(column.names, counts, strict=True)))
    _check(sizes, title, options)
    place = np.array([list(sizes).index(name) for name in column.names])
    group = np.where(grouped, place[group], len(sizes))
    renumbered = group.argsort(kind="stable").argsort().clip(max=grouped.sum())
    return Units(
        renumbered[unit[sequences.events(sequences.text.firsts)]],
        np.sort(group[grouped]),
        Groups(title, sizes, int((~grouped).sum()), noun, options.test, options.alpha),
    )


def _check(sizes: dict[str, int], title: str, options: PatternOptions) -> None:
    if len(sizes) < 2:
        has = f"only the value “{next(iter(sizes))}”" if sizes else "no values"
        raise ReadfitError(f"The group column “{title}” has {has}: there is nothing to compare.")
    if len(sizes) > MAX_GROUPS:
        raise ReadfitError(
            f"The group column “{title}” has {len(sizes):,} different values, and at most "
            f"{MAX_GROUPS} groups can be compared. Put a score into bands, such as low and high."
        )
    for name, size in sizes.items():
        if size == 1:
            raise ReadfitError(
                f"The group “{name}” in “{title}” has only one {options.unit}, and a comparison "
                "needs at least two in each group. Merge it with another, or leave its cell empty."
            )
    if options.test == "permutation" and sum(sizes.values()) > MAX_SHUFFLED_UNITS:
        raise ReadfitError(
            f"The permutation test takes at most {MAX_SHUFFLED_UNITS:,} {options.unit}s, and there "
            f"are {sum(sizes.values()):,}. With so many, the default Welch test is accurate."
        )
