from readfit.analysis.behaviour.result import Transition
from readfit.reports.automaton import STATES, pictured


def test_the_picture_leads_to_the_trait_that_names_the_group():
    busy = [Transition("home", f"page {n}", 100 - n, [0.05]) for n in range(30)]
    way = [Transition("home", "help", 3, [0.01]), Transition("help", "mail", 3, [1.0])]
    trait = Transition("mail", "send", 2, [1.0])
    drawn = pictured([Transition(None, "home", 500, [1.0]), *busy, *way, trait], ["mail", "send"])
    assert drawn[1:4] == [*way, trait]
    assert len({t.target for t in drawn}) == STATES
