LOG = {"events": [{"user": user, "action": action} for user in ("ann", "bo") for action in "abc"]}


def test_an_uploaded_log_gives_its_patterns(api):
    answer = api.post("/api/v1/patterns", json={"log": LOG, "options": {"min_support": 1}})
    assert [(one["actions"], one["support"]) for one in answer.json["patterns"]] == [([*"abc"], 2)]


def test_a_pattern_can_be_located(api):
    answer = api.post("/api/v1/patterns", json={"log": LOG, "locate": ["b", "c"]})
    assert [one["user"] for one in answer.json["occurrences"]] == ["ann", "bo"]


def test_a_wrong_option_is_refused_with_its_cause(api):
    answer = api.post("/api/v1/patterns", json={"log": LOG, "options": {"min_support": 25}})
    assert answer.status_code == 400
    assert "share of sequences" in answer.text
