"""Label each event with its method: by alignment, or by one of the recognisers of Dix et al."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Literal, Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from readfit.analysis.tasks.adam import Adam, Symbols
from readfit.analysis.tasks.alignment import align
from readfit.analysis.tasks.id3 import Id3
from readfit.analysis.tasks.model import TaskModel
from readfit.analysis.tasks.moves import MATCH, MISSING, MOVE_NAMES
from readfit.analysis.tasks.samples import sample_log
from readfit.analysis.tasks.steps import END
from readfit.analysis.tasks.traces import Per, Traces
from readfit.errors import ReadfitError
from readfit.results import Result
from readfit.traces.log import Coded, EventLog

Name = Literal["alignment", "adam", "id3", "recurrent-adam"]
UNKNOWN = "unknown"
MIN_CONFIDENCE = 0.1
MAX_WINDOW = 12
MAX_EXAMPLES = 300_000
MAX_RESPONSES = 5_000
_PAD, _UNSEEN = 0, 1  # the symbols before the actions'

Labels = tuple[list[str], list[float]]


class LabelledEvent(Struct, frozen=True, gc=False):
    user: str
    position: int
    row: int  # of data in the log's files, from 1
    action: str
    label: str
    confidence: float
    goals: str | None = None  # by alignment only
    move: str | None = None


@dataclass(frozen=True)
class Labelling(Result):
    presenter = "tasks:present_labels"
    main_table = "events"

    recogniser: str
    counts: dict[str, int]
    accuracy: float | None  # against the log's own labels
    events: list[LabelledEvent]


class Recogniser(Protocol):
    def recognise(self, traces: Traces) -> Labels: ...


def label_events(
    log: EventLog,
    teacher: TaskModel | EventLog,
    recogniser: Name | None = None,
    *,
    window: int = 2,
    per: Per = "user",
) -> Labelling:
    """`teacher` is a model, or a log with labels to learn from."""
    traces = Traces.of(log, per)
    log = traces.log
    recogniser = recogniser or ("alignment" if isinstance(teacher, TaskModel) else "recurrent-adam")
    further: list[list[str]] = []
    if recogniser != "alignment":
        labels, confidence = train(recogniser, teacher, window, per).recognise(traces)
        labels = [
            x if c >= MIN_CONFIDENCE else UNKNOWN for x, c in zip(labels, confidence, strict=True)
        ]
    elif isinstance(teacher, TaskModel):
        a = align(teacher, traces)
        stacks, kinds = a.event_stacks.tolist(), a.kind[a.kind != MISSING]
        methods, paths = [teacher.method(s) for s in a.stacks], [" > ".join(s) for s in a.stacks]
        labels, confidence = [methods[s] for s in stacks], (kinds == MATCH).astype(float).tolist()
        further = [[paths[s] for s in stacks], [MOVE_NAMES[kind] for kind in kinds.tolist()]]
    else:
        raise ReadfitError("Alignment needs a model. Give one, or choose another recogniser.")
    truth = _names(log.label) if log.label else []
    hits = [label == true for label, true in zip(labels, truth, strict=False) if true]
    positions = np.arange(len(log)) - traces.starts[traces.of_event()]
    columns = (_names(log.user), positions.tolist(), (log.row + 1).tolist(), _names(log.action))
    return Labelling(
        recogniser,
        dict(Counter(labels).most_common()),
        sum(hits) / len(hits) if hits else None,
        list(map(LabelledEvent, *columns, labels, confidence, *further)),
    )


def train(name: Name, teacher: TaskModel | EventLog, window: int, per: Per) -> Recogniser:
    if name not in ("adam", "id3", "recurrent-adam"):
        raise ReadfitError(f"“{name}” is not alignment, adam, id3 or recurrent-adam.")
    if not 1 <= window <= MAX_WINDOW:
        raise ReadfitError(f"A window has from 1 to {MAX_WINDOW} events.")
    if isinstance(teacher, EventLog):
        if teacher.label is None or not teacher.label.names:
            raise ReadfitError("The examples have no labels. Name their column with --label.")
        if len(teacher) > MAX_EXAMPLES:
            raise ReadfitError(f"Train on at most {MAX_EXAMPLES:,} events: use --where or --since.")
    source = teacher if isinstance(teacher, TaskModel) else Traces.of(teacher, per)
    return RecurrentAdam(source) if name == "recurrent-adam" else Windowed(name, source, window)


class Windowed:
    """From a model, as in the paper: a window starts at its event, and in training is padded past
    the end of its task. From labelled traces it is centred on its event, and runs across tasks."""

    def __init__(self, name: str, teacher: TaskModel | Traces, window: int) -> None:
        if isinstance(teacher, TaskModel):
            # Each sampled trace is a few runs, and each run is a training sequence.
            traces = Traces.of(sample_log(teacher, 500, 20))
            assert traces.log.stage
            breaks = np.flatnonzero(np.diff(traces.log.stage.codes)) + 1
            teacher, self._lead = Traces(traces.log, np.union1d(traces.starts, breaks)), 0
        else:
            self._lead = window // 2
        label = teacher.log.label
        assert label
        _limit(len(label.names))
        self._window, self._actions, self._labels = window, teacher.log.action.names, label.names
        examples = self._windows(teacher)[label.codes >= 0]
        responses = label.codes[label.codes >= 0].astype(np.int64)
        self._memory = Adam(examples, responses) if name == "adam" else Id3(examples, responses)

    def _windows(self, traces: Traces) -> Symbols:
        # Each trace is set apart from the next by a window's length of padding.
        places = np.arange(len(traces.log)) + (traces.of_event() + 1) * self._window
        padded = np.full(places[-1] + self._window + 1, _PAD)
        padded[places] = _symbols(self._actions, traces.log)
        return np.lib.stride_tricks.sliding_window_view(padded, self._window)[places - self._lead]

    def recognise(self, traces: Traces) -> Labels:
        windows = self._windows(traces)
        keys = windows.view(f"V{8 * self._window}").ravel()
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        responses, confidence = self._memory.classify(windows[firsts])
        return [self._labels[r] for r in responses[which].tolist()], confidence[which].tolist()


class RecurrentAdam:
    """ADAM from (state, action) to (label, new state), with the new state fed back.

    A model gives the states. Where its methods start alike the label is empty, and is filled in
    from the event that tells them apart. Otherwise a state is the last label and action.
    """

    def __init__(self, teacher: TaskModel | Traces) -> None:
        examples: list[tuple[tuple[int, ...], tuple[str, tuple[int, ...]]]] = []
        self._start: tuple[int, ...]
        if isinstance(teacher, TaskModel):
            self._actions, self._start = teacher.actions, (0,)
            for source, row in enumerate(teacher.subset_next):
                steps = [step for step in teacher.subsets[source] if step != END]
                for action, to in row.items():
                    fitting = (teacher.steps[s] for s in steps if teacher.codes[s] == action)
                    label, *others = {teacher.method(step.goals) for step in fitting}
                    examples.append(((source, action + 2), ("" if others else label, (to,))))
        else:
            log, self._start = teacher.log, (0, _PAD)
            assert log.label
            self._actions, names, codes = (
                log.action.names,
                log.label.names,
                log.label.codes.tolist(),
            )
            symbols = _symbols(self._actions, log).tolist()
            for start, stop in teacher.spans():
                state = self._start
                for code, symbol in zip(codes[start:stop], symbols[start:stop], strict=True):
                    if code >= 0:
                        examples.append(((*state, symbol), (names[code], (code + 1,))))
                    state = (code + 1, symbol)
        self._responses = sorted({response for _, response in examples})
        _limit(len(self._responses))
        numbers = {response: n for n, response in enumerate(self._responses)}
        # A guessed label would outvote the action and never change, if tuples read it alone.
        focus = None if isinstance(teacher, TaskModel) else len(self._start)
        stimuli, responses = zip(*examples, strict=True)
        self._memory = Adam(np.array(stimuli), np.array([numbers[r] for r in responses]), focus)

    def recognise(self, traces: Traces) -> Labels:
        @cache
        def recall(state: tuple[int, ...], symbol: int) -> tuple[str, tuple[int, ...], float]:
            (response,), (sure,) = self._memory.classify(np.array([[*state, symbol]]))
            label, new = self._responses[response]
            return label, (*new, symbol)[: len(state)], float(sure)

        labels, confidence = list[str](), list[float]()
        symbols = _symbols(self._actions, traces.log).tolist()
        for start, stop in traces.spans():
            state = self._start
            for symbol in symbols[start:stop]:
                label, state, sure = recall(state, symbol)
                labels.append(label)
                confidence.append(sure)
            label = UNKNOWN
            for event in reversed(range(start, stop)):
                labels[event] = label = labels[event] or label
        return labels, confidence


def _limit(responses: int) -> None:
    if responses > MAX_RESPONSES:
        raise ReadfitError(f"This recogniser can learn at most {MAX_RESPONSES:,} labels or states.")


def _symbols(actions: tuple[str, ...], log: EventLog) -> NDArray[np.int64]:
    known = {action: n for n, action in enumerate(actions, 2)}
    return np.array([known.get(name, _UNSEEN) for name in log.action.names])[log.action.codes]


def _names(column: Coded) -> list[str]:
    names = (*column.names, "")
    return [names[code] for code in column.codes.tolist()]
