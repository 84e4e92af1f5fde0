"""Readfit learns how a person needs text to look, and explains interaction logs.

The names below load on first use, so that importing the package stays instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # editors and type checkers read these; `_HOMES` serves them at run time
    from readfit.analysis.patterns.finding import find_patterns as find_patterns
    from readfit.analysis.patterns.occurrences import find_occurrences as find_occurrences
    from readfit.errors import ReadfitError as ReadfitError
    from readfit.menus.menu import Menu as Menu
    from readfit.menus.replay import replay_menus as replay_menus
    from readfit.traces.log import EventLog as EventLog
    from readfit.traces.reading import read_log as read_log

_HOMES = {
    "Menu": "menus.menu",
    "replay_menus": "menus.replay",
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
