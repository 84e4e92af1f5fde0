import random

import pytest

from readfit import EventLog, LiveRecogniser, ReadfitError, check_tasks, compile_model
from readfit.analysis.tasks import aligner, costs
from readfit.analysis.tasks.samples import sample_log
from tests.analysis.tasks.obvious import LETTERS, least_edits, random_rules, written

FILES = 'work = job*\njob = "compile"<new file> "edit"<file>+'


def random_words(rng, model, longest):
    near = sample_log(model, 4, rng.randint(1, longest), 0.15, rng.randrange(999))
    words = [near.trace(n)[: rng.randint(1, 2 * longest)] for n in range(len(near.user.names))]
    return words + [rng.choices(LETTERS + "z", k=rng.randint(1, longest)) for _ in range(4)]


def log_of(words, **columns):
    return EventLog.of({f"u{n}": word for n, word in enumerate(words)}, **columns)


def mended(word, deviations):
    word = list(word)
    for d in reversed(deviations):
        gone = d.kind != "missing"
        word[d.position : d.position + gone] = [] if d.kind == "extra" else d.expected
    return word


@pytest.mark.parametrize("seed", range(120))
def test_the_cost_is_that_of_a_shortest_path_and_its_edits_mend_the_trace(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    model = compile_model(written(rules))
    words = random_words(rng, model, 14)
    for word, trace in zip(words, check_tasks(log_of(words), model).traces, strict=True):
        assert trace.cost == len(trace.deviations) == least_edits(rules, word)
        assert least_edits(rules, mended(word, trace.deviations)) == 0
        assert len(trace.goals) == len(word)
        live = LiveRecogniser(model)
        moments = [live.observe(action) for action in word]
        assert moments[-1].cost == trace.cost
        assert sum(len(moment.deviations) for moment in moments) == moments[-1].errors


@pytest.mark.parametrize("seed", range(60))
def test_with_variables_the_cost_is_still_that_of_a_shortest_path(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, variables=True)
    model = compile_model(written(rules))
    words = random_words(rng, model, 6)
    things = [rng.choices("pqr", [4, 2, 1], k=len(word)) for word in words]
    log = log_of(words, object=[thing for row in things for thing in row])
    for word, row, trace in zip(words, things, check_tasks(log, model).traces, strict=True):
        assert trace.cost == least_edits(rules, word, row)
        live = LiveRecogniser(model)
        assert list(map(live.observe, word, row))[-1].cost == trace.cost


@pytest.mark.parametrize("seed", range(25))
def test_the_slack_and_the_memory_limit_never_change_the_result(seed, monkeypatch):
    rng = random.Random(seed)
    model = compile_model(written(random_rules(rng)))
    log = log_of(random_words(rng, model, 60))
    monkeypatch.setattr(aligner, "SLACKS", (costs.FAR,))
    plain = check_tasks(log, model)
    monkeypatch.setattr(aligner, "SLACKS", (1, 3, costs.FAR))
    monkeypatch.setattr(costs, "_MEMORY", 12_000)
    monkeypatch.setattr(costs, "_PIECE", 2)
    assert check_tasks(log, model) == plain


def test_a_gap_longer_than_every_slack_is_counted_in_full():
    model = compile_model("t = " + " ".join(f'"s{n}"' for n in range(400)))
    word = [f"s{n}" for n in (*range(100), *range(200, 300))]
    assert check_tasks(log_of([word]), model).cost == 200


def test_an_event_gets_the_method_that_later_events_reveal(manuscript):
    word = ["F9", "a-z", "grey+", "F4", "word-right", "F4", "a-z"]
    word += ["F9", "a-z", "F10", "grey+", "F10"]
    check = check_tasks(log_of([word]), manuscript)
    goals = [check.stacks[n][2:] for n in check.traces[0].goals]
    assert goals[1] == goals[6] == ("delete_retype", "word")
    assert goals[4] == ("delete_retype", "delete_word")
    assert goals[8] == ("search_replace", "word")


@pytest.mark.parametrize(
    ("word", "found"),
    [
        ("abxd", ("wrong", 2, "x", ("c",))),
        ("abbcd", ("extra", 2, "b", ("c",))),
        ("abd", ("missing", 2, None, ("c",))),
    ],
)
def test_a_deviation_has_its_kind_place_and_expected_action(word, found):
    (trace,) = check_tasks(log_of([word]), compile_model('t = "a" "b" "c" "d"')).traces
    assert [(d.kind, d.position, d.action, d.expected) for d in trace.deviations] == [found]
    assert trace.abandoned is None


def test_a_task_that_was_barely_begun_is_abandoned_though_deleting_it_is_cheaper(manuscript):
    word = ["F9", "grey+", "F4", "word-right", "F4", "a-z", "F9", "a-z"]
    check = check_tasks(log_of([word]), manuscript)
    (trace,) = check.traces
    assert trace.cost == 1
    assert (trace.abandoned.state, trace.abandoned.goals[-1]) == ("S2", "correct_word")
    assert [(run.method, run.outcome, run.cost) for run in check.runs] == [
        ("delete_retype", "completed", 0),
        ("correct_word", "abandoned", 1),
    ]


def test_two_actions_must_take_the_same_object_within_each_run():
    words = [["compile", "edit"] * 2, ["compile", "edit"], ["compile", "edit", "edit"]]
    log = log_of(words, object=[*"aabb", *"ab", "a", None, "a"])
    check = check_tasks(log, compile_model(FILES))
    assert [trace.cost for trace in check.traces] == [0, 1, 0]
    assert [(i.kind, i.action, i.expected) for i in check.incidents] == [
        ("wrong", "edit", ("edit",))
    ]


def test_a_model_with_variables_asks_for_the_objects():
    with pytest.raises(ReadfitError, match="--object"):
        check_tasks(log_of([["compile"]]), compile_model(FILES))


def test_live_goals_narrow_as_events_arrive_and_recover_from_a_slip(manuscript):
    live = LiveRecogniser(manuscript)
    start, _, slip, found = map(live.observe, ["F9", "a-z", "help", "F10"])
    assert (start.goals[-1], len(start.possible)) == ("correct_word", 2)
    assert [d.kind for d in slip.deviations] == ["extra"]
    assert (found.goals[-1], found.errors, found.deviations) == ("search_replace", 1, ())
    assert set(found.expected) == {"a-z", "grey+"}
