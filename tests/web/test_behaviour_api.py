EVENTS = [
    {"user": user, "action": action} for user in range(10) for action in ["ab", "xy"][user % 2] * 5
]


def test_a_request_carries_its_log(api):
    answer = api.post(
        "/api/v1/behaviour", json={"log": {"events": EVENTS}, "options": {"clusters": 2}}
    )
    assert sorted(c["users"] for c in answer.json["clusters"]) == [list("02468"), list("13579")]


def test_a_files_name_is_never_opened(api, tmp_path):
    (path := tmp_path / "log.csv").write_text("user,action\na,b\n")
    log = {"files": [{"name": str(path), "content": ""}]}
    answer = api.post("/api/v1/traces/summary", json={"log": log})
    assert (answer.status_code, "no events" in answer.text) == (400, True)
