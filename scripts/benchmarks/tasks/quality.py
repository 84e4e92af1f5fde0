"""How well the recognisers label, and how well learned states predict."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

import numpy as np

from readfit import EventLog, check_tasks, label_events, read_log, read_model
from readfit.analysis.tasks.learn import learn_states, predict, stream_of
from readfit.analysis.tasks.recognisers import Name
from readfit.analysis.tasks.samples import sample_log
from readfit.analysis.tasks.traces import Traces
from scripts.benchmarks.tasks import HERE, MANUSCRIPT
from scripts.benchmarks.tasks.peers import ask

SLIPS = (0, 0.05, 0.1)
PAPERS: list[tuple[str, Name, int]] = [
    ("Recurrent ADAM", "recurrent-adam", 2),
    ("ADAM, window 2", "adam", 2),
    ("ADAM, window 6", "adam", 6),
    ("ID3, window 2", "id3", 2),
    ("ID3, window 6", "id3", 6),
]


def recognisers() -> Iterator[str]:
    titles = [
        f"{part} {slips:.0%}" for part in ("Manuscript", "Library", "Starts") for slips in SLIPS
    ]
    yield f"| Recogniser | Taught by | {' | '.join(titles)} |"
    yield "|---|---|" + "--:|" * len(titles)
    models = [read_model(path) for path in (MANUSCRIPT, HERE / "library.task")]
    methods: list[tuple[str, Name, int, bool]] = [("Alignment", "alignment", 2, True)]
    methods += [(*method, by_model) for by_model in (True, False) for method in PAPERS]
    logs = {(m, s): sample_log(m, 400, 60, s, seed=1) for m in models for s in SLIPS}
    for title, name, window, by_model in methods:
        events, starts = [], []
        for (model, slips), log in logs.items():
            teacher = model if by_model else sample_log(model, 400, 60, slips, seed=2)
            found = label_events(log, teacher, name, window=window).events
            assert log.label
            assert log.stage
            right = np.array([e.label == log.label.name_at(n) for n, e in enumerate(found)])
            events.append(right.mean())
            starts.append(right[np.diff(log.stage.codes, prepend=-1) != 0].mean())
        cells = " | ".join(f"{100 * share:.1f}" for share in (*events, *starts[len(SLIPS) :]))
        yield f"| {title} | {'model' if by_model else 'traces'} | {cells} |"


def reimbursement(logs: Path) -> Iterator[str]:
    yield "| Log | Completed runs | Abandoned | Ending at `form_submit` | Their costs |"
    yield "|---|--:|--:|--:|---|"
    model = read_model(HERE / "reimbursement.task")
    trace = read_log(logs / "leno_reimbursement.csv.gz", action="eventType").trace(0)
    rng = np.random.default_rng(0)
    for title, copies in (
        ("As recorded", [trace]),
        ("20 shuffled copies", [rng.permutation(trace).tolist() for _ in range(20)]),
    ):
        runs = check_tasks(EventLog.of({str(n): t for n, t in enumerate(copies)}), model).runs
        done = [run for run in runs if run.outcome == "completed"]
        submitted = sum(copies[int(run.user)][run.end - 1] == "form_submit" for run in done)
        costs = ", ".join(f"{c} ({n}×)" for c, n in sorted(Counter(r.cost for r in done).items()))
        abandoned = sum(run.outcome == "abandoned" for run in runs)
        yield f"| {title} | {len(done)} | {abandoned} | {submitted} | {costs or '–'} |"


def _phone(logs: Path, split: str) -> EventLog:
    columns: dict[str, Any] = {"user": "sequence", "action": "app", "time": "position"}
    return read_log(logs / "phone_apps_bio.csv.gz", label="tag", where={"split": split}, **columns)


def _spans(log: EventLog, tags: Sequence[str | None]) -> set[tuple[int, int]]:
    """As in CoNLL: an I with no open span starts one."""
    spans, firsts, start = set(), set(log.starts.tolist()), None
    for n, tag in enumerate([*tags, "O"]):
        if start is not None and (tag != "I" or n in firsts):
            spans.add((start, n))
            start = None
        if start is None and tag in ("B", "I"):
            start = n
    return spans


def phone_spans(logs: Path, split: str = "test") -> Iterator[str]:
    yield "| Recogniser | Precision | Recall | Span F1 |"
    yield "|---|--:|--:|--:|"
    train, test = _phone(logs, "train"), _phone(logs, split)
    assert train.label
    assert test.label
    tags: dict[str | None, Counter[str | None]] = defaultdict(Counter)
    for n in range(len(train)):
        tags[train.action.name_at(n)][train.label.name_at(n)] += 1
    commonest = {app: counts.most_common(1)[0][0] for app, counts in tags.items()}
    guesses: dict[str, Sequence[str | None]] = {
        "Each app's commonest tag": [
            commonest.get(test.action.name_at(n)) for n in range(len(test))
        ]
    }
    for title, name, window in PAPERS:
        found = label_events(replace(test, label=None), train, name, window=window).events
        guesses[title] = [event.label for event in found]
    true = _spans(test, [test.label.name_at(n) for n in range(len(test))])
    for title, guessed in guesses.items():
        spans = _spans(test, guessed)
        hits = len(spans & true)
        scores = hits / max(len(spans), 1), hits / len(true), 2 * hits / (len(spans) + len(true))
        yield f"| {title} | {' | '.join(f'{100 * score:.1f}' for score in scores)} |"


def prediction(logs: Path, peers: Path) -> Iterator[str]:
    yield "| Log | States | Markov chain | hmmlearn | State | State, last action | Network |"
    yield "|---|--:|--:|--:|--:|--:|--:|"
    pisa = read_log(logs / "pisa2012_climate_control.csv.gz")
    splits = {
        "phone_apps_bio": (_phone(logs, "train"), _phone(logs, "test")),
        "pisa2012, every fifth student": _split(pisa.take(pisa.user.codes % 5 == 0)),
        "leno_reimbursement": _split(
            read_log(logs / "leno_reimbursement.csv.gz", action="eventType")
        ),
        "receipt": _split(read_log(logs / "receipt.xes.gz")),
        "moodle_edify": _split(read_log(logs / "moodle_edify_m1_f19.csv.gz")),
        "synthetic_shop": _split(read_log(logs / "synthetic_shop.csv.gz")),
        "manuscript, 5% slips": _split(sample_log(read_model(MANUSCRIPT), 400, 60, 0.05)),
    }
    for title, parts in splits.items():
        learned = learn_states(Traces.of(parts[0]))
        streams = [stream_of(Traces.of(part), learned.actions) for part in parts]
        markov, *ours = astuple(predict(learned.network, learned.machine, streams[1]))
        # Every trace's symbols and its end, just as ours are scored.
        train, test = (
            [t.tolist() for t in np.split(s[1:], np.flatnonzero(s[1:-1] == 0) + 1)] for s in streams
        )
        states = len(learned.machine.table)
        symbols = len(learned.actions) + 2
        hmm = ask(
            peers, "hmmlearn", train=train, test=test, symbols=symbols, sizes=sorted({states, 12})
        )
        cells = " | ".join(f"{bits:.3f}" for bits in (markov, min(hmm), *ours))
        yield f"| {title} | {states} | {cells} |"


def _split(log: EventLog) -> tuple[EventLog, EventLog]:
    """A fifth of the users or, where there is only one, the last fifth of the events."""
    users = len(log.user.names)
    held = np.random.default_rng(0).permutation(users)[log.user.codes] < users / 5
    held = held if users > 1 else np.arange(len(log)) >= 0.8 * len(log)
    return log.take(~held), log.take(held)
