import random

from readfit import EventLog, check_tasks, compile_model
from readfit.analysis.tasks.samples import sample_log

SHOP = 'day = (buy | ask)*\nbuy = "a" "b" "c" "d"\nask = "q" "r"\n'


def test_each_task_and_participant_has_a_completion_rate_a_time_and_errors():
    traces = {"ann": "abcdabxcdqr", "bo": "abcqrabc"}
    log = EventLog.of(traces, time=[10 * n for n in range(19)])
    check = check_tasks(log, compile_model(SHOP))
    assert [(r.user, r.task, r.start, r.end, r.cost, r.outcome) for r in check.runs] == [
        ("ann", "buy", 0, 4, 0, "completed"),
        ("ann", "buy", 4, 9, 1, "completed"),
        ("ann", "ask", 9, 11, 0, "completed"),
        ("bo", "buy", 0, 3, 1, "abandoned"),
        ("bo", "ask", 3, 5, 0, "completed"),
        ("bo", "buy", 5, 8, 1, "abandoned"),
    ]
    assert [(g.goals[-1], g.completion_rate, g.median_seconds, g.errors) for g in check.goals] == [
        ("day", 0.5, 100, 3),
        ("buy", 0.5, 35, 3),
        ("ask", 1, 10, 0),
    ]
    assert [(t.completion_rate, t.seconds, t.cost) for t in check.traces] == [
        (1, 80, 1),
        (1 / 3, 50, 2),
    ]


def test_a_stray_event_between_tasks_is_in_no_run():
    check = check_tasks(EventLog.of({"ann": "xqrxxqrx"}), compile_model(SHOP))
    assert [(run.start, run.end, run.cost) for run in check.runs] == [(1, 3, 0), (5, 7, 0)]
    assert "".join(check.stacks[n][-1][0] for n in check.traces[0].goals) == "daaddaad"
    assert check.unknown_actions == {"x": 4}


def test_runs_of_a_long_task_are_found_despite_slips_and_not_in_shuffled_events():
    rng = random.Random(0)
    model = compile_model("all = t*\nt = " + " ".join(f'"{rng.randrange(8)}"' for _ in range(40)))
    log = sample_log(model, 1, 1170, slips=0.03)
    assert len([r for r in check_tasks(log, model).runs if r.outcome != "unrecognised"]) == 30
    shuffled = EventLog.of({"u": rng.sample(log.trace(0), len(log))})
    assert check_tasks(shuffled, model).traces[0].completed == 0


def test_sessions_that_interleave_can_be_checked_one_by_one():
    log = EventLog.of({"ann": "aqbrcd", "bo": "qr"}, session=[*"121211", *"11"])
    check = check_tasks(log, compile_model(SHOP), per="session")
    found = [(trace.user, trace.session, trace.cost) for trace in check.traces]
    assert found == [("ann", "1", 0), ("ann", "2", 0), ("bo", "1", 0)]


TROUBLE = EventLog.of({"ann": "axybcd" * 3, "bo": "abdqr", "cy": "qrabdqr", "di": "abc"})


def test_incidents_that_are_alike_are_grouped_and_ranked_by_users():
    incidents = check_tasks(TROUBLE, compile_model(SHOP)).incidents
    assert [(i.kind, i.action, i.after, i.users, i.occurrences, i.edits) for i in incidents] == [
        ("missing", None, "b", 2, 2, 2),
        ("extra", "x", "a", 1, 3, 6),
        ("abandoned", None, "c", 1, 1, 1),
    ]
    assert [(e.user, e.position) for e in incidents[0].examples] == [("bo", 2), ("cy", 4)]


def test_a_named_incident_is_skipped_and_still_costs():
    before = check_tasks(TROUBLE, compile_model(SHOP))
    for incident in before.incidents:
        after = check_tasks(TROUBLE, compile_model(SHOP + str(incident.named('a "slip"'))))
        assert after.incidents == [other for other in before.incidents if other != incident]
        assert [(i.name, i.kind) for i in after.named_incidents] == [('a "slip"', incident.kind)]
        assert after.cost == before.cost


def test_a_name_can_cover_a_whole_family_of_incidents():
    log = EventLog.of({"ann": "axbcd", "bo": "abcxd", "cy": "qxr"})
    check = check_tasks(log, compile_model(SHOP + '@known "help": extra "x" in buy'))
    assert len(check.named_incidents) == 2
    assert [incident.goals[-1] for incident in check.incidents] == ["ask"]
