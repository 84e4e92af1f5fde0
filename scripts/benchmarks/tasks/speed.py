"""Alignment beside pm4py, and the commands as users run them."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from readfit import EventLog, read_model
from readfit.analysis.tasks.alignment import align
from readfit.analysis.tasks.samples import sample_log
from readfit.analysis.tasks.traces import Traces
from scripts.benchmarks.tasks import HERE, MANUSCRIPT
from scripts.benchmarks.tasks.peers import ask

EXACT_TRACES = 50  # that pm4py aligns; its time is scaled to all the events


def beside_pm4py(peers: Path) -> Iterator[str]:
    yield "| Model | States | Events | Readfit | Exact | Ratio | Replay | Ratio | Equal costs |"
    yield "|---|--:|--:|--:|--:|--:|--:|--:|---|"
    for path in (MANUSCRIPT, HERE / "library.task", HERE / "reimbursement.task"):
        model = read_model(path)
        log = sample_log(model, 1000, 90, slips=0.05)
        times = []
        for _ in range(7):
            began = time.perf_counter()
            alignment = align(model, Traces.of(log))
            times.append(time.perf_counter() - began)
        ours = float(np.median(times))
        replay, exact, costs = ask(
            peers,
            "pm4py",
            table=[{model.actions[a]: to for a, to in row.items()} for row in model.table],
            accepting=model.accepting,
            traces=[log.trace(n) for n in range(len(log.user.names))],
            exact=EXACT_TRACES,
        )
        exact *= len(log) / log.starts[EXACT_TRACES]
        equal = "yes" if costs == alignment.costs[: len(costs)].tolist() else "NO"
        yield (
            f"| {path.stem} | {len(model.table)} | {len(log):,} | {ours:.3f} s | {exact:.1f} s"
            f" | {exact / ours:.0f}× | {replay:.2f} s | {replay / ours:.0f}× | {equal} |"
        )


def commands() -> Iterator[str]:
    yield "| Command | Traces | Events | Time | Peak memory |"
    yield "|---|--:|--:|--:|--:|"
    model = read_model(MANUSCRIPT)
    with tempfile.TemporaryDirectory() as folder:
        for traces, length in ((20, 50), (1000, 100), (20_000, 45), (1, 1_000_000)):
            log = sample_log(model, traces, length, slips=0.05)
            _save(log, file := Path(folder, "log.csv"))
            for name, arguments in (("check", [MANUSCRIPT, file]), ("learn", [file])):
                seconds, peak = _run("tasks", name, *arguments, "--json")
                sizes = f"{traces:,} | {len(log):,}"
                yield f"| `tasks {name} --json` | {sizes} | {seconds:.2f} s | {peak:.0f} MB |"


def _save(log: EventLog, path: Path) -> None:
    columns = {role: pl.Series(c.names)[c.codes] for role, c in log.coded().items()}
    pl.DataFrame(columns).select("user", "action").write_csv(path)


def _run(*arguments: str | Path) -> tuple[float, float]:
    """The child reports its own peak, since a forked one inherits this process's in `wait4`."""
    peak = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0], file=sys.stderr)"
    code = f"import atexit, sys; atexit.register(lambda: {peak}); import readfit.cli as c; c.main()"
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)], capture_output=True, check=True
    )
    return time.perf_counter() - began, int(done.stderr.split()[-1]) / 1024
