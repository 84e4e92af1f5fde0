import random
import threading
import time
from http.client import HTTPException

from lxml import etree

from readfit.bundled import PROFILES
from tests.live import LiveCompanion

DEVICE = {"id": "2", "type": "tablet", "display_width": 1024, "display_height": 768}
BATCHES, EVENTS_EACH, KILLS = 200, 3, 30


def batch(number):
    """Each event asks for a face of its own, so the ledger shows how often it was counted."""
    first = number * EVENTS_EACH + 1
    request = {"kind": "request", "site": "a.test", "characteristic": "font_face"}
    events = [{**request, "seq": n, "to": f"face {n}"} for n in range(first, first + EVENTS_EACH)]
    return {"device": DEVICE, "events": events}


def counted(path, schema):
    if not path.exists():
        return {}
    profile = etree.parse(path)
    schema.assertValid(profile)
    return {face.get("v"): int(face.get("w")) for face in profile.iterfind("device/font_face")}


def test_killing_the_companion_loses_no_acknowledged_event_and_counts_none_twice(home):
    schema = etree.XMLSchema(file=str(next(PROFILES.glob("*.xsd"))))
    chance = random.Random(7)
    doomed = set(chance.sample(range(BATCHES), KILLS))
    companion = LiveCompanion(home).start()
    interrupted, usual = 0, 0.01
    try:
        for number in range(BATCHES):
            acknowledged = number * EVENTS_EACH
            if number in doomed:
                killer = threading.Timer(chance.uniform(0, 1.2 * usual), companion.process.kill)
                killer.start()
                try:
                    acknowledged = companion.call("/feedback", batch(number))["acked"]
                except (OSError, HTTPException):
                    interrupted += 1
                killer.join()
                companion.kill()
                for file in ("profile.xml", "profile.backup.xml"):
                    faces = counted(home / file, schema)
                    assert set(faces.values()) <= {1}
                    assert {f"face {n + 1}" for n in range(acknowledged)} <= set(faces)
                companion.start()
            began = time.perf_counter()
            assert companion.call("/feedback", batch(number))["acked"] == (number + 1) * EVENTS_EACH
            if number not in doomed:
                usual = time.perf_counter() - began  # so that kills fall all over a request
    finally:
        companion.kill()
    assert interrupted
    everything = {f"face {n + 1}": 1 for n in range(BATCHES * EVENTS_EACH)}
    assert counted(home / "profile.xml", schema) == everything
    assert not list(home.glob("*damaged*"))
