"""Three ways of remembering a reader, behind one interface."""

from collections import defaultdict
from typing import Protocol

from readfit.preferences.characteristics import Value
from readfit.preferences.classes import family
from readfit.preferences.feedback import Device, Event
from readfit.preferences.learner import Learner
from readfit.preferences.ledger import paper_rule, rewards
from readfit.preferences.policy import Rule, general_rules, site_policy
from readfit.preferences.profile import Profile

Offer = tuple[str, Value] | None  # the mode, and the value that replaces the page's


class Contender(Protocol):
    def offer(self, site: str, original: Value) -> Offer: ...

    def learn(self, event: Event) -> None: ...


class Readfit:
    """The product's learner, with its policy applied as the extension applies it."""

    def __init__(self) -> None:
        self._learner = Learner(Profile(), "simulation")
        self._learner.meet(Device("1", "desktop", 1920, 1080))
        self._cache: dict[str, list[Rule]] = {}

    def offer(self, site: str, original: Value) -> Offer:
        if site not in self._cache:
            own = site_policy(self._learner.profile, "1", site)
            self._cache[site] = own.rules if own else general_rules(self._learner.profile, "1")
        for rule in self._cache[site]:
            if not isinstance(original, str):
                return rule.mode, rule.comfort.clamp(original)
            if rule.use and (not rule.avoid or {original, family(original)} & {*rule.avoid}):
                return rule.mode, rule.use
        return None

    def learn(self, event: Event) -> None:
        self._learner.learn("1", event)
        if event.kind != "keep":  # which never changes a rule
            self._cache.clear()


class PaperRule:
    """The paper leaves open when to ask first. Never asking costs it the fewest actions."""

    def __init__(self) -> None:
        self._ledger: dict[Value, int] = defaultdict(int)

    def offer(self, site: str, original: Value) -> Offer:
        better = paper_rule(self._ledger, original)
        return None if better is None else ("auto", better)

    def learn(self, event: Event) -> None:
        for value, reward in rewards(event):
            self._ledger[value] += reward


class PerSite:
    """Like browser zoom, but kinder: one request puts every page of that site right."""

    def __init__(self) -> None:
        self._sites: dict[str | None, Value | None] = {}

    def offer(self, site: str, original: Value) -> Offer:
        remembered = self._sites.get(site)
        return None if remembered is None else ("auto", remembered)

    def learn(self, event: Event) -> None:
        if event.kind in ("request", "undo"):
            self._sites[event.site] = event.to if event.kind == "request" else None
