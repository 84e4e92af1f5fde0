"""A model as a person reads it."""

from dataclasses import dataclass
from itertools import islice

from readfit.analysis.tasks.model import State, TaskModel
from readfit.results import Result


@dataclass(frozen=True)
class ModelOutline(Result):
    presenter = "tasks:present_model"
    main_table = "states"

    tasks: tuple[str, ...]
    actions: tuple[str, ...]
    variables: tuple[str, ...]
    states: tuple[State, ...]
    valid_traces: list[tuple[str, ...]]  # the shortest
    more_traces: bool
    unused_goals: tuple[str, ...]


def describe_model(model: TaskModel, traces: int = 10) -> ModelOutline:
    valid = list(islice(model.valid_traces(), traces + 1))
    return ModelOutline(
        model.tasks,
        model.actions,
        model.variables,
        model.states,
        valid[:traces],
        len(valid) > traces,
        model.unused,
    )
