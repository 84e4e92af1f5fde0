"""What ranking costs through the API, and whether a long history makes it dearer."""

import json
import random
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPConnection
from importlib import import_module
from itertools import accumulate, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from readfit import Menu

ITEMS = [f"/section/item-{number}" for number in range(100)]
ROUNDS = 1000


def clicks() -> Iterator[str]:
    """Every item once, then by Zipf's law."""
    yield from ITEMS
    rng, weights = random.Random(0), [*accumulate(1 / rank for rank in range(1, len(ITEMS) + 1))]
    while True:
        yield from rng.choices(ITEMS, cum_weights=weights, k=1000)


def medians(calls: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Microseconds for each call. The calls take turns, so noise meets them all alike."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            started = perf_counter()
            call()
            times[name].append(1e6 * (perf_counter() - started))
    return {name: median(own) for name, own in times.items()}


def through_the_api(home: Path) -> None:
    companion, chosen = import_module("tests.live").LiveCompanion(home).start(), clicks()
    headers = {"Authorization": f"Bearer {companion.token}", "Content-Type": "application/json"}
    connection = HTTPConnection("127.0.0.1", companion.port)

    def call(method: str, path: str, body: bytes | None = None) -> None:
        connection.request(method, f"/api/v1{path}", body, headers)
        answer = connection.getresponse()
        if (text := answer.read()) and answer.status != 200:
            raise SystemExit(f"{path}: {text!r}")

    def record(menu: str) -> None:
        choice = json.dumps({"visitor": "ann", "item": next(chosen)})
        call("POST", f"/menus/{menu}/choices", choice.encode())

    listing = json.dumps({"visitor": "ann", "items": ITEMS}).encode()
    try:
        call("PUT", "/menus/shared", b'{"shared": true, "audience": 1}')
        for menu in ["own"] * 1000 + ["shared"] * 1000:
            record(menu)
        calls: dict[str, Callable[[], object]] = {
            "Record a click": lambda: record("own"),
            "Rank 100 items after that click": lambda: call("POST", "/menus/own/ranking", listing),
            "Record a click, with shared counts": lambda: record("shared"),
            "Rank, with shared counts": lambda: call("POST", "/menus/shared/ranking", listing),
            "Empty request (`GET /health`)": lambda: call("GET", "/health"),
        }
        times = medians(calls, ROUNDS)
        memory = psutil.Process(companion.process.pid).memory_info().rss / 2**20
    finally:
        companion.kill()
    print("| Request | µs | × empty |\n|---|--:|--:|")
    for name, time in times.items():
        print(f"| {name} | {time:,.0f} | {time / [*times.values()][-1]:.2f} |")
    print(f"\nThe companion then held {memory:.0f} MB.\n")


def as_history_grows(folder: Path) -> None:
    calls: dict[str, Callable[[], object]] = {}
    sizes, chosen = {}, clicks()
    for count in (1000, 10_000, 100_000, 1_000_000):
        menu = Menu("main", path := folder / f"{count}.db")
        with menu.batch():
            for number, item in enumerate(islice(clicks(), count)):
                menu.record("ann", item, 60.0 * number)
        with closing(sqlite3.connect(path)) as database:
            query = "SELECT length(state) FROM menu_states WHERE name = 'ann'"
            sizes[count] = database.execute(query).fetchone()[0]

        def record_and_rank(menu: Menu = menu) -> None:
            menu.record("ann", next(chosen))
            menu.rank("ann", ITEMS)

        calls[f"{count:,}"] = record_and_rank
    print("| Clicks so far | Record and rank, µs | State, bytes |\n|--:|--:|--:|")
    for (name, time), size in zip(medians(calls, 100).items(), sizes.values(), strict=True):
        print(f"| {name} | {time:,.0f} | {size:,} |")


def report() -> None:
    with TemporaryDirectory() as folder:
        through_the_api(Path(folder))
        as_history_grows(Path(folder))
