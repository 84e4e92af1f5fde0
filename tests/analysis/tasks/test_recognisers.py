import numpy as np
import pytest

from readfit import EventLog, ReadfitError, compile_model, label_events
from readfit.analysis.tasks.adam import Adam
from readfit.analysis.tasks.id3 import Id3
from readfit.analysis.tasks.samples import sample_log

PAPERS = ["adam", "id3", "recurrent-adam"]


def test_alignment_labels_95_percent_under_slips_with_half_the_errors_of_any_window(manuscript):
    log, examples = sample_log(manuscript, 100, 50, 0.05, 1), sample_log(manuscript, 100, 50, 0.05)
    errors = 1 - label_events(log, manuscript).accuracy
    windowed = [
        1 - label_events(log, teacher, name, window=window).accuracy
        for name in ("adam", "id3")
        for teacher, window in ((manuscript, 2), (examples, 6))
    ]
    assert errors <= min(0.05, min(windowed) / 2)


def test_recurrent_adam_reproduces_the_model_on_clean_traces(manuscript):
    assert label_events(sample_log(manuscript, 30), manuscript, "recurrent-adam").accuracy == 1


@pytest.mark.parametrize("name", PAPERS)
def test_a_recogniser_learns_from_the_labelled_rows_and_uses_context(name):
    traces = {"ann": "axbx" * 3, "bo": "bxbx", "new": "bxax"}
    log = EventLog.of(traces, label=[*"AABB" * 3, *"BBBB", *[None] * 4])
    assert [e.label for e in label_events(log, log, name).events[-4:]] == [*"BBAA"]


@pytest.mark.parametrize("name", ["adam", "id3"])
def test_what_was_never_seen_is_unknown(name):
    model = compile_model('all = (x | y)*\nx = "a" "b"\ny = "c" "d"')
    events = label_events(EventLog.of({"ann": "abzzz"}), model, name).events
    assert (events[0].label, events[0].confidence) == ("x", 1)
    assert (events[3].label, events[3].confidence) == ("unknown", 0)


def test_adam_recalls_a_damaged_pattern_with_less_confidence():
    memory = Adam(np.array([[1, 2, 3, 4], [5, 6, 7, 8]]), np.array([0, 1]))
    responses, confidence = memory.classify(np.array([[5, 6, 7, 8], [5, 6, 3, 8]]))
    assert (responses.tolist(), confidence.tolist()) == ([1, 1], [1, 0.6])


def test_id3_asks_about_the_informative_place_and_ignores_noise():
    inputs = np.random.default_rng(0).integers(3, size=(60, 3))
    responses, confidence = Id3(inputs, inputs[:, 1]).classify(np.array([[9, 2, 9], [9, 0, 9]]))
    assert (responses.tolist(), confidence.tolist()) == ([2, 0], [1, 1])


def test_examples_without_labels_are_refused():
    log = EventLog.of({"ann": "ab"})
    with pytest.raises(ReadfitError, match="--label"):
        label_events(log, log)
