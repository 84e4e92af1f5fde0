"""From a file to transition counts, by one tool. Runs as a script, in that tool's environment."""

import sys
import time
from importlib import import_module
from typing import Any


def transitions(tool: str, library: Any, path: str) -> int:
    if tool == "readfit":
        return sum(t.count for t in library.summarise(library.read_log(path), None).transitions)
    if tool == "rustxes":
        frame = library.import_xes(path)[0]  # it only reads, so this counts less than the others
        return int(len(frame) - frame["case:concept:name"].n_unique())
    frame = sys.modules["pandas"].read_csv(path, engine="pyarrow", parse_dates=["time"])
    if tool == "pm4py":
        keys = {"case_id_key": "user", "activity_key": "action", "timestamp_key": "time"}
        return int(sum(library.discover_dfg(frame, **keys)[0].values()))
    frame.columns = ["user_id", "timestamp", "event"]
    counts = library.Eventstream(frame).transition_graph_data(edge_weight="count")
    inner = [name for name in counts.index if name.startswith("action")]
    return int(counts.loc[inner, inner].to_numpy().sum())


if __name__ == "__main__":
    tool, path = sys.argv[1:]
    needed = {"readfit": "readfit.traces.reading", "rustxes": "polars"}
    import_module(needed.get(tool, "pandas"))
    library = import_module(tool)
    start = time.perf_counter()
    print(transitions(tool, library, path), time.perf_counter() - start)
