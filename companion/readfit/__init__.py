"""Readfit learns how a person needs text to look, and explains interaction logs.

The names below load on first use, so that importing the package stays instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # editors and type checkers read these; `_HOMES` serves them at run time
    from readfit.analysis.behaviour.profiles import find_profiles as find_profiles
    from readfit.analysis.behaviour.saved import Profiles as Profiles
    from readfit.analysis.behaviour.sweep import sweep_recipes as sweep_recipes
    from readfit.analysis.patterns.finding import find_patterns as find_patterns
    from readfit.analysis.patterns.occurrences import find_occurrences as find_occurrences
    from readfit.analysis.summary import summarise as summarise
    from readfit.analysis.tasks.check import check_tasks as check_tasks
    from readfit.analysis.tasks.files import read_model as read_model
    from readfit.analysis.tasks.learn import draft_from_users as draft_from_users
    from readfit.analysis.tasks.learn import learn_tasks as learn_tasks
    from readfit.analysis.tasks.live import LiveRecogniser as LiveRecogniser
    from readfit.analysis.tasks.model import compile_model as compile_model
    from readfit.analysis.tasks.outline import describe_model as describe_model
    from readfit.analysis.tasks.recognisers import label_events as label_events
    from readfit.errors import ReadfitError as ReadfitError
    from readfit.menus.menu import Menu as Menu
    from readfit.menus.replay import replay_menus as replay_menus
    from readfit.reports.report import report as report
    from readfit.traces.catalogue import read_catalogue as read_catalogue
    from readfit.traces.log import EventLog as EventLog
    from readfit.traces.reading import read_log as read_log

_HOMES = {
    "LiveRecogniser": "analysis.tasks.live",
    "check_tasks": "analysis.tasks.check",
    "compile_model": "analysis.tasks.model",
    "describe_model": "analysis.tasks.outline",
    "draft_from_users": "analysis.tasks.learn",
    "label_events": "analysis.tasks.recognisers",
    "learn_tasks": "analysis.tasks.learn",
    "read_model": "analysis.tasks.files",
    "Menu": "menus.menu",
    "replay_menus": "menus.replay",
    "Profiles": "analysis.behaviour.saved",
    "find_profiles": "analysis.behaviour.profiles",
    "read_catalogue": "traces.catalogue",
    "report": "reports.report",
    "summarise": "analysis.summary",
    "sweep_recipes": "analysis.behaviour.sweep",
    "EventLog": "traces.log",
    "ReadfitError": "errors",
    "find_occurrences": "analysis.patterns.occurrences",
    "find_patterns": "analysis.patterns.finding",
    "read_log": "traces.reading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'readfit' has no attribute '{name}'")
    return getattr(import_module(f"readfit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
