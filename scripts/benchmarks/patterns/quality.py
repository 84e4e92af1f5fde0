"""Whether real routines and planted differences are found, and shuffled labels find nothing."""

import gzip
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from rapidfuzz.distance import LCSseq

from readfit import find_patterns, read_log
from readfit.analysis.patterns.settings import Test
from readfit.traces.log import Coded, EventLog
from scripts.benchmarks.patterns.logs import markov_log

SHUFFLES = 200
PLANTINGS = 50


def long_routine(folder: Path) -> Iterator[str]:
    log = read_log(folder / "leno_reimbursement.csv.gz", action="eventType")
    words = gzip.decompress((folder / "leno_reimbursement_routines.txt.gz").read_bytes())
    kinds = sorted(log.action.names, key=len, reverse=True)
    steps = [word for word in words.decode().split() if not word.startswith("-")]
    truth = [next(kind for kind in kinds if step.startswith(kind)) for step in steps]
    yield f"| Rank | Steps | Times | Of the authors’ {len(truth)} steps, in order |"
    yield "|--:|--:|--:|--:|"
    for rank, routine in enumerate(find_patterns(log).routines[:5], 1):
        common = LCSseq.similarity(truth, routine.actions)
        yield f"| {rank} | {len(routine.actions)} | {routine.occurrences} | {common} |"


def grouped(log: EventLog, sizes: tuple[int, ...], random: np.random.Generator) -> EventLog:
    labels = random.permutation(np.repeat(np.arange(len(sizes), dtype=np.int32), sizes))
    return replace(log, group=Coded(labels[log.user.codes], tuple("ABCDE"[: len(sizes)])))


def false_findings(folder: Path) -> Iterator[str]:
    pisa = read_log(folder / "pisa2012_climate_control.csv.gz")
    course = read_log(folder / "synthetic_course_events.csv.gz", action="Action")
    cases: list[tuple[str, EventLog, tuple[int, ...], Test]] = [
        ("PISA", pisa, (500, 500), "welch"),
        ("PISA", pisa, (970, 30), "welch"),
        ("PISA", pisa, (600, 300, 80, 20), "welch"),
        ("course", course, (65, 65), "welch"),
        ("course", course, (5, 5), "welch"),
        ("course", course, (65, 65), "student"),
        ("course", course, (65, 65), "permutation"),
    ]
    yield f"| Log | Group sizes | Test | Runs of {SHUFFLES} with any finding |"
    yield "|---|---|---|--:|"
    for name, whole, sizes, test in cases:
        random = np.random.default_rng(0)
        users = random.choice(len(whole.user.names), sum(sizes), replace=False)
        log = whole.take(np.isin(whole.user.codes, users))
        runs = (find_patterns(grouped(log, sizes, random), test=test) for _ in range(SHUFFLES))
        false = sum(any(one.significant for one in run.comparisons) for run in runs)
        yield f"| {name} | {', '.join(map(str, sizes))} | {test} | {false} |"


def planted_differences() -> Iterator[str]:
    yield f"| Users in a group | With the routine | Found, of {PLANTINGS} |"
    yield "|--:|--:|--:|"
    for size, share in ((20, 1.0), (100, 0.5), (100, 0.25), (1000, 0.1), (1000, 0.03)):
        found = sum(_planted(size, share, seed) for seed in range(PLANTINGS))
        yield f"| {size:,} | {share:.0%} | {found} |"


def _planted(size: int, share: float, seed: int) -> bool:
    """Users have 100 events, and some in group A do a random five-step routine once."""
    random = np.random.default_rng(seed)
    log = markov_log(200 * size, 30, None, seed)
    users = Coded(log.row // 100, tuple(map(str, range(2 * size))))
    routine = random.choice(30, 5, replace=False)
    actions = log.action.codes.reshape(-1, 100).copy()
    for user in range(round(share * size)):
        at = random.integers(96)
        actions[user, at : at + 5] = routine
    group = Coded(users.codes // size, ("A", "B"))
    log = replace(log, user=users, action=Coded(actions.ravel(), log.action.names), group=group)
    spelt = " ".join(log.action.names[action] for action in routine)
    return any(
        one.headline and one.higher == "A" and f" {' '.join(one.actions)} " in f" {spelt} "
        for one in find_patterns(log).comparisons
    )
