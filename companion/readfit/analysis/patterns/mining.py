"""Frequent contiguous patterns, grown one step at a time from those that are still frequent."""

from dataclasses import dataclass

import numpy as np

from readfit.analysis.patterns.settings import LENGTH_LIMIT
from readfit.analysis.patterns.text import Ints, Text, distinct_counts, number
from readfit.analysis.patterns.tree import PatternTree
from readfit.errors import ReadfitError

# The largest result, about 200 MB of JSON. Patterns too short to list are only counted, so ten
# times as many of those are allowed.
MAX_PATTERNS = 500_000
MAX_STEPS = 10_000_000
# A threshold chosen from the data leaves about this many patterns of one length. Each step of a
# routine that is run again and again begins a pattern, so this exceeds the default longest length.
WIDTH = 250
# Patterns may tie at that threshold. With more than this many of one length, it passes the tie.
MAX_WIDTH = 1_500
# Nearly every sequence is within one edit of a shorter pattern, so testing those prunes nothing.
FIRST_NEAR_LENGTH = 4


@dataclass(frozen=True)
class Search:
    min_length: int
    max_length: int
    threshold: int
    max_edits: int = 0
    by_occurrences: bool = False  # whether the threshold counts occurrences, or sequences
    rises_to: int = 0  # if set, the threshold is on exact matches, and rises this far for `WIDTH`


def mine(text: Text, search: Search) -> PatternTree:
    """Every pattern that occurs exactly somewhere and reaches the threshold."""
    near = None
    if search.max_edits:
        from readfit.analysis.patterns.near import NearIndex  # it loads scipy

        near = NearIndex(text, min(search.max_length, LENGTH_LIMIT + 1))
    threshold, nodes, patterns, steps = search.threshold, 0, 0, 0
    levels = [np.empty((7, 0), dtype=np.intp)]
    longest = np.full(len(text) + 1, -1, dtype=np.int32)
    starts: Ints = np.arange(len(text))
    keys, size = text.symbols.astype(np.intp), text.alphabet
    for length in range(1, search.max_length + 1):
        gram, occurrences = number(keys, size)
        example = np.empty(len(occurrences), dtype=np.intp)
        example[gram[::-1]] = starts[::-1]
        listed = length >= search.min_length
        exact = occurrences  # an upper bound, which will do for a length that is not listed
        if listed:
            exact = distinct_counts(gram, len(example), text.sequence[starts], len(text.firsts))
        counts = occurrences if search.by_occurrences else exact
        if search.rises_to and listed:
            threshold = _raised(counts, threshold, search.rises_to)
        on_near = near is not None and not (search.rises_to or search.by_occurrences)
        kept = np.flatnonzero(counts >= (1 if on_near else threshold))
        support = exact[kept]
        if near and len(kept) and length >= min(search.min_length, FIRST_NEAR_LENGTH):
            at_least = threshold if on_near else 1
            support = near.support(example[kept], length, at_least)
            kept, support = kept[support >= at_least], support[support >= at_least]
        if not len(kept):
            break

        patterns += listed * len(kept)
        steps += listed * len(kept) * length
        nodes += len(kept)
        too_many = not search.rises_to and (patterns > MAX_PATTERNS or steps > MAX_STEPS)
        if too_many or nodes > 10 * MAX_PATTERNS:
            raise ReadfitError(_explosion(text, search, patterns if too_many else nodes, length))
        if length > LENGTH_LIMIT:
            raise ReadfitError(f"Patterns pass {LENGTH_LIMIT:,} steps here. Lower --max-length.")
        first = example[kept]
        row = [np.full(len(kept), length), first, longest[first], longest[first + 1]]
        levels.append(np.array([*row, occurrences[kept], exact[kept], support]))

        renumbered = np.full(len(example), -1, dtype=np.int32)
        renumbered[kept] = np.arange(len(kept))
        pattern = renumbered[gram]
        if occurrences[kept].sum() < len(starts):
            alive = np.flatnonzero(pattern >= 0)
            starts, pattern = starts[alive], pattern[alive]
        longest[starts] = pattern + (nodes - len(kept))
        # A longer pattern is frequent only where both its prefix and its suffix are.
        grows = np.flatnonzero((np.diff(starts) == 1) & ~text.opens[starts[1:]])
        starts = starts[grows]
        keys = pattern[grows] * np.intp(text.alphabet) + text.symbols[length:][starts]
        size = len(kept) * text.alphabet

    lengths, first, prefix, suffix, occurrences, exact, support = np.hstack(levels)
    found = lengths >= search.min_length
    if search.rises_to:
        found &= (occurrences if search.by_occurrences else exact) >= threshold
    return PatternTree(
        text, threshold, found, lengths, first, prefix, suffix, occurrences, exact, support, longest
    )


def _raised(counts: Ints, threshold: int, ceiling: int) -> int:
    ranked = np.sort(counts[counts >= threshold])[::-1]
    if len(ranked) > WIDTH:
        threshold = max(threshold, min(int(ranked[WIDTH]), ceiling))
    if len(ranked) > MAX_WIDTH:
        threshold = max(threshold, int(ranked[MAX_WIDTH]) + 1)
    return threshold


def _explosion(text: Text, search: Search, patterns: int, length: int) -> str:
    least = f"{search.threshold:,} of {len(text.firsts):,} sequences"
    flag = "--min-support"
    if search.by_occurrences:
        least, flag = f"{search.threshold:,} occurrences", "--min-occurrences"
    return (
        f"The minimum support is too low: {least} lets in {patterns:,} patterns of up to {length} "
        f"steps, and the limit is {MAX_PATTERNS:,} patterns or {MAX_STEPS:,} steps in all. "
        f"Raise {flag}, leave it out to have it chosen for you, or lower --max-length."
    )
