from collections import Counter, defaultdict
from fractions import Fraction
from itertools import chain

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from readfit import EventLog, ReadfitError, find_patterns
from readfit.analysis.patterns import mining, near, suffixes
from readfit.analysis.patterns.selection import select
from readfit.analysis.patterns.sequences import split
from readfit.analysis.patterns.settings import PatternOptions

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
traces = st.sampled_from(["a", "ab", "abc", "abcdefg"]).flatmap(
    lambda letters: st.lists(st.text(letters, min_size=1, max_size=16), min_size=1, max_size=8)
)


def log_of(traces):
    return EventLog.of({f"u{number}": trace for number, trace in enumerate(traces)})


def stretches(trace, lengths):
    return [tuple(trace[at : at + n]) for n in lengths for at in range(len(trace) - n + 1)]


def brute_force(traces, share, shortest, longest, edits):
    found = {}
    lengths = range(shortest, longest + 1)
    counts = Counter(pattern for trace in traces for pattern in stretches(trace, lengths))
    for pattern, occurrences in counts.items():
        sizes = range(len(pattern) - 1, len(pattern) + 2)
        nearest = [
            min((Levenshtein.distance(pattern, s) for s in stretches(trace, sizes)), default=2)
            for trace in traces
        ]
        support = sum(distance <= edits for distance in nearest)
        if support >= Fraction(str(share)) * len(traces):
            found[pattern] = (nearest.count(0), support, occurrences)
    return found


def mined(log, **options):
    patterns = find_patterns(log, **options).patterns
    found = {one.actions: (one.exact_support, one.support, one.occurrences) for one in patterns}
    assert len(found) == len(patterns)
    return found


@pytest.mark.parametrize("edits", [0, 1])
@quick
@given(traces, st.sampled_from([0.01, 0.25, 0.5, 1]), st.integers(1, 6), st.integers(0, 10))
def test_patterns_and_supports_equal_a_brute_force_count(edits, traces, share, shortest, extra):
    lengths = {"min_length": shortest, "max_length": shortest + extra}
    found = mined(log_of(traces), min_support=share, max_edits=edits, **lengths)
    assert found == brute_force(traces, share, shortest, shortest + extra, edits)


@pytest.mark.parametrize(("actions", "edits"), [(2, 0), (255, 1), (256, 0), (5000, 1)])
def test_long_patterns_are_counted_across_several_sorts(actions, edits, monkeypatch):
    monkeypatch.setattr(near, "UNION_BATCH", 16)
    monkeypatch.setattr(near, "HASH_BATCH", 256)
    random = np.random.default_rng(actions)
    routine = random.integers(actions, size=40 if actions == 2 else 24).tolist()
    traces = [routine[random.integers(4) :] for _ in range(6)]
    for trace in traces[:3]:
        at = random.integers(len(trace))
        trace[at : at + random.integers(2)] = random.integers(actions, size=random.integers(2))
    traces = [[str(step) for step in trace] for trace in traces]
    padding = [[str(action)] for action in range(actions)]
    found = mined(log_of(traces + padding), min_support=2.5 / (6 + actions), max_edits=edits)
    assert found == brute_force(traces, 0.5, 3, 70, edits)
    assert max(map(len, found)) >= len(routine) - 4


@quick
@given(traces, st.integers(1, 4))
def test_every_occurrence_of_every_pattern_is_kept(traces, least):
    options = PatternOptions(min_occurrences=least, min_length=1)
    sequences = split(log_of(traces), options)
    tree = select(sequences, options)[1]
    places, offset = defaultdict(list), 0
    for trace in traces:
        for length in range(1, len(trace) + 1):
            for at, pattern in enumerate(stretches(trace, [length])):
                places[pattern].append(offset + at)
        offset += len(trace)
    spelt = [sequences.spell(tree.steps(node)) for node in range(len(tree.length))]
    found = {pattern: sorted(tree.starts(node).tolist()) for node, pattern in enumerate(spelt)}
    assert found == {pattern: at for pattern, at in places.items() if len(at) >= least}
    for node, pattern in enumerate(spelt):
        assert tree.first[node] == found[pattern][0]
        if len(pattern) > 1:
            assert (spelt[tree.prefix[node]], spelt[tree.suffix[node]]) == (
                pattern[:-1],
                pattern[1:],
            )


@quick
@given(traces)
def test_an_automatic_minimum_applies_to_exact_matches_and_still_reports_near_ones(traces):
    everything = brute_force(traces, 0.01, 3, 16, 1)
    often = {pattern: counts for pattern, counts in everything.items() if counts[2] >= 2}
    assert mined(log_of(traces), max_edits=1) == often


@pytest.mark.parametrize("least", [1, 2, 5, 12, 33])
@pytest.mark.parametrize("shortest", [1, 3, 22])
def test_counts_do_not_depend_on_the_batches_or_on_the_slots_probed(least, shortest, monkeypatch):
    monkeypatch.setattr(suffixes, "BATCH", 100)
    random = np.random.default_rng(least)
    traces = ["".join(random.choice(["abc", "b"], n, p=[0.9, 0.1])) for n in range(1, 30)]
    options = PatternOptions(min_occurrences=least, min_length=shortest, max_length=45)
    sequences = split(log_of(traces), options)
    tree = select(sequences, options)[1]
    each = [stretches(trace, range(shortest, 46)) for trace in traces]
    times, holders = Counter(chain(*each)), Counter(chain(*map(set, each)))
    nodes = np.flatnonzero(tree.found)
    counts = zip(tree.occurrences[nodes], tree.exact_support[nodes], strict=True)
    assert dict(zip(tree.spelt(nodes, sequences.names), counts, strict=True)) == {
        pattern: (count, holders[pattern]) for pattern, count in times.items() if count >= least
    }


def test_a_share_that_is_a_whole_number_of_sequences_is_not_rounded_up():
    assert ("a", "b", "c") in mined(log_of(["abc"] * 7 + ["xyz"] * 93), min_support=0.07)


def test_a_support_that_would_explode_is_refused_with_the_remedy(monkeypatch):
    monkeypatch.setattr(mining, "MAX_PATTERNS", 1000)
    trace = map(str, np.random.default_rng(0).integers(20, size=2000))
    with pytest.raises(ReadfitError, match=r"too low: 1 of 1 sequences.*Raise --min-support"):
        find_patterns(log_of([trace]), min_support=0.5)


def test_an_automatic_minimum_rises_to_keep_the_result_small_and_lists_all_above_it(monkeypatch):
    monkeypatch.setattr(mining, "LEVEL_STEPS", 0)
    traces = np.random.default_rng(0).choice(list("abcdefgh"), (200, 30)).tolist()
    result = find_patterns(log_of(traces))
    counts = Counter(one for trace in traces for one in set(stretches(trace, range(3, 8))))
    expected = {pattern for pattern, count in counts.items() if count >= result.limits.minimum}
    assert {one.actions for one in result.patterns} == expected
    assert 250 <= len(expected) < 350
