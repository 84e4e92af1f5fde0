import numpy as np
import pytest
from scipy import stats

from readfit import EventLog, ReadfitError, find_patterns


def log_of(traces, groups, **columns):
    labels = [group for trace, group in zip(traces, groups, strict=True) for _ in trace]
    return EventLog.of({str(n): trace for n, trace in enumerate(traces)}, group=labels, **columns)


def noise(random, size, letters="abcdef"):
    return "".join(random.choice(list(letters), size))


def significant(log, **options):
    return [one for one in find_patterns(log, **options).comparisons if one.significant]


@pytest.mark.parametrize("test", ["welch", "student", "permutation"])
@pytest.mark.parametrize("names", [["high", "low"], ["high", "low", "middle"]])
def test_a_planted_difference_is_the_headline_with_examples_from_its_group(test, names):
    random, groups = np.random.default_rng(0), names * 25
    traces = [noise(random, 30) + "faced" * (g == "high") + noise(random, 30) for g in groups]
    best = next(one for one in significant(log_of(traces, groups), test=test) if one.headline)
    assert "".join(best.actions) in "faced"
    assert (best.higher, best.shares["high"]) == ("high", 1)
    assert 0 < best.interval[0] < best.difference < best.interval[1]
    assert {groups[int(example.user)] for example in best.examples} == {"high"}


@pytest.mark.parametrize("test", ["welch", "student"])
def test_each_user_is_one_observation_of_a_rate_or_a_count(test):
    random, groups = np.random.default_rng(1), ["x", "y"] * 6
    traces = [noise(random, random.integers(20, 60), "abc") for _ in groups]
    result = find_patterns(log_of(traces, groups), test=test, max_length=3)
    one = next(c for c in result.comparisons if (c.kind, c.actions) == ("pattern", tuple("abc")))
    values = [t.count("abc") * (100 / (len(t) - 2) if test == "welch" else 1) for t in traces]
    expected = stats.ttest_ind(values[::2], values[1::2], equal_var=test == "student")
    assert (one.statistic, one.p) == pytest.approx((abs(expected.statistic), expected.pvalue))
    assert one.means == pytest.approx({"x": np.mean(values[::2]), "y": np.mean(values[1::2])})


def test_being_busier_is_no_difference_unless_counts_are_asked_for():
    random, groups = np.random.default_rng(0), ["busy", "calm"] * 300
    log = log_of([noise(random, 60 if g == "busy" else 6, "ab") for g in groups], groups)
    assert not significant(log, max_length=3)
    assert significant(log, max_length=3, test="student")


def test_shuffled_labels_rarely_find_anything_even_with_a_small_group():
    random = np.random.default_rng(0)
    traces = [noise(random, 20) for _ in range(150)]
    groups = ["few"] * 8 + ["many"] * 142
    runs = [log_of(traces, random.permutation(groups).tolist()) for _ in range(50)]
    assert sum(bool(significant(log, clusters=2)) for log in runs) <= 4


def test_groups_that_do_not_vary_inside_are_told_apart_without_an_effect_size():
    result = find_patterns(log_of(["abcd", "dcba"] * 4, ["x", "y"] * 4))
    found = [(one.actions, one.higher, one.effect) for one in result.comparisons if one.headline]
    assert sorted(found) == [(tuple("abcd"), "x", None), (tuple("dcba"), "y", None)]


def test_a_routine_longer_than_the_other_groups_sequences_still_sets_its_group_apart():
    found = significant(log_of(["abcdefgh", "wxyz"] * 4, ["long", "short"] * 4))
    assert ("long", tuple("abcd")) in [(one.higher, one.actions) for one in found if one.headline]


def test_the_number_of_authors_has_its_own_comparison():
    groups = ["high", "low"] * 5
    hands = ["xxxx", "xyzx", "xxxy", "xyzz", "xxxx", "xyyx", "xxxx", "xyzy", "xxxx", "zyxx"]
    [one] = significant(log_of(["MUMS"] * 10, groups, author="".join(hands)))
    assert (one.kind, one.higher, one.means) == ("authors", "low", {"high": 1.2, "low": 2.8})


def test_sessions_can_be_the_units_and_users_of_no_group_are_left_out():
    labels = [*"xxxyyy", *"xxxyyy", *[None] * 6]
    log = EventLog.of(dict.fromkeys("uvw", "abccba"), session="111222" * 3, group=labels)
    with pytest.raises(ReadfitError, match=r"varies within a user: user “u”.*--unit session"):
        find_patterns(log)
    groups = find_patterns(log, unit="session").groups
    assert (groups.sizes, groups.ungrouped) == ({"x": 2, "y": 2}, 2)


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ("xxy", "The group “y” in “group” has only one user"),
        ("xxx", "only the value “x”"),
        ([None, None], "no values"),
        ([str(score) for score in range(40)], "40 different values"),
    ],
)
def test_groups_that_cannot_be_compared_are_refused_with_the_cause(groups, message):
    with pytest.raises(ReadfitError, match=message):
        find_patterns(log_of(["abc"] * len(groups), groups))
