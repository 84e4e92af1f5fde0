"""The moves of an alignment, and one trace's way through a model."""

from collections.abc import Sequence
from typing import NamedTuple

MATCH, WRONG, EXTRA, MISSING = range(4)
MOVE_NAMES = ("match", "wrong", "extra", "missing")
NOTHING = -1


class Edit(NamedTuple):
    move: int  # its place among the trace's moves
    event: int  # within the trace; for a missing action, the event that comes after it
    kind: int
    expected: int  # the model's action, or NOTHING for an extra one
    subset: int  # where it was made


class Reading(NamedTuple):
    choices: Sequence[int]  # one for each move; see `Labeller`
    edits: Sequence[Edit]
    closing: Sequence[Edit] = ()  # the edits that stand for a task left unfinished
    certain: Sequence[int] = ()  # goals known for sure at each of its last moves, last first
