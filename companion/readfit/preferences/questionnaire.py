"""The optional set-up: pairs of sample paragraphs, of which the reader picks the easier."""

from collections.abc import Generator
from dataclasses import dataclass

from readfit.errors import ReadfitError
from readfit.preferences.characteristics import Value
from readfit.preferences.comfort import Comfort

Look = dict[str, Value]

# What to try for each topic, in order. The first step that is no easier ends the topic, except
# that colours are alternatives rather than degrees, so all of them are shown.
_TOPICS: list[tuple[str, list[Look]]] = [
    ("size", [{"font_size": size} for size in (20, 26, 34, 48)]),
    ("font", [{"font_face": "atkinson hyperlegible"}]),
    ("line spacing", [{"line_height": 1.7}]),
    ("letter spacing", [{"letter_spacing": 0.08, "word_spacing": 0.2}]),
    ("colours", [{"colors": "#1a1a1a on #fbf0d9"}, {"colors": "#d8d8d8 on #1e1e1e"}]),
]
_SMALLER: Look = {"font_size": 13}  # a narrow field of vision can need less, not more
TOPIC_COUNT = len(_TOPICS)
FIRST, SECOND, SAME = "a", "b", "s"


@dataclass(frozen=True)
class Question:
    number: int
    topic: str
    first: Look
    second: Look


def follow(answers: str) -> Question | dict[str, Comfort]:
    """The next question after these answers, one letter each, or what they add up to."""
    if not {*answers} <= {FIRST, SECOND, SAME}:
        raise ReadfitError("That is not a set of answers. Please start the set-up again.")
    interview = _interview()
    try:
        question = next(interview)
        for answer in answers:
            question = interview.send(answer)
    except StopIteration as end:
        return {name: _comfort(name, value) for name, value in end.value.items()}
    return question


def _interview() -> Generator[Question, str, Look]:
    look: Look = {}
    for number, (topic, trials) in enumerate(_TOPICS, 1):
        for trial in trials:
            answer = yield Question(number, topic, look, look | trial)
            if answer == SECOND:
                look = look | trial
            elif topic != "colours":
                break
        prefers_small = topic == "size" and not look and answer == FIRST
        if prefers_small and (yield Question(number, topic, look, _SMALLER)) == SECOND:
            look = _SMALLER
    return look


def _comfort(name: str, value: Value) -> Comfort:
    if isinstance(value, str):
        return Comfort(use=value)
    return Comfort(max=value) if {name: value} == _SMALLER else Comfort(min=value)
