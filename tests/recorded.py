"""Recordings for tests."""

import itertools
import time

from readfit.traces.recorded import RecordedEvent

MINUTE = 60_000
DAY = 24 * 60 * MINUTE
_seq = itertools.count(1)


def now():
    return time.time_ns() // 10**6


def event(ago=MINUTE, action="click link", site="news.example", **more):
    """Something done `ago` milliseconds before now."""
    return RecordedEvent(more.pop("time", now() - ago), next(_seq), action, site=site, **more)


def habits(sessions=24):
    """Sessions an hour apart, which read the news or fill in a form by turns."""
    routines = {
        "news.example": ["navigate", "scroll down", "click link", "navigate", "back"],
        "office.example": ["click field", "type", "choose", "click button", "submit"],
    }
    return [
        event((sessions - number) * 60 * MINUTE - place * 4000, action, site, panel="main")
        for number, (site, steps) in zip(range(sessions), itertools.cycle(routines.items()))
        for place, action in enumerate(steps * (3 + number % 3))
    ]
