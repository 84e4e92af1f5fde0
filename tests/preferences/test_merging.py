"""Properties of merging and of the XML, over histories of three computers."""

from copy import deepcopy
from functools import reduce
from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from readfit.bundled import PROFILES
from readfit.preferences.characteristics import CHARACTERISTICS
from readfit.preferences.feedback import Device, Event, read_event
from readfit.preferences.learner import Learner
from readfit.preferences.merging import forget, merge
from readfit.preferences.policy import general_rules
from readfit.preferences.profile import EVERYTHING, Profile
from readfit.preferences.xml_parser import parse_xml
from readfit.preferences.xml_reading import read_profile
from readfit.preferences.xml_writing import ProfileWriter, write_profile
from tests.preferences.clients import SCHEMA

DEVICES = [Device("1", "laptop", 1440, 900), Device("<\"é'&>", "tablet", 1024, 768)]
VALUES = {
    "font_size": [12, 12.6, 18, 20, 24],
    "letter_spacing": [-0.1, 0, 0.12],
    "font_face": ["georgia", "arial", "serif", "源ノ角ゴシック", "12"],
    "colors": ["#000 on #fff", "#eee on #111", "#111 on #fed"],
    "italics": ["italic", "upright"],
}
KINDS = ["request"] * 4 + ["accept", "decline", "ignore", "keep", "undo", "zoom", "pin"]
KINDS += ["site_off", "site_on", "site_reset"]


@st.composite
def events(draw):
    name = draw(st.sampled_from(["font_size"] * 3 + list(VALUES)))
    value = st.sampled_from([*VALUES[name], None])
    raw = {"seq": 1, "kind": draw(st.sampled_from(KINDS)), "characteristic": name}
    raw["site"] = draw(st.sampled_from(["a.example", "b.example", "[::1]:80", None]))
    return read_event(raw | {"from": draw(value), "to": draw(value), "original": draw(value)})


computers = st.integers(0, 2)
feedback = st.tuples(st.sampled_from(DEVICES), events())
steps = st.one_of(st.lists(feedback, max_size=6), computers, st.sampled_from([EVERYTHING, *VALUES]))
histories = st.lists(st.tuples(computers, steps), min_size=4, max_size=14)
quick = settings(max_examples=80, deadline=None, derandomize=True, database=None)


def teach(learner, batch):
    for device, event in batch:
        if isinstance(event, Event):
            learner.meet(device)
            learner.learn(device.id, event)


def play(history):
    """Each step is some feedback, a merge from another computer, or a forgetting."""
    learners = [Learner(Profile(), f"computer{n}") for n in range(3)]
    for who, step in history:
        learner = learners[who]
        if isinstance(step, int):
            learners[who] = Learner(merge(learner.profile, learners[step].profile), learner.writer)
        elif isinstance(step, str):
            forget(learner.profile, step)
        else:
            teach(learner, step)
    return [learner.profile for learner in learners]


@quick
@given(histories)
def test_merging_in_any_order_or_twice_or_with_nothing_gives_the_same_bytes(history):
    profiles = play(history)
    whole = merge(*profiles)
    results = {write_profile(reduce(merge, order)) for order in permutations(profiles)}
    assert results == {write_profile(whole)}
    assert merge(whole, *profiles) == whole == merge(Profile(), whole)
    assert merge(profiles[0]) == profiles[0]


@quick
@given(histories, st.sampled_from([EVERYTHING, *VALUES]))
def test_what_is_forgotten_stays_forgotten_and_nothing_else_is_lost(history, scope):
    copies = play(history)
    whole = merge(*copies)
    wiped = deepcopy(whole)
    forget(wiped, scope)
    again = merge(*copies, wiped)
    for table in ("ledger", "preferences", "sites"):
        rows = getattr(whole, table).rows
        kept = {key: rows[key] for key in rows if scope not in (EVERYTHING, key.characteristic)}
        assert getattr(again, table).rows == kept


@quick
@given(histories)
def test_xml_gives_back_the_same_profile_and_is_valid(history):
    profile = merge(*play(history))
    root = parse_xml(write_profile(profile))
    SCHEMA.assertValid(root)
    assert read_profile(write_profile(profile))[0] == profile


@quick
@given(st.lists(feedback, min_size=5, max_size=25))
def test_rewriting_only_changed_lines_agrees_with_the_profile_and_rules_stay_sound(batch):
    learner = Learner(Profile(), "computer")
    writer = ProfileWriter(learner.profile)
    for step in batch:
        teach(learner, [step])
        writer.refresh()
        for rule in general_rules(learner.profile, step[0].id):
            assert rule.comfort.checked(CHARACTERISTICS[rule.characteristic]) == rule.comfort
    assert read_profile(writer.document())[0] == learner.profile


def test_the_schema_names_every_characteristic():
    schema = etree.parse(PROFILES / "profile.xsd")
    assert schema.xpath("//*[@type='Value']/@name") == list(CHARACTERISTICS)
