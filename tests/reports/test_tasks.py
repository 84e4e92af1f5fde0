from readfit import EventLog, check_tasks, compile_model
from readfit.reports.html import page
from readfit.reports.tasks import section
from readfit.reports.tasks.picture import model_figure
from readfit.traces.masking import masked


def test_the_picture_counts_what_people_did_and_marks_the_incidents():
    log = EventLog.of({"ann": "abc", "bo": "ac", "cy": "ac", "di": "ab"})
    html = page("", [section(log, compile_model('t = "a" "b" "c"'))])
    assert all(label in html for label in ("a (4)", "b (2)", "#1 missing b (2)", "#2 stopped (1)"))
    assert "2 users left out “b” after “a”" in html


def test_a_masked_log_gives_the_same_costs_and_the_model_leaks_nothing():
    model = compile_model('t = "/p?id=secret1" "/p?id=secret2" "mail ann@example.org"?')
    log = EventLog.of({"ann": ["/p?id=secret1", "/p?id=secret2"], "bo": ["/p?id=secret2"]})
    html = page("", [section(masked(log), model)])
    assert "It takes 1 edit " in html
    assert "secret" not in html
    assert "example.org" not in html


def test_names_from_the_log_stay_text():
    log = EventLog.of({"<b>ann": ["<script>", "a"]})
    html = check_tasks(log, compile_model('t = "a" "<img>"?'))._repr_html_()
    assert "&lt;script&gt;" in html
    assert not any(tag in html for tag in ("<script", "<img", "<b>"))


def test_a_long_stretch_with_no_choice_is_drawn_as_one_arrow():
    model = compile_model("t = " + " ".join(f'"s{n}"' for n in range(90)))
    assert "s0 … s89, 90 steps" in model_figure(model.states).svg


def test_without_a_model_one_is_proposed_unless_the_log_is_tiny():
    assert section(EventLog.of({"ann": "abc" * 5})) is None
    proposed = section(EventLog.of({f"u{n}": "abc" * 5 for n in range(20)}))
    assert "allows 100% of the events" in proposed.findings[0]
