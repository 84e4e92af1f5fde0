"""From a pattern back to the log: where it occurs, who took part, and how long it took."""

import re
from difflib import get_close_matches
from typing import Any

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.patterns.result import Occurrence, Occurrences
from readfit.analysis.patterns.sequences import Sequences, split
from readfit.analysis.patterns.settings import PatternOptions
from readfit.analysis.patterns.text import Ints, ranges
from readfit.errors import ReadfitError
from readfit.traces.log import EventLog

EXAMPLES = 3
SPAN_BATCH = 1 << 21  # events looked at in one go


def find_occurrences(
    log: EventLog,
    actions: str | tuple[str, ...],
    options: PatternOptions | None = None,
    **changes: Any,
) -> Occurrences:
    """Every exact occurrence of a pattern, in the sequences that `options` gives."""
    sequences = split(log, (options or PatternOptions()).changed(**changes))
    steps = parse(sequences, actions)
    starts = np.flatnonzero(matches(sequences, steps, loosely=False))
    return Occurrences(steps, describe(sequences, starts, len(steps)))


def parse(sequences: Sequences, given: str | tuple[str, ...]) -> tuple[str, ...]:
    """Steps as a person types them: one by one, or joined by `>` or an arrow."""
    known = {*sequences.names, *sequences.log.action.names}
    steps = (given,) if isinstance(given, str) else tuple(given)
    # Spaced arrows come first, since a bare `>` may be part of a name.
    for arrow in (r"\s+-?>\s+|\s*→\s*", r"\s*-?>\s*"):
        steps = tuple(
            step
            for part in steps
            for step in ([part] if part in known else re.split(arrow, part.strip()))
        )
    for step in steps:
        if step not in known:
            close = get_close_matches(step, sorted(known), n=1)
            hint = f"Did you mean “{close[0]}”?" if close else "Join steps as in “open > save”."
            raise ReadfitError(f"The log has no action “{step}”. {hint}")
    return steps


def matches(sequences: Sequences, steps: tuple[str, ...], loosely: bool) -> NDArray[np.bool_]:
    """Where these steps begin. Loosely, `move` also stands for `move+` and for any author."""
    text = sequences.text
    found = text.room >= len(steps)
    actions = [sequences.log.action.names[action] for action in sequences.action]
    for at, step in enumerate(steps[: len(text)]):
        names = zip(sequences.names, actions, strict=True)
        fits = np.array([step == name or (loosely and step == action) for name, action in names])
        found[: len(text) - at] &= fits[text.symbols[at:]]
    return found


def examples(sequences: Sequences, starts: Ints, length: int) -> tuple[Occurrence, ...]:
    """A few occurrences, from far apart in the log and so mostly from different users."""
    places = np.unique(np.linspace(0, len(starts) - 1, EXAMPLES).astype(int))
    return describe(sequences, np.partition(starts, places)[places], length)


def describe(sequences: Sequences, starts: Ints, length: int) -> tuple[Occurrence, ...]:
    log = sequences.log
    authors = count_authors(sequences, starts, length).tolist() if log.author else None
    return tuple(
        Occurrence(
            log.user.names[log.user.codes[event]],
            log.session.name_at(event) if log.session else None,
            log.when(event),
            *log.source(event)[::-1],
            authors[place] if authors else None,
        )
        for place, event in enumerate(sequences.events(starts).tolist())
    )


def count_authors(sequences: Sequences, starts: Ints, length: int) -> Ints:
    """The different known authors in each occurrence, over every event that it stands for."""
    author = sequences.log.author
    assert author is not None
    low = sequences.bounds[starts]
    spans = sequences.bounds[starts + length] - low
    cuts = np.flatnonzero(np.diff(spans.cumsum() // SPAN_BATCH)) + 1
    counts = []
    for first, span in zip(np.split(low, cuts), np.split(spans, cuts), strict=True):
        owner = np.repeat(np.arange(len(span)), span)
        who = author.codes[sequences.order[ranges(first, span)]]
        pairs = np.sort((owner * len(author.names) + who)[who >= 0])
        owners = pairs[np.diff(pairs, prepend=-1) > 0] // len(author.names)
        counts.append(np.bincount(owners, minlength=len(span)))
    return np.concatenate(counts)


def median_seconds(sequences: Sequences, starts: Ints, length: int) -> float | None:
    if (time := sequences.log.time) is None:
        return None
    last = sequences.order[sequences.bounds[starts + length] - 1]
    return round(float(np.median(time[last] - time[sequences.events(starts)])), 3)
