import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from readfit.cli import readfit

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
LOG = EXAMPLES / "manuscript.csv"


def run(*arguments):
    return CliRunner().invoke(readfit, ["tasks", *map(str, arguments)])


def answer(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


@pytest.fixture
def model(tmp_path):
    return Path(shutil.copy(EXAMPLES / "manuscript.task", tmp_path))


def test_json_gives_each_user_one_cost_even_with_sessions(tmp_path):
    (model := tmp_path / "m.task").write_text('t = "a" "b" "c"')
    rows = ["007,1,a,x", "007,2,b,x", "007,3,c,y", "NA,2,z,x", "NA,1,a,x"]
    (log := tmp_path / "log.csv").write_text("\n".join(["user,time,action,session", *rows]))
    traces = answer("check", model, log)["traces"]
    assert {trace["user"]: trace["cost"] for trace in traces} == {"007": 0, "NA": 2}


def test_naming_an_incident_saves_it_in_the_model_and_takes_it_off_the_list(model):
    before = answer("check", model, LOG)["incidents"]
    assert "Known slip" in run("check", model, LOG, "--name", "1=Known slip").stdout
    after = answer("check", model, LOG)
    assert after["incidents"][0] == before[1]
    assert after["named_incidents"][0] == before[0] | {"name": "Known slip"}
    assert model.read_text().startswith((EXAMPLES / "manuscript.task").read_text())


def test_a_mistake_in_the_model_is_one_line_that_names_the_file(model):
    model.write_text('a = "x"\nb = c')
    result = run("check", model, LOG)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {model}, line 2: the goal c is not defined.")


def test_the_wrong_action_column_is_the_first_thing_said(model):
    said = run("check", model, LOG, "--action", "method").stdout
    assert said.index("--action column") < said.index("It takes")


def test_a_learned_draft_can_be_checked_and_is_never_overwritten_unasked(tmp_path):
    draft = tmp_path / "draft.task"
    assert "Something new" in run("learn", LOG, "-o", draft).stdout
    checked = answer("check", draft, LOG)
    assert checked["cost"] < 0.1 * checked["events"]
    draft.write_text("edited")
    assert "--force" in run("learn", LOG, "-o", draft).stderr
    assert draft.read_text() == "edited"


def test_a_behaviour_groups_automaton_becomes_a_draft_that_fits_that_group_alone(tmp_path):
    rows = [f"u{n},{action}" for n in range(40) for action in ("abc", "xyz")[n % 2] * (3 + n % 3)]
    (log := tmp_path / "log.csv").write_text("\n".join(["user,action", *rows]))
    draft = tmp_path / "group.task"
    users = answer("learn", log, "--from-group", 2, "--clusters", 2, "-o", draft)["users"]
    fitting = {t["user"] for t in answer("check", draft, log)["traces"] if not t["cost"]}
    assert (fitting, len(fitting)) == (set(users), 20)


def test_show_lists_the_states_and_saves_a_picture(model, tmp_path):
    shown = run("show", model, "-o", page := tmp_path / "model.html").stdout
    assert "8 states" in shown
    assert "F9 → F10 → grey+ → F10" in shown
    assert "8 states and 14 transitions" in page.read_text()


def test_label_saves_each_events_goals(model, tmp_path):
    run("label", LOG, "--model", model, "--csv", table := tmp_path / "events.csv")
    lines = table.read_text().splitlines()
    assert len(lines) == len(LOG.read_text().splitlines())
    assert lines[1].endswith("correct_manuscript > correct_word > delete_retype,match")
