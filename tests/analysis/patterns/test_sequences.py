from dataclasses import replace

import numpy as np
import pytest

from readfit import EventLog, ReadfitError, find_occurrences, find_patterns
from readfit.analysis.patterns.sampling import sampled
from readfit.analysis.patterns.sequences import split
from readfit.analysis.patterns.settings import PatternOptions
from readfit.traces.log import Reading


def spelt(log, **options):
    sequences = split(log, PatternOptions(**options))
    parts = np.split(sequences.text.symbols, sequences.text.firsts[1:])
    return [" ".join(sequences.spell(part.tolist())) for part in parts]


def test_a_pause_cuts_only_when_it_is_over_the_gap():
    log = EventLog.of({"ann": "abcd", "bo": "ef"}, time=[8.3, 128.3, 248.4, 249, 249, 250])
    assert spelt(log, gap=120) == ["a b", "c d", "e f"]
    assert spelt(log, gap=0) == ["a", "b", "c", "d", "e", "f"]
    assert spelt(log, gap=float("inf")) == ["a b c d", "e f"]


@pytest.mark.parametrize(("pause", "gap"), [(5, 120), (600, 1800), (86400, None)])
def test_the_gap_widens_when_two_minutes_would_strand_the_events(pause, gap):
    log = EventLog.of({"ann": "abc" * 5}, time=[pause * step for step in range(15)])
    assert find_patterns(log).limits.gap == gap


def test_interleaved_objects_are_gathered_and_pauses_are_measured_on_each():
    log = EventLog.of({"team": "abcdef"}, time=[0, 50, 100, 150, 200, 300], object="121211")
    named = replace(log, reading=Reading(columns={"object": "slip"}))
    assert spelt(named, gap=120) == ["a c e f", "b d"]
    assert spelt(named, gap=99) == ["a", "c", "e", "f", "b", "d"]
    assert spelt(log, gap=120) == ["a b c d e f"]
    assert spelt(log, gap=120, split_by=("object",)) == ["a c e f", "b d"]


def test_sessions_and_stages_cut_within_each_user_and_a_missing_one_stands_apart():
    log = EventLog.of({"ann": "abcd", "bo": "ef"}, session=[*"121", None, *"11"], stage="xxxxxy")
    assert spelt(log) == ["d", "a c", "b", "e", "f"]
    assert spelt(log, split_by=()) == ["a b c d", "e f"]


def test_runs_are_compacted_as_in_the_paper_and_never_across_sequences():
    log = EventLog.of({"ann": "MMMEM", "bo": "MSUUU"})
    assert spelt(log, compact=True) == ["M+ E M", "M S U+"]


def test_a_run_is_told_apart_from_an_action_whose_name_ends_in_a_plus():
    log = EventLog.of({"ann": ["zoom", "zoom", "zoom+", "pan", "pan"]})
    assert spelt(log, compact=True) == ["zoom (repeated) zoom+ pan+"]


def test_a_compact_pair_is_a_pattern_only_with_a_run():
    log = EventLog.of({"ann": "MMES", "bo": "MMMES"})
    found = find_patterns(log, compact=True, min_support=1).patterns
    assert {one.actions for one in found} == {("M+", "E"), ("M+", "E", "S")}


def test_authorship_marks_each_change_of_hands():
    log = EventLog.of({"team": "MMMME", "other": "M"}, author=[*"xxyy", None, "z"])
    assert spelt(log, authorship=True) == ["M M M (another author) M E", "M"]
    assert spelt(log, authorship=True, compact=True) == ["M+ M+ (another author) E", "M"]


def test_an_occurrence_gives_its_user_time_row_and_the_authors_of_its_whole_runs():
    log = EventLog.of({"one": "SMMME", "two": "MME"}, time=range(8), author=[*"wxyzx", *"xx", None])
    found = find_occurrences(log, "M+ > E", compact=True).occurrences
    assert [(one.user, one.time, one.row, one.authors) for one in found] == [
        ("one", "1 s", 2, 3),
        ("two", "5 s", 6, 1),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"authorship": True}, "--author"),
        ({"split_by": ["stage"]}, "--stage"),
        ({"min_support": 25}, "share"),
        ({"min_support": float("nan")}, "share"),
        ({"min_support": 0.5, "min_occurrences": 2}, "not both"),
        ({"min_length": 5, "max_length": 4}, "above --max-length"),
        ({"max_length": 0}, "at least 1"),
        ({"gap": -1}, "--gap"),
        ({"max_edits": 2}, "max_edits"),
        ({"support": 0.5}, "unknown field `support`"),
        ({"contains": "open > sve"}, "no action “sve”. Did you mean “save”"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(ReadfitError, match=message):
        find_patterns(EventLog.of({"ann": ["open", "save"]}), **options)


def test_a_sample_keeps_whole_users_and_all_of_a_small_group():
    groups = ["rare"] * 9 + ["usual"] * 8991
    log = sampled(EventLog.of({str(user): "abc" for user in range(3000)}, group=groups), 900)
    assert set(np.diff(log.starts)) == {3}
    assert np.bincount(log.group.codes).tolist() == [9, 897]


def test_a_sample_of_one_endless_user_is_their_beginning():
    assert sampled(EventLog.of({"ann": "abcdefgh"}), 4).trace(0) == list("abcd")
