import random

import numpy as np
import polars as pl
import pytest

from readfit import EventLog, Profiles, ReadfitError, find_profiles, read_log
from scripts.benchmarks.logs.planted import adjusted_rand, planted_log


def agreement(frame, members):
    both = frame.unique("user").join(members, on="user")
    return adjusted_rand(both["truth"], both["group"])


def test_planted_groups_are_found_and_new_users_are_assigned_to_them():
    frame = planted_log(500, 5, own=0.7)
    old, new = frame.filter(pl.col("user") < "u000400"), frame.filter(pl.col("user") >= "u000400")
    found = find_profiles(read_log(old))
    assert (found.structure, len(found.clusters)) == ("distinct", 5)
    assert agreement(old, found.to_frame()) > 0.95
    assert min(cluster.stability for cluster in found.clusters) > 0.9
    assigned = Profiles.from_json(found.profiles.to_json()).assign(read_log(new))
    assert agreement(new, assigned.to_frame()) > 0.95


@pytest.mark.parametrize(("users", "seed"), [(30, 0), (50, 0), (50, 1), (200, 2)])
def test_users_of_one_chain_form_no_real_groups(users, seed):
    found = find_profiles(read_log(planted_log(users, 1, seed=seed)))
    assert (found.structure, len(found.clusters)) == ("none", 1)


def test_groups_that_keep_to_their_own_actions_are_named_by_them():
    dice, kinds = random.Random(0), ["abc"] * 25 + ["klm"] * 20 + ["xyz"] * 15
    found = find_profiles(
        EventLog.of({f"u{i}": dice.choices(k, k=30) for i, k in enumerate(kinds)})
    )
    assert [cluster.size for cluster in found.clusters] == [25, 20, 15]
    trait = found.clusters[2].traits[0]
    assert (trait.actions[0] in "xyz", trait.users, trait.other_users) == (True, 15, 0)
    assert f"“{trait.actions[0]}”" in found.clusters[2].name


def test_groups_that_differ_only_in_pace_are_found():
    dice = random.Random(0)
    gaps = [dice.expovariate(1 / (2 if user % 2 else 60)) for user in range(60) for _ in range(30)]
    log = EventLog.of({f"u{i}": dice.choices("abcd", k=30) for i in range(60)}, np.cumsum(gaps))
    assert sorted(c.name.split(",")[0] for c in find_profiles(log).clusters) == ["Quick", "Slow"]


@pytest.mark.parametrize("method", ["mixture", "paper"])
@pytest.mark.parametrize(("users", "trace", "k"), [(1, "a", 1), (3, "a", 3), (12, "abab", 5)])
def test_even_identical_users_give_exactly_the_groups_asked_for(method, users, trace, k):
    log = EventLog.of({f"u{i}": trace for i in range(users)})
    found = find_profiles(log, clusters=k, method=method)
    assert (len(found.clusters), sum(c.size for c in found.clusters)) == (k, users)
    assert found.structure == ("too few" if users < 8 else "none")
    assert "Kinds of users" in found._repr_html_()
    with pytest.raises(ReadfitError, match="cannot make"):
        find_profiles(log, clusters=users + 1)


def test_one_users_sessions_are_grouped():
    found = find_profiles(EventLog.of({"me": "axbyaa"}, session=list("121233")), clusters=2)
    assert [cluster.users for cluster in found.clusters] == [["1", "3"], ["2"]]
