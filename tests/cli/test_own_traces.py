import json
from datetime import date, datetime, time, timedelta

import pytest
from click.testing import CliRunner

import readfit
from readfit.cli import readfit as command
from readfit.traces.export import WRITERS
from readfit.traces.store import TraceStore
from tests.recorded import DAY, event, habits, now

ODD_TASK = 'Réserver, "vite" <&> 1'


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def names(column):
    return [column.names[code] if code >= 0 else None for code in column.codes]


def study(code, start):
    """Two tasks, with a step between them. All of a task's events share one millisecond."""
    steps = [("navigate", "find"), ("scroll down", None), ("type", ODD_TASK)]
    return [
        event(time=start + n * 1001, action=action, site=site, participant=code, task=task)
        for n, (step, task) in enumerate(steps)
        for action, site in [("task start", None), (step, "shop.example"), ("task end", None)]
        if task or site
    ]


@pytest.mark.parametrize("format", WRITERS)
def test_every_format_reads_back_with_no_options(home, tmp_path, format):
    events = habits(4)
    TraceStore(home).add("a", 30, events)
    file = tmp_path / f"mine.{format}"
    shown = run("traces", "export", "-o", file).stderr
    assert "news.example" in shown
    assert f"{date.fromtimestamp(events[0].time / 1000)} to" in shown

    log = readfit.read_log(file)
    assert names(log.action) == [one.action for one in events]
    assert [round(seconds * 1000) for seconds in log.time] == [one.time for one in events]
    assert (len(log.session.names), log.panel.names) == (4, ("main",))
    assert [user[:7] for user in log.user.names] == ["reader-"]
    assert names(readfit.read_log(file, label="task").label) == [None] * len(events)


def test_participants_files_in_any_formats_are_one_log_with_tasks_as_labels(tmp_path, monkeypatch):
    codes = dict(zip(["007", "NA", "Zoë 3", "P4"], WRITERS, strict=True))
    (folder := tmp_path / "study").mkdir()
    for code, format in codes.items():
        (home := tmp_path / format).mkdir()
        monkeypatch.setenv("READFIT_HOME", str(home))
        TraceStore(home).add("a", 30, study(code, now() - DAY))
        run("traces", "export", "--site", "shop.example", "-o", folder / f"file.{format}")

    log = readfit.read_log(folder, label="task")
    assert sorted(log.user.names) == sorted(codes)
    assert names(log.label) == (["find"] * 3 + [None] + [ODD_TASK] * 3) * 4
    assert names(log.action)[:3] == ["task start", "navigate", "task end"]
    learned = run("tasks", "label", folder, "--label", "task")
    assert learned.exit_code == 0, learned.output
    assert "find" in learned.stdout


def test_a_study_and_everyday_browsing_never_share_a_file(home):
    TraceStore(home).add("a", 30, [*study("P1", now() - DAY), event(site="clinic.example")])
    assert "--no-study or --participant “P1”" in run("traces", "export").stderr
    handed_in = run("traces", "export", "--participant", "P1").output
    assert "shop.example" in handed_in
    assert "clinic" not in handed_in
    for limit in (["--no-study"], ["--site", "clinic.example"]):
        everyday = run("traces", "export", *limit).output
        assert "clinic" in everyday
        assert "P1" not in everyday


def test_an_export_is_limited_by_sites_and_whole_local_days(home):
    day = date.today() - timedelta(3)
    first, after = (
        int(datetime.combine(day + timedelta(n), time()).timestamp() * 1000) for n in (0, 1)
    )
    sites = ["www.news.example", "fakenews.example", "clinic.example"]
    moments = {first - 1: "back", first: "copy", after - 1: "type", after: "submit"}
    events = [event(time=t, action=a, site=site) for t, a in moments.items() for site in sites]
    TraceStore(home).add("a", 30, events)
    limits = ["--site", "https://News.example:8080/a", "--since", day, "--until", day]
    done = run("traces", "export", "--format", "jsonl", *limits)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["site"], row["action"]) for row in rows] == [
        (sites[0], "copy"),
        (sites[0], "type"),
    ]
    assert "clinic" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--site", "nowhere.example"], "Nothing was recorded on “nowhere.example”"),
        (["--until", "0001-01-01"], "within these limits"),
        (["--since", "9999-12-31"], "within these limits"),
        (["-o", "mine.xlsx"], "“xlsx” is no format"),
        (["-o", "no/such/folder.csv"], "No such file"),
    ],
)
def test_an_export_that_cannot_be_made_says_why(home, arguments, cause):
    TraceStore(home).add("a", 30, [event()])
    done = run("traces", "export", *arguments)
    assert done.exit_code == 1
    assert cause in done.stderr


def test_commands_without_a_log_read_the_recording_until_it_is_erased(home):
    TraceStore(home).add("a", 30, habits(6))
    summary = json.loads(run("traces", "summary", "--json").stdout)
    assert (summary["users"], summary["events"]) == (6, 120)
    assert "120" in run("traces", "erase", "--yes").stdout
    for arguments in (["traces", "summary"], ["traces", "export"], ["patterns"]):
        assert "No traces recorded yet" in run(*arguments).stderr
