"""Traces drawn from a model, with slips if asked: training data, and a test with known answers."""

import random

from readfit.analysis.tasks.model import TaskModel
from readfit.analysis.tasks.steps import END
from readfit.errors import ReadfitError
from readfit.traces.log import EventLog

REPEAT = 0.7  # the chance of doing a repeatable action again: a word of about three letters
_LONGEST = 100_000  # events past the asked length, in a model that rarely comes to its end


def sample_log(
    model: TaskModel, traces: int, length: int = 50, slips: float = 0.0, seed: int = 0
) -> EventLog:
    """Each trace stops at its first chance after `length` events.

    `slips` is the share of actions that are replaced, left out, or preceded by a stray one, in
    equal parts. `label` holds each event's true method, and `stage` the number of its run.
    """
    rng = random.Random(seed)
    steps, actions = model.steps, model.actions
    onward = [[step for step in place if step != END] for place in model.places]
    methods = [model.method(step.goals) for step in steps]
    depths = [model.task_span(step.goals)[0] or min(2, len(step.goals)) for step in steps]
    words: dict[str, list[str]] = {}
    labels, runs = list[str](), list[str]()
    for trace in range(traces):
        word = words[f"u{trace + 1}"] = []
        place, step, run = 0, END, 0
        while onward[place] and not (END in model.places[place] and len(word) >= length):
            if len(word) > length + _LONGEST:
                raise ReadfitError("Random walks through this model do not reach its end.")
            others = [s for s in onward[place] if s != step]
            again = len(others) < len(onward[place]) and (not others or rng.random() < REPEAT)
            step = step if again else rng.choice(others)
            run += not run or model.places[place][step] < depths[step]
            done, place = [actions[model.codes[step]]], steps[step].place
            if rng.random() < slips:
                other = rng.choice([action for action in actions if action != done[0]] or done)
                done = rng.choice([[other], [], [rng.choice(actions), *done]])
            word += done
            labels += [methods[step]] * len(done)
            runs += [str(run)] * len(done)
    return EventLog.of(words, label=labels, stage=runs)
