import json

import pytest
from click.testing import CliRunner

from readfit.cli import readfit
from tests.preferences.clients import PAPER_FRAGMENT


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "paper.xml").write_bytes(PAPER_FRAGMENT)

    def invoke(line, fails=False):
        result = CliRunner().invoke(readfit, line, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result

    return invoke


def test_a_profile_is_imported_shown_exported_reset_and_restored(run):
    assert "Nothing is learned" in run("profile show").stdout
    run("profile import paper.xml")
    shown = run("profile show").stdout
    assert "Text size: At least 18 pixels. Automatic." in shown
    run("profile export -o mine.xml")
    run("profile reset")
    assert json.loads(run("profile show --json").stdout) == {"devices": [], "sites": []}
    run("profile import mine.xml")
    assert run("profile show").stdout == shown


def test_a_bad_import_is_one_message_on_standard_error(run, tmp_path):
    (tmp_path / "bad.xml").write_bytes(PAPER_FRAGMENT[:90])
    result = run("profile import bad.xml", fails=True)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert "bad.xml. This is not well-formed XML" in result.stderr


def test_the_notice_about_a_damaged_profile_stays_out_of_the_export(run, home):
    run("profile import paper.xml")
    exported = run("profile export").stdout
    (home / "profile.xml").write_text("oops")
    result = run("profile export")
    assert result.stdout == exported
    assert "restored from its backup" in result.stderr


def test_sync_carries_a_profile_to_another_home(run, tmp_path, monkeypatch):
    run("profile starter ageing-eyes")
    run("sync shared")
    monkeypatch.setenv("READFIT_HOME", str(tmp_path / "second"))
    assert "Merged with 1 other computer." in run("sync shared").stdout
    assert "At least 7 to 1" in run("profile show").stdout
    run("sync --stop")
    assert len(list((tmp_path / "shared").iterdir())) == 1


def test_adapt_says_what_it_applied_and_what_it_could_not(run, tmp_path):
    run("profile starter colour-blindness")
    (tmp_path / "a.html").write_text("<a href=x>y</a>")
    result = json.loads(run("adapt a.html -o b.html --json").stdout)
    assert result["applied"] == ["link_underline", "contrast"]
    assert result["left_out"] == ["hue_separation"]
    assert "underline" in (tmp_path / "b.html").read_text()
