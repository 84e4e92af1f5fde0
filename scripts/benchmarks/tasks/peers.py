"""pm4py and hmmlearn, run by another Python: a request on standard input, an answer on output."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any


def ask(python: Path, task: str, **request: Any) -> Any:
    command = [str(python), "-P", __file__, task]
    done = subprocess.run(command, input=json.dumps(request), text=True, capture_output=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)


def _net(table: list[dict[str, int]], accepting: list[bool], swaps: list[str]) -> Any:
    """The state machine as a Petri net. With `swaps`, any of them can stand for an action."""
    petri = import_module("pm4py.objects.petri_net.obj")
    tools = import_module("pm4py.objects.petri_net.utils.petri_utils")
    net = petri.PetriNet()
    places = [tools.add_place(net, f"p{n}") for n in range(len(table) + 1)]
    arrows = [(s, None, len(table), 0) for s, ends in enumerate(accepting) if ends]
    arrows += [
        (s, done, to, int(done != action))  # type: ignore[misc]
        for s, row in enumerate(table)
        for action, to in row.items()
        for done in {action, *swaps}
    ]
    matched, skipped = {}, {}
    for n, (source, label, target, cost) in enumerate(arrows):
        transition = tools.add_transition(net, f"t{n}", label)
        tools.add_arc_from_to(places[source], transition, net)
        tools.add_arc_from_to(transition, places[target], net)
        matched[transition], skipped[transition] = cost, int(label is not None)
    costs = {"sync_cost_function": matched, "model_cost_function": skipped}
    return (net, petri.Marking({places[0]: 1}), petri.Marking({places[-1]: 1})), costs


def _within(seconds: float, traces: list[Any], work: Callable[[Any], Any]) -> list[Any]:
    """The work on each trace in turn, until the one that uses up the time."""
    deadline, results = time.perf_counter() + seconds, []
    for trace in traces:
        results.append(work(trace))
        if time.perf_counter() > deadline:
            break
    return results


def pm4py(
    table: list[dict[str, int]],
    accepting: list[bool],
    traces: list[list[str]],
    checked: list[list[str]],
    seconds: float,
) -> Any:
    """[traces done, seconds] for replay and for exact alignment, and the costs of `checked`."""
    logs = import_module("pm4py.objects.log.obj")
    aligner = import_module("pm4py.algo.conformance.alignments.petri_net.algorithm")
    replayer = import_module("pm4py.algo.conformance.tokenreplay.algorithm")
    log, few = (
        [logs.Trace([logs.Event({"concept:name": a}) for a in trace]) for trace in part]
        for part in (traces, checked)
    )
    net, _ = _net(table, accepting, [])
    dijkstra = aligner.Variants.VERSION_DIJKSTRA_NO_HEURISTICS

    def replay(count: int) -> tuple[int, float]:
        began = time.perf_counter()
        replayer.apply(logs.EventLog(log[:count]), *net, parameters={"show_progress_bar": False})
        return count, time.perf_counter() - began

    # Replay shares work between traces, so a trial finds how many fit in one call.
    count, spent = replay(10)
    replayed = replay(min(len(log), max(count, int(count * seconds / spent))))
    began = time.perf_counter()
    done = _within(seconds, log, lambda trace: aligner.apply_trace(trace, *net, {}, dijkstra))
    aligned = len(done), time.perf_counter() - began
    # pm4py counts a wrong action as two moves. Untimed, give it a net in which that is one.
    net, costs = _net(table, accepting, sorted({a for trace in checked for a in trace}))
    found = _within(
        seconds,
        few,
        lambda t: aligner.apply_trace(
            t, *net, costs | {"trace_cost_function": [1] * len(t)}, dijkstra
        ),
    )
    return replayed, aligned, [alignment["cost"] for alignment in found]


def hmmlearn(train: list[list[int]], test: list[list[int]], symbols: int, sizes: list[int]) -> Any:
    """For each number of states, bits for each test symbol."""
    hmm, np = import_module("hmmlearn.hmm"), import_module("numpy")
    bits = []
    for size in sizes:
        model = hmm.CategoricalHMM(
            size,
            n_features=symbols,
            emissionprob_prior=1.05,
            transmat_prior=1.05,
            startprob_prior=1.05,
            n_iter=100,
            random_state=0,
            implementation="scaling",
        )
        model.fit(np.concatenate(train)[:, None], [len(trace) for trace in train])
        score = model.score(np.concatenate(test)[:, None], [len(trace) for trace in test])
        bits.append(-score / np.log(2) / sum(map(len, test)))
    return bits


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        answer = globals()[sys.argv[1]](**json.load(sys.stdin))
    print(json.dumps(answer))
