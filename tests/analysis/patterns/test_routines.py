import numpy as np
import pytest

from readfit import EventLog, find_patterns
from readfit.analysis.patterns import finding

LETTERS = list("abcdefghijkl")


def noise(random, size):
    return random.choice(LETTERS, size).tolist()


def routines(log, **options):
    return ["".join(routine.actions) for routine in find_patterns(log, **options).routines]


def test_a_planted_routine_comes_first_and_its_pieces_are_folded_away():
    random = np.random.default_rng(0)
    log = EventLog.of(
        {str(user): [*noise(random, 20), *"badge", *noise(random, 20)] for user in range(60)}
    )
    result = find_patterns(log)
    assert routines(log) == ["badge"]
    assert result.patterns[0].actions == tuple("badge")
    assert result.routines[0].users == 60
    assert {"".join(one.actions) for one in result.patterns if one.folded} >= {
        "badg",
        "adge",
        "adg",
    }
    for example in result.routines[0].examples:
        assert log.action.codes[example.row - 1 :][:5].tolist() == [1, 0, 3, 6, 4]
        assert log.user.name_at(example.row - 1) == example.user


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("steps", [5, 40, 120])
def test_a_routine_run_back_to_back_with_slips_is_found_as_one_whole_run(steps, seed):
    random = np.random.default_rng(seed)
    routine = random.choice(LETTERS, steps, replace=steps > 12).tolist()
    trace = ["start"]
    for run in range(40):
        at = random.integers(steps)
        trace += routine[:at] + noise(random, int(run % 4 == 3)) + routine[at:]
    assert routines(EventLog.of({"clerk": trace}))[0] == "".join(routine)


def test_a_routine_with_a_loop_of_its_own_stays_whole():
    random, routine = np.random.default_rng(0), "x" + "pqr" * 7 + "y"
    trace = [step for _ in range(30) for step in [*routine, *noise(random, 25)]]
    assert routines(EventLog.of({"clerk": trace})) == [routine]


def test_random_actions_have_no_routines_even_when_they_come_in_runs():
    found = 0
    for seed in range(20):
        random = np.random.default_rng(seed)
        trace = np.repeat(noise(random, 500), random.geometric(0.5, 500)).tolist()
        found += bool(routines(EventLog.of({"ann": trace})))
    assert found <= 1


def test_the_expected_count_follows_the_stated_model():
    # a: 6 steps in 4 runs, repeated after 2 of 6. b and c: 4 and 2 runs. 10 places for a triple.
    patterns = find_patterns(EventLog.of({"ann": "aabcabaabcab"})).patterns
    expected = {"".join(one.actions): one.expected for one in patterns}
    assert expected["abc"] == pytest.approx(10 * 6 / 12 * (4 / 6 * 4 / 6) * 2 / 6)
    assert expected["aab"] == pytest.approx(10 * 6 / 12 * 2 / 6 * (4 / 6 * 4 / 6))


@pytest.mark.parametrize(
    ("option", "keeps"),
    [
        ("starts_with", str.startswith),
        ("ends_with", str.endswith),
        ("contains", str.__contains__),
    ],
)
@pytest.mark.parametrize("steps", ["a", "ab", "abca"])
def test_filters_keep_exactly_the_patterns_that_match(option, keeps, steps):
    log = EventLog.of({"ann": "abcabcaab", "bo": "cabcabba"})

    def patterns(**options):
        found = find_patterns(log, min_support=0.5, min_length=1, **options).patterns
        return {"".join(one.actions) for one in found}

    wanted = {pattern for pattern in patterns() if keeps(pattern, steps)}
    assert patterns(**{option: " > ".join(steps)}) == wanted != set()


@pytest.mark.parametrize("traces", [{"a": "x"}, {"a": "xxxxxx"}, {"a": "xyz", "b": "xyz"}])
@pytest.mark.parametrize("options", [{}, {"compact": True}, {"max_edits": 1, "min_support": 1}])
def test_a_tiny_log_gives_a_result_that_can_be_shown(traces, options):
    assert "Limits in force" in find_patterns(EventLog.of(traces), **options)._repr_html_()


def test_a_routine_that_many_share_comes_before_one_busy_users_own():
    random = np.random.default_rng(0)
    crowd = {str(user): [*noise(random, 20), *"badge", *noise(random, 20)] for user in range(20)}
    robot = [step for _ in range(200) for step in [*"qrstuvwxyz", *noise(random, 9)]]
    assert routines(EventLog.of(crowd | {"robot": robot}))[:2] == ["badge", "qrstuvwxyz"]
    few = {user: crowd[user] for user in "0123"}
    assert routines(EventLog.of(few | {"robot": robot}))[0] == "qrstuvwxyz"


def test_every_piece_of_a_long_routine_is_listed_up_to_the_limit_on_a_result(monkeypatch):
    log = EventLog.of({"clerk": [str(step) for step in range(30)] * 12})
    result = find_patterns(log)
    assert len(result.patterns) == result.found == 30 * 198
    monkeypatch.setattr(finding, "MAX_STEPS", 1000)
    assert "pieces of longer patterns are too many to list" in find_patterns(log)._repr_html_()
