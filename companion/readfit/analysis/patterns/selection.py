"""From a person's options to the patterns that meet them, with whatever they left open chosen."""

from dataclasses import replace
from math import ceil

import numpy as np

from readfit.analysis.patterns.mining import Search, mine
from readfit.analysis.patterns.occurrences import matches, parse
from readfit.analysis.patterns.sequences import Sequences
from readfit.analysis.patterns.settings import PatternOptions
from readfit.analysis.patterns.text import Text
from readfit.analysis.patterns.tree import PatternTree

# Counting sequences tells little when there are fewer than this, or when they are so long that
# each holds nearly every pattern.
FEW_SEQUENCES = 30
LONG_SEQUENCE = 500
# With a filter, an automatic minimum stays below this share of the places that the filter matches.
FILTER_SHARE = 0.05


def filters_of(sequences: Sequences, options: PatternOptions) -> dict[str, tuple[str, ...]]:
    given = {name: getattr(options, name) for name in ("starts_with", "ends_with", "contains")}
    return {name: parse(sequences, steps) for name, steps in given.items() if steps}


def select(sequences: Sequences, options: PatternOptions) -> tuple[Search, PatternTree]:
    text, filters = sequences.text, filters_of(sequences, options)
    hits = {name: matches(sequences, steps, loosely=True) for name, steps in filters.items()}
    search = _search(text, options)
    if search.rises_to and hits:
        rarest = min(int(hit.sum()) for hit in hits.values())
        search = replace(search, rises_to=max(search.threshold, int(FILTER_SHARE * rarest)))
    # In the compact alphabet, a run and one more step already make three events.
    pairs = options.compact and options.min_length is None and search.min_length > 2
    tree = mine(text, replace(search, min_length=2) if pairs else search)

    found, first = tree.found, tree.first
    if pairs:
        runs = np.append(sequences.repeated[text.symbols], False)
        found = found & ((tree.length > 2) | runs[first] | runs[first + 1])
    for name, hit in hits.items():
        last = first + tree.length - len(filters[name])  # the last place where the steps fit
        low = last if name == "ends_with" else first
        high = first if name == "starts_with" else last
        before = np.append(0, hit.cumsum())
        found = found & (last >= first) & (before[(high + 1).clip(0)] > before[low.clip(0)])
    return search, replace(tree, found=found)


def _search(text: Text, options: PatternOptions) -> Search:
    search = Search(*options.lengths(), threshold=2, max_edits=options.max_edits)
    if options.min_support is not None:
        # 0.1 × 30 is a hair above 3 in floating point.
        least = ceil(options.min_support * len(text.firsts) * (1 - 1e-12))
        return replace(search, threshold=max(1, least))
    if options.min_occurrences is not None:
        return replace(search, threshold=options.min_occurrences, by_occurrences=True)
    typical = float(np.average(text.lengths, weights=text.lengths))  # as seen from a random step
    few = len(text) < FEW_SEQUENCES * typical or typical > LONG_SEQUENCE
    # In a large log, a long stretch seen three times is a duplicate record more than a habit.
    least = max(2, int(len(text) ** 0.25 / 2))
    return replace(search, threshold=least, by_occurrences=few, rises_to=len(text))
