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

PEER_SECONDS = 3  # for each of pm4py's jobs; its time is scaled to all the events
# The net that matches pm4py's costs to ours is large, so it gets only the start of each trace.
CHECKED_TRACES, CHECKED_EVENTS = 20, 20


def beside_pm4py(peers: Path) -> Iterator[str]:
    yield "| Model | States | Events | Readfit | Exact | Ratio | Replay | Ratio | Equal costs |"
    yield "|---|--:|--:|--:|--:|--:|--:|--:|---|"
    for path in (MANUSCRIPT, HERE / "library.task", HERE / "reimbursement.task"):
        model = read_model(path)
        log = sample_log(model, 1000, 90, slips=0.05)
        times = []
        for _ in range(7):
            began = time.perf_counter()
            align(model, Traces.of(log))
            times.append(time.perf_counter() - began)
        ours = float(np.median(times))
        traces = [log.trace(n) for n in range(len(log.user.names))]
        checked = [trace[:CHECKED_EVENTS] for trace in traces[:CHECKED_TRACES]]
        *timings, costs = ask(
            peers,
            "pm4py",
            table=[{model.actions[a]: to for a, to in row.items()} for row in model.table],
            accepting=model.accepting,
            traces=traces,
            checked=checked,
            seconds=PEER_SECONDS,
        )
        replay, exact = (spent * len(log) / log.starts[count] for count, spent in timings)
        replayed, aligned = (count for count, _ in timings)
        short = EventLog.of({f"{n:03}": trace for n, trace in enumerate(checked[: len(costs)])})
        equal = (align(model, Traces.of(short)).costs == costs).sum()
        yield (
            f"| {path.stem} | {len(model.table)} | {len(log):,} | {ours:.3f} s"
            f" | {exact:,.1f} s ({aligned:,}) | {exact / ours:,.0f}×"
            f" | {replay:.2f} s ({replayed:,}) | {replay / ours:.0f}× | {equal} of {len(costs)} |"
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
