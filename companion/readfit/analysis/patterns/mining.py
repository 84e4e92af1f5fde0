"""Frequent contiguous patterns, grown one step at a time from those that are still frequent."""

from dataclasses import dataclass, replace

import numpy as np

from readfit.analysis.patterns.settings import LENGTH_LIMIT
from readfit.analysis.patterns.suffixes import Suffixes
from readfit.analysis.patterns.text import Ints, Text
from readfit.analysis.patterns.tree import PatternTree
from readfit.errors import ReadfitError

# The largest result, about 200 MB of JSON. Patterns too short to list are only counted, so ten
# times as many of those are allowed.
MAX_PATTERNS = 500_000
MAX_STEPS = 10_000_000
# A threshold chosen from the data leaves about this many steps in the patterns of one length: wide
# enough for a rare routine to outlast common chance triples.
LEVEL_STEPS = 15_000
# It leaves this many patterns of any length, as each step of a cycle of 200 begins a pattern.
MIN_WIDTH = 250
TIES = 6  # patterns tied at the threshold may widen a level this many times
# Nearly every sequence is within one edit of a shorter pattern, so testing those prunes nothing.
FIRST_NEAR_LENGTH = 4


@dataclass(frozen=True)
class Search:
    min_length: int
    max_length: int
    threshold: int
    max_edits: int = 0
    by_occurrences: bool = False  # whether the threshold counts occurrences, or sequences
    rises_to: int = 0  # if set, the threshold is on exact matches, and may rise this far


def mine(text: Text, search: Search) -> PatternTree:
    """Every pattern that occurs exactly somewhere and reaches the threshold."""
    near = None
    if search.max_edits:
        from readfit.analysis.patterns.near import NearIndex  # it loads scipy

        near = NearIndex(text, min(search.max_length, LENGTH_LIMIT + 1))
    on_near = near is not None and not (search.rises_to or search.by_occurrences)
    suffixes, threshold, runs = Suffixes(text, search.min_length), search.threshold, None
    nodes = patterns = steps = 0
    levels = [np.empty((8, 0), dtype=np.intp)]
    codes = suffix = np.zeros(1, dtype=np.intp)  # of the last level; at first, of the root alone
    for length in range(1, search.max_length + 1):
        parent, step, runs = suffixes.extend(runs, 1 if on_near else threshold)
        # A pattern is frequent only if its suffix is: the suffix of its prefix, and its last step.
        wanted = (suffix[parent] * text.alphabet + step) * (length > 1)
        suffix = codes.searchsorted(wanted).clip(max=len(codes) - 1)
        kept = np.flatnonzero(codes[suffix] == wanted)

        listed = length >= search.min_length
        occurrences, first = runs.high - runs.low, suffixes.first(runs)
        # Occurrences are an upper bound, which will do for a length that is not listed.
        exact = suffixes.sequences(runs) if listed else occurrences
        counts, support = occurrences if search.by_occurrences else exact, exact.copy()
        if search.rises_to and listed:
            threshold = _raised(counts[kept], length, threshold, search.rises_to)
        if not on_near:
            kept = kept[counts[kept] >= threshold]
        if near and len(kept) and length >= min(search.min_length, FIRST_NEAR_LENGTH):
            at_least = threshold if on_near else 1
            support[kept] = near.support(first[kept], length, at_least)
            kept = kept[support[kept] >= at_least]
        if not len(kept):
            break

        before = nodes - len(codes)  # the number of the last level's first node
        columns = first, suffixes.offsets(runs), parent + before, suffix + before
        level = np.array([np.full(len(first), length), *columns, occurrences, exact, support])
        levels.append(level[:, kept])
        runs, suffix, codes = runs[kept], suffix[kept], (parent * text.alphabet + step)[kept]

        nodes += len(kept)
        patterns += listed * len(kept)
        steps += listed * len(kept) * length
        too_many = not search.rises_to and (patterns > MAX_PATTERNS or steps > MAX_STEPS)
        if too_many or nodes > 10 * MAX_PATTERNS:
            raise ReadfitError(_explosion(text, search, patterns if too_many else nodes, length))
        if length > LENGTH_LIMIT:
            raise ReadfitError(f"Patterns pass {LENGTH_LIMIT:,} steps here. Lower --max-length.")

    table = np.hstack(levels)
    tree = PatternTree(text, suffixes.positions, threshold, table[0] >= search.min_length, *table)
    if not search.rises_to:
        return tree
    counts = tree.occurrences if search.by_occurrences else tree.exact_support
    return replace(tree, found=tree.found & (counts >= threshold))


def _raised(counts: Ints, length: int, threshold: int, ceiling: int) -> int:
    ranked, width = np.sort(counts)[::-1], max(MIN_WIDTH, LEVEL_STEPS // length)
    if len(ranked) > width:
        threshold = max(threshold, min(int(ranked[width]), ceiling))
    if len(ranked) > TIES * width:
        threshold = max(threshold, int(ranked[TIES * width]) + 1)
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
