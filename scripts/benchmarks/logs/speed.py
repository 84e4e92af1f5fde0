"""Time and peak memory beside the peers, each in a fresh process.

python -m scripts.benchmarks.logs.speed PYTHON_WITH_PEERS [--work FOLDER] [--only PART]
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CONTESTANTS = Path(__file__).with_name("contestants.py")
LOGS = {
    "1M.csv": (20_000, 30),
    "10M.csv": (200_000, 30),
    "1M.xes": (20_000, 30),
    "1M, 4,000 actions.csv": (20_000, 4000),
    "10M, 4,000 actions.csv": (200_000, 4000),
}


def write_log(path: Path) -> None:
    """Rows in order of time, as a server writes them."""
    import polars as pl

    from scripts.benchmarks.logs.planted import planted_log

    users, actions = LOGS[path.name]
    log = planted_log(users, actions=actions).drop("truth")
    if path.suffix == ".csv":
        return log.sort("time").write_csv(path, datetime_format="%Y-%m-%d %H:%M:%S")
    event = pl.format(
        '<event><string key="concept:name" value="{}"/><date key="time:timestamp" value="{}"/>'
        "</event>\n",
        "action",
        pl.col("time").dt.strftime("%Y-%m-%dT%H:%M:%S.000+00:00"),
    )
    with path.open("w") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<log xes.version="1.0">\n')
        for user, events in log.group_by("user").agg(event.str.join()).rows():
            file.write(f'<trace><string key="concept:name" value="{user}"/>\n{events}</trace>\n')
        file.write("</log>\n")
    return None


def prepared(work: Path, name: str) -> str:
    """Written by another process, since a child's peak memory starts from its parent's."""
    if not (work / name).exists():
        writer = multiprocessing.get_context("spawn").Process(target=write_log, args=[work / name])
        writer.start()
        writer.join()
    return str(work / name)


def measured(*command: str) -> tuple[str, float, float]:
    """What a command prints, its seconds, and its peak memory in MB."""
    start, environment = time.perf_counter(), os.environ | {"RETENTIONEERING_NO_TRACK": "1"}
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, env=environment)
        printed = child.stdout.read().decode() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(f"{command} failed: {errors.read()[-600:].decode()}")
    return printed, time.perf_counter() - start, usage.ru_maxrss / 1024


def reading(work: Path, peers: str, names: list[str]) -> None:
    print(
        "| Log | Tool | Transitions | Seconds | × Readfit | With start-up | Peak MB | × Readfit |"
    )
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    for name in names:
        own = None
        for tool in ["readfit", *(["rustxes"] if "xes" in name else ["pm4py", "retentioneering"])]:
            python = sys.executable if tool == "readfit" else peers
            printed, whole, peak = measured(
                python, "-P", str(CONTESTANTS), tool, prepared(work, name)
            )
            count, seconds = map(float, printed.split()[-2:])
            own = own or (seconds, peak)
            print(
                f"| {name} | {tool} | {count:,.0f} | {seconds:.2f} | {seconds / own[0]:.1f} "
                f"| {whole:.1f} | {peak:,.0f} | {peak / own[1]:.1f} |",
                flush=True,
            )


def reports(work: Path) -> None:
    print("\n| Log | `readfit report`, seconds | Peak MB |\n|---|--:|--:|")
    for name in (name for name in LOGS if name.endswith(".csv")):
        command = ["-m", "readfit", "report", prepared(work, name), "-o", str(work / "report.html")]
        _, seconds, peak = measured(sys.executable, *command)
        print(f"| {name} | {seconds:.1f} | {peak:,.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", help="a Python with pm4py, retentioneering, rustxes and pyarrow")
    parser.add_argument("--work", type=Path, help="keeps the generated logs between runs")
    parser.add_argument("--only", choices=["1M.csv", "10M.csv", "1M.xes", "reports"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = given.work or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        if given.only != "reports":
            reading(work, given.peers, [given.only] if given.only else list(LOGS)[:3])
        if given.only in (None, "reports"):
            reports(work)


if __name__ == "__main__":
    main()
