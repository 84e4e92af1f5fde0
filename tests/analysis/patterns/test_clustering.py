import numpy as np
import pytest

from readfit import EventLog, ReadfitError, find_patterns
from readfit.analysis.patterns.clustering import cluster, silhouette
from readfit.analysis.patterns.settings import PatternOptions

THEMES = ["abcde", "abcdf", "abcgf", "pqrst", "pqrsu", "pqvst", "wxyzw", "wxyzx"]
COUNTS = [9, 5, 2, 4, 3, 3, 3, 2]


@pytest.fixture
def log():
    traces = [theme for theme, count in zip(THEMES, COUNTS, strict=True) for _ in range(count)]
    stages = ["early" if trace[0] == "a" else "late" for trace in traces for _ in trace]
    authors = [who for trace in traces for who in ("xxyyz" if trace[0] == "p" else "xxxxx")]
    users = {str(number): trace for number, trace in enumerate(traces)}
    return EventLog.of(users, stage=stages, author=authors)


def test_the_cut_finds_the_themes_and_names_each_by_its_most_typical_pattern(log):
    clusters = find_patterns(log, min_length=5).clusters
    assert [(one.name, one.patterns, one.occurrences) for one in clusters] == [
        ("a → b → c → d → e", 3, 16),
        ("p → q → r → s → t", 3, 10),
        ("w → x → y → z → w", 2, 5),
    ]


def test_clusters_are_counted_by_user_stage_and_number_of_authors(log):
    result = find_patterns(log, min_length=5)
    assert [one.stages["early"] for one in result.clusters] == [16, 0, 0]
    assert [one.authors for one in result.clusters] == [{1: 16}, {3: 10}, {1: 5}]
    row = result.tallies[16]
    assert (row.user, row.stage, row.steps, row.counts) == ("16", "late", 5, [0, 1, 0])
    assert result.to_frame("clusters").height == 3


@pytest.mark.parametrize("count", range(1, 9))
def test_the_cut_and_the_names_can_be_overridden_even_among_tied_distances(log, count):
    options = {"distance": "edits", "linkage": "complete", "names": {1: "Reading"}}
    clusters = find_patterns(log, min_length=5, clusters=count, **options).clusters
    assert (len(clusters), clusters[0].name) == (count, "Reading")


def test_a_cut_or_name_that_does_not_exist_is_refused(log):
    with pytest.raises(ReadfitError, match="8 patterns cannot make 9"):
        find_patterns(log, min_length=5, clusters=9)
    with pytest.raises(ReadfitError, match="no cluster 4"):
        find_patterns(log, min_length=5, names={4: "Other"})


def test_merge_heights_are_edit_distances():
    patterns = [[*b"MEMMS"], [*b"MEMM"], [*b"MMMESMM"]]
    options = PatternOptions(distance="edits", linkage="complete")
    assert cluster(patterns, np.ones(3), options).merges[:, 2].tolist() == [1, 4]


def test_the_silhouette_matches_a_worked_example():
    points = np.array([0.0, 1, 5])
    distances = abs(points[:, None] - points)
    assert silhouette(distances, np.array([0, 0, 1])) == pytest.approx((4 / 5 + 3 / 4 + 0) / 3)
