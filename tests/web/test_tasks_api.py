MODEL = 'work = job*\njob = "compile"<new file> "edit"<file>'


def test_a_task_is_followed_event_by_event(api):
    memory, answers = [], []
    for action, file in [("compile", "a"), ("edit", "a"), ("compile", "b"), ("edit", "a")]:
        body = {"model": MODEL, "action": action, "object": file, "memory": memory}
        answers.append(api.post("/api/v1/tasks/step", json=body).json)
        memory = answers[-1]["memory"]
    assert [(a["errors"], a["cost"]) for a in answers] == [(0, 1), (0, 0), (0, 1), (1, 1)]
    assert (answers[0]["goals"], answers[0]["expected"]) == (["work", "job"], ["edit"])


def test_a_memory_from_another_model_and_a_faulty_model_are_refused(api):
    body = {"model": MODEL, "action": "edit", "memory": [[99, [], 0]]}
    assert "another model" in api.post("/api/v1/tasks/step", json=body).text
    response = api.post("/api/v1/tasks/step", json={"model": "a = b", "action": "x"})
    assert (response.status_code, "line 1" in response.text) == (400, True)


def test_a_draft_learned_from_an_upload_checks_that_upload(api):
    events = [{"user": f"u{n}", "action": action} for n in range(8) for action in "abc"]
    draft = api.post("/api/v1/tasks/learn", json={"log": {"events": events}}).json["draft"]
    body = {"model": draft, "log": {"events": events[:-1]}}
    traces = api.post("/api/v1/tasks/check", json=body).json["traces"]
    assert [trace["cost"] for trace in traces] == [0] * 7 + [1]
