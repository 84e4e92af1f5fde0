"""pm4py and hmmlearn, run by another Python: a request on standard input, an answer on output."""

import json
import subprocess
import sys
import time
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


def pm4py(
    table: list[dict[str, int]], accepting: list[bool], traces: list[list[str]], exact: int
) -> Any:
    """Seconds to replay every trace and to align the first `exact`, and a few matched costs."""
    logs = import_module("pm4py.objects.log.obj")
    aligner = import_module("pm4py.algo.conformance.alignments.petri_net.algorithm")
    replay = import_module("pm4py.algo.conformance.tokenreplay.algorithm")
    log = [logs.Trace([logs.Event({"concept:name": a}) for a in trace]) for trace in traces]
    net, _ = _net(table, accepting, [])
    quiet, dijkstra = {"show_progress_bar": False}, aligner.Variants.VERSION_DIJKSTRA_NO_HEURISTICS
    began = time.perf_counter()
    replay.apply(logs.EventLog(log), *net, parameters=dict(quiet))
    replayed = time.perf_counter()
    aligner.apply(logs.EventLog(log[:exact]), *net, parameters=dict(quiet), variant=dijkstra)
    aligned = time.perf_counter()
    # pm4py counts a wrong action as two moves. Untimed, give it a net in which that is one.
    net, costs = _net(table, accepting, sorted({a for trace in traces for a in trace}))
    found = [
        aligner.apply_trace(t, *net, costs | {"trace_cost_function": [1] * len(t)}, dijkstra)
        for t in log[:5]
    ]
    return replayed - began, aligned - replayed, [alignment["cost"] for alignment in found]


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
