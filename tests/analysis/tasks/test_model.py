import random
from itertools import islice, product, takewhile

import pytest

from readfit import ReadfitError, compile_model, read_model
from tests.analysis.tasks.obvious import LETTERS, least_edits, random_rules, written


def test_the_manuscript_model_has_the_papers_seven_states_and_the_one_it_left_out(manuscript):
    assert {state.name: state.next for state in manuscript.states} == {
        "S1": {"F9": "S2"},
        "S2": {"a-z": "S2", "F10": "S3", "grey+": "S5"},
        "S3": {"a-z": "S3", "grey+": "S4"},
        "S4": {"F10": "S1", "grey+": "S4"},
        "S5": {"grey+": "S5", "F4": "S6"},
        "S6": {"word-right": "S7"},
        "S7": {"F4": "S8"},
        "S8": {"a-z": "S8", "F9": "S2"},
    }
    assert [state.name for state in manuscript.states if state.accepting] == ["S1", "S8"]


def test_a_merged_state_keeps_the_goal_stacks_of_both_methods(manuscript):
    assert {stack[2] for stack in manuscript.states[1].stacks} == {
        "search_replace",
        "delete_retype",
    }
    assert {stack[2:] for stack in manuscript.states[5].stacks} == {
        ("delete_retype", "delete_word")
    }


@pytest.mark.parametrize("seed", range(40))
def test_the_valid_traces_are_those_that_a_plain_search_accepts(seed):
    rules = random_rules(random.Random(seed))
    listed = list(takewhile(lambda t: len(t) < 4, compile_model(written(rules)).valid_traces()))
    words = (word for size in range(4) for word in product(LETTERS, repeat=size))
    assert sorted(listed) == sorted(word for word in words if least_edits(rules, word) == 0)


def test_no_two_states_allow_the_same_futures():
    for seed in range(150):
        model = compile_model(written(random_rules(random.Random(seed))))
        kinds = list(model.accepting)
        for _ in model.table:
            rows = zip(kinds, model.table, strict=True)
            kinds = [hash((k, *sorted((a, kinds[to]) for a, to in row.items()))) for k, row in rows]
        assert len(set(kinds)) == len(model.table)


def test_a_finite_model_lists_every_trace_and_stops():
    model = compile_model('t = "a" ("b" | "c" "d")?')
    assert list(islice(model.valid_traces(), 9)) == [("a",), ("a", "b"), ("a", "c", "d")]


def test_a_long_chain_of_diamonds_stays_small_when_written_with_arrows():
    rules = [
        f's{n} = "l" -> l{n} | "r" -> r{n}\nl{n} = "x" -> s{n + 1}\nr{n} = "y" -> s{n + 1}'
        for n in range(60)
    ]
    assert len(compile_model("\n".join([*rules, 's60 = "end"'])).states) == 182


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ('day = "in" (buy | sell)* "out"\nbuy = "b"\nsell = "s"', ("buy", "sell")),
        ('order = pick pay\npick = "a"\npay = "b"', ("order",)),
        ('menu = find menu | "quit"\nfind = "f" "go"', ("find",)),
        ('a = "x" b?\nb = "y" a', ("a",)),
    ],
)
def test_the_tasks_are_the_goals_that_the_first_rule_repeats_or_else_that_rule(text, tasks):
    assert compile_model(text).tasks == tasks


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "there is no rule"),
        ('a = b\n\nb = "x" c', "line 3: the goal c is not defined"),
        ('a = "x\nb = "y"', "line 1: a quotation mark is not closed"),
        ('a = ("x" b\n# note\nb = "y"', r"line 1: a \( is not closed"),
        ('a = "x"\n  "y")', r"line 2: a \) has no"),
        ('a = "x" |\nb = "y"', "line 1: an action or a goal is missing"),
        ('a = * "x"', r"line 1: an action or a goal is missing before \*"),
        ('a: "x"', "line 1: .* A rule looks like"),
        ('a = "x"; ', "line 1: ';' has no meaning"),
        ('a = "x" -> "y"', "line 1: -> goes on to a goal"),
        ('a = -> b "y"\nb = "x"', "line 1: -> b leaves a"),
        ('a = "x"\na = "y"', "line 2: a is already defined on line 1"),
        ('a = ""', "line 1: an action has no name"),
        ('t = a\na = "(" a ")" | "x"', "line 2: a comes back to itself with more"),
        ('a = b "x" | "y"\nb = "z" a', "line 1: a comes back to itself through b"),
        ('a = ("x" a)*', "line 1: a comes back to itself"),
        ('t = a\na = "x" a', "line 2: a can never end"),
        ('a = "x"<f> "y"<f>', "line 1: nothing sets <f>"),
        ('a = "x"<new f "y"', "line 1: a < is not closed"),
        ('a = "x"\n@known "n": odd "x"', "line 2: odd is not one of"),
        ('a = "x"\n@known extra', "line 2: a named incident looks like"),
        ('a = ("x" | "y")* "x"' + ' ("x" | "y")' * 30, "line 1: .* more than 2,000 states"),
        ("".join(f"g{n} = g{n + 1} g{n + 1}\n" for n in range(40)) + 'g40 = "x"', "50,000 parts"),
        ("a = " + '("x" ' * 3000 + ")" * 3000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_gets_its_line_and_cause(text, message):
    with pytest.raises(ReadfitError, match=message):
        compile_model(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_word_processor_reads_like_a_clean_one(tmp_path, encoding):
    text = '# Règles\r\ntâche\xa0= “café” ‘a#b’\r\n\t| \'say "hi"\' "C:\\dir"  # note\r\n'
    (path := tmp_path / "m.task").write_bytes(text.encode(encoding))
    assert list(read_model(path).valid_traces()) == [("café", "a#b"), ('say "hi"', "C:\\dir")]
