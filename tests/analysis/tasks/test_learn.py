import random

import numpy as np
import pytest

from readfit import (
    EventLog,
    ReadfitError,
    check_tasks,
    compile_model,
    draft_from_users,
    learn_tasks,
)
from readfit.analysis.tasks.bindings import find_bindings
from readfit.analysis.tasks.network import Network
from readfit.analysis.tasks.samples import sample_log
from readfit.analysis.tasks.traces import Traces


def test_the_networks_gradients_pass_a_numerical_check():
    rng = np.random.default_rng(0)
    network = Network(4, rng, hidden=3, dtype=np.float64)
    (inputs, targets), state = rng.integers(4, size=(2, 7, 2)), rng.normal(size=(2, 3))
    _, gradients, _ = network.gradients(inputs, targets, state)
    for weights, gradient in zip(network.weights, gradients, strict=True):
        for place in np.ndindex(weights.shape):
            losses = []
            for change in (1e-5, -2e-5, 1e-5):
                weights[place] += change
                losses.append(network.gradients(inputs, targets, state)[0])
            assert gradient[place] == pytest.approx((losses[0] - losses[1]) / 2e-5, abs=1e-8)


@pytest.fixture(scope="module")
def learned(manuscript):
    log = sample_log(manuscript, 150, 50)
    traces = {user: log.trace(n) for n, user in enumerate(log.user.names)}
    traces["odd"] = ["F9", "grey+", "F4", "F9", "F4"]
    return learn_tasks(EventLog.of(traces), names={"L2": "old word"})


def test_the_draft_accepts_new_traces_of_the_hidden_model_and_little_else(learned, manuscript):
    draft = compile_model(learned.draft)
    assert check_tasks(sample_log(manuscript, 50, 50, seed=5), draft).cost == 0
    faulty = sample_log(manuscript, 50, 50, 0.1, seed=5)
    assert check_tasks(faulty, draft).cost >= 0.9 * check_tasks(faulty, manuscript).cost


def test_the_learned_states_predict_better_than_the_last_action(learned):
    assert learned.bits.states < 0.8 * learned.bits.markov_chain


def test_a_state_has_examples_and_takes_the_analysts_name(learned):
    state = learned.states[1]
    assert state.name == "old word"
    assert {e.actions[e.marked] for e in state.examples} <= {"F9", "a-z"}
    assert "\nold_word = " in learned.draft


def test_the_poorest_fit_is_the_planted_oddity(learned):
    assert (learned.poor_fits[0].where.user, learned.poor_fits[0].where.position) == ("odd", 3)


def test_something_new_skips_what_the_analyst_has_seen():
    log = EventLog.of({**{f"u{n}": "abc" * 3 for n in range(20)}, "new": "abcabz"})
    assert [n.action for n in learn_tasks(log, seen=["u0"]).something_new] == ["z"]


def compiling(rng, same):
    """Users who compile a file, perhaps read some help, and edit that file or any other."""
    words, things = {}, []
    for user in range(30):
        events = []
        for file in rng.choices("abcdefgh", k=5):
            aside = [("help", rng.choice("abcdefgh"))] * rng.randrange(2)
            events += [("cc", file), *aside, ("vi", file if same else rng.choice("abcdefgh"))]
        words[f"u{user}"] = [action for action, _ in events]
        things += [thing for _, thing in events]
    return EventLog.of(words, object=things)


def test_a_binding_is_learned_and_its_draft_catches_the_wrong_object():
    learned = learn_tasks(compiling(random.Random(0), same=True))
    assert [(b.source, b.action) for b in learned.bindings] == [("cc", "vi")]
    log = EventLog.of({"same": ["cc", "vi"], "other": ["cc", "vi"]}, object=[*"xx", *"xy"])
    assert [t.cost for t in check_tasks(log, compile_model(learned.draft)).traces] == [0, 1]


def test_objects_that_agree_by_chance_give_no_binding():
    assert find_bindings(Traces.of(compiling(random.Random(0), same=False))) == []


@pytest.mark.parametrize("seed", range(30))
def test_a_groups_draft_compiles_whatever_its_actions_are_called(seed):
    rng = random.Random(seed)
    names = ['a "b"', "c\\n", "1", "#", "é\n", "dialogue", "a-b", "a b", "²", *"pqrs"]
    traces = {f"u{n}": rng.choices(names, k=rng.randint(1, 30)) for n in range(rng.randint(1, 9))}
    log = EventLog.of(traces | {"outsider": ["other"]})
    whole = compile_model(draft_from_users(log, traces, min_share=0))
    assert [t.user for t in check_tasks(log, whole).traces if t.cost] == ["outsider"]
    assert compile_model(draft_from_users(log, traces, min_share=rng.random())).actions


@pytest.mark.parametrize("traces", [{"u": "a" * 10}, {f"u{n}": "a" for n in range(14)}])
def test_the_plainest_logs_still_give_a_draft_that_fits(traces):
    log = EventLog.of(traces)
    assert check_tasks(log, compile_model(learn_tasks(log).draft)).cost == 0


def test_too_few_events_are_refused():
    with pytest.raises(ReadfitError, match="at least 10 events"):
        learn_tasks(EventLog.of({"ann": "abc"}))
