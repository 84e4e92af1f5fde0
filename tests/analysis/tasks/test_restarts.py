import random

import pytest

from readfit import EventLog, check_tasks, compile_model

RULES = 'buy = "a" "b" "c" "d" "e" "f" "g" "h"\nask = "q" "r" "s" "t" "u" "v"\n'
DAY = compile_model("day = (buy | ask)*\n" + RULES)


def runs(trace, model=DAY):
    check = check_tasks(EventLog.of({"ann": trace}), model)
    return [(run.task, trace[run.start : run.end], run.cost, run.outcome) for run in check.runs]


@pytest.mark.parametrize(
    ("dropped", "then"),
    [(["ab"], "abcdefgh"), (["abc"], "qrstuv"), (["qr"], "abcdefgh"), (["ab", "ab"], "abcdefgh")],
)
def test_a_task_that_is_dropped_early_is_abandoned_whatever_comes_next(dropped, then):
    task = {"a": "buy", "q": "ask"}
    assert runs("".join(dropped) + then) == [
        *((task[part[0]], part, len(part), "abandoned") for part in dropped),
        (task[then[0]], then, 0, "completed"),
    ]


def test_a_model_of_one_task_counts_its_restarts():
    assert runs("abcabcdefgh", compile_model(RULES)) == [
        ("buy", "abc", 3, "abandoned"),
        ("buy", "abcdefgh", 0, "completed"),
    ]


@pytest.mark.parametrize("trace", ["aabcdefgh", "abcbcdefgh", "abxycdefgh", "abcdqrefgh"])
def test_slips_and_detours_are_no_attempts(trace):
    assert [(run[0], run[3]) for run in runs(trace)] == [("buy", "completed")]


def test_runs_never_overlap_or_cost_more_than_their_trace():
    rng = random.Random(0)
    parts = ["ab", "abc", "qr", "x", "abcdefgh", "qrstuv", "cd"]
    traces = {str(n): "".join(rng.choices(parts, k=rng.randint(1, 6))) for n in range(300)}
    for model in (DAY, compile_model(RULES)):
        check = check_tasks(EventLog.of(traces), model)
        for trace in check.traces:
            own = [run for run in check.runs if run.user == trace.user]
            edges = [0, *(edge for run in own for edge in (run.start, run.end)), trace.events]
            assert edges == sorted(edges)
            assert all(run.cost >= 0 for run in own)
            assert sum(run.cost for run in own) <= trace.cost
