"""Readfit as a reader installs it: outside the checkout, and with no Node."""

import subprocess
import sys

from tests.browser.drivers import DRIVERS, ROOT
from tests.browser.rig import welcomed
from tests.browser.test_story import tell_the_story
from tests.live import LiveCompanion

UV = [sys.executable, "-m", "uv", "--quiet"]
WAYS = {"chromium": ("wheel", "pip"), "firefox": ("git", "uv")}


def install(source, tool, folder):
    python = folder / "venv" / "bin" / "python"
    target = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.check_call([*UV, "build", ROOT, "--out-dir", folder])
        (target,) = folder.glob("*.whl")
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", folder / "venv"])
    if tool == "uv":
        subprocess.check_call([*UV, "pip", "install", "--python", python, target])
    else:
        pip = [sys.executable, "-m", "pip", "--python", python]
        subprocess.check_call([*pip, "install", "--quiet", "--no-compile", target])
    return python.with_name("readfit")


def test_an_installed_readfit_runs_the_story(browser_name, home, tmp_path, monkeypatch, article):
    monkeypatch.chdir(tmp_path)
    command = install(*WAYS[browser_name], tmp_path)
    companion = LiveCompanion(home, [command])
    companion.environment["PATH"] = str(command.parent)
    kind = DRIVERS[browser_name]
    companion.start()
    try:
        companion.run("extension", "--browser", kind.flavour, "--out", "copy")
        browser = welcomed(kind(tmp_path / "copy", tmp_path / "profile"))
        try:
            sites = [article("news"), article("recipes"), article("weather")]
            profile = tell_the_story(browser, companion, sites, "#first")
        finally:
            browser.quit()
        assert profile.find("device/font_size[@v='18']") is not None
        assert "Text size" in companion.run("profile", "starter", "low-vision")
    finally:
        companion.kill()
