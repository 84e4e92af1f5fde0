import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from readfit.erasure import erase_everything
from readfit.errors import ReadfitError
from readfit.traces import store as storing
from readfit.traces.store import TraceStore
from tests.recorded import DAY, MINUTE, event, now


@pytest.fixture
def store(home):
    return TraceStore(home)


def on_disk(home):
    return b"".join(file.read_bytes() for file in home.iterdir() if file.is_file())


def test_events_sent_again_in_any_batches_are_stored_once_and_in_order(store):
    chance, start = random.Random(1), now() - DAY
    events = [event(time=start + n // 3, object=f"link {n}") for n in range(60)]
    stored = sum(store.add("a", 30, chance.sample(events, 25)) for _ in range(8))
    stored += store.add("a", 30, events)
    assert stored == 60
    assert store.frame()["object"].to_list() == [one.object for one in events]
    assert store.add("another browser", 30, events[:1]) == 1


def test_a_session_ends_after_half_an_hour_in_all_browsers(store):
    start = now() - DAY
    store.add("a", 30, [event(time=start + n * MINUTE) for n in (0, 50, 81)])
    store.add("b", 30, [event(time=start + 20 * MINUTE)])
    assert [name[-1] for name in store.frame()["session"]] == ["1", "1", "1", "2"]


def test_old_events_leave_the_disk_under_their_own_browsers_period(store, home, monkeypatch):
    store.add("brief", 7, [event(6 * DAY + n, site="old.example") for n in range(500)])
    store.add("brief", 7, [event(8 * DAY, site="late.example"), event(site="new.example")])
    store.add("long", 90, [event(40 * DAY, site="kept.example")])
    assert b"old.example" in on_disk(home)
    later = now() + 2 * DAY
    monkeypatch.setattr(storing, "_now", lambda: later)
    store.expire()
    assert b"old.example" not in on_disk(home)
    assert store.frame()["site"].to_list() == ["kept.example", "new.example"]


@pytest.mark.parametrize("erase", [lambda home: TraceStore(home).erase(), erase_everything])
def test_an_erasure_leaves_nothing_in_the_database_or_its_log(store, home, erase):
    store.add("a", 30, [event()])
    pseudonym = store.frame()["user"][0]
    with closing(sqlite3.connect(store.path)) as other:  # keeps the log file in being
        other.execute("SELECT * FROM events").fetchall()
        chance = random.Random(2)
        for _ in range(5):
            times = [chance.randrange(-DAY, DAY) for _ in range(400)]
            store.add("a", 30, [event(ago, site="clinic.example", task="rash") for ago in times])
        assert b"clinic.example" in store.path.with_suffix(".sqlite3-wal").read_bytes()
        erase(home)
        for secret in (b".example", b"rash", b"click link", pseudonym.encode()):
            assert secret not in on_disk(home)


def test_erasing_the_last_hour_also_stops_what_still_waited_from_that_hour(store, home):
    store.add("a", 30, [event(90 * MINUTE), event(30 * MINUTE, site="clinic.example")])
    waiting = [event(80 * MINUTE), event(20 * MINUTE, site="clinic.example")]
    assert store.erase(now() - 60 * MINUTE) == 1
    assert store.add("a", 30, [*waiting, event(-5)]) == 2
    assert b"clinic" not in on_disk(home)


def test_an_erasure_under_a_wrong_clock_does_not_stop_later_recording(store, monkeypatch):
    with monkeypatch.context() as wrong:
        wrong.setattr(storing, "_now", lambda: now() + 365 * DAY)
        store.erase()
    assert store.add("a", 30, [event()]) == 1


def test_a_damaged_store_names_its_file_and_can_still_be_erased(store, home):
    store.path.write_bytes(b"clinic.example" * 400)
    with pytest.raises(ReadfitError, match=r"traces\.sqlite3 cannot be used"):
        store.holdings()
    store.erase()
    assert b"clinic" not in on_disk(home)
    assert store.add("a", 30, [event(-5)]) == 1


def test_storing_and_listing_load_no_polars(home):
    script = """import sys; from pathlib import Path
from readfit.traces.export import TraceStore
store = TraceStore(Path(sys.argv[1])); store.add("a", 1, []); store.holdings(); store.erase()
print({"polars", "numpy"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script, home], text=True) == "set()\n"
