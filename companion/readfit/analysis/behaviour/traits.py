"""What sets each group apart from the other users, and who is typical of it."""

import numpy as np

from readfit.analysis.behaviour.automata import Labels, WeightedAutomata, membership
from readfit.analysis.behaviour.features import root_shares, scaled
from readfit.analysis.behaviour.result import Trace, Trait
from readfit.analysis.behaviour.search import Search
from readfit.traces.log import EventLog

MORE, LESS = 4, 2
TRANSITION_DISCOUNT = 0.85  # a single action is easier to read, so it wins a close call
LEAST_RATIO = 1.2
TYPICAL_STEPS = 30


def traits_of(automata: WeightedAutomata, search: Search, labels: Labels) -> list[list[Trait]]:
    """Ranked on the sample, by the correlation of membership with the root of a user's share.

    The counts that they come with are of all users.
    """
    k, features, size = int(labels.max()) + 1, search.features, automata.start
    if k == 1:
        return [[]]
    # Item i is action i, and item size + j is pair j.
    columns = np.concatenate([features.usage + np.arange(size), np.arange(len(features.pairs))])
    counts = search.counts[:, columns]
    roots = scaled(counts, 1 / automata.counts[search.users].sum(axis=1)).sqrt()
    member = membership(labels[search.users], k)
    inside = member.sum(axis=1)[:, None] / len(search.users)
    mean = roots.sum(axis=0) / len(search.users)
    spread = np.sqrt((roots.multiply(roots).mean(axis=0) - mean**2).clip(1e-7))
    covariance = (member @ roots).toarray() / len(search.users) - inside * mean
    strength = covariance / spread / np.sqrt((inside * (1 - inside)).clip(1e-9))
    strength[:, size:] *= TRANSITION_DISCOUNT

    order = np.argsort(-strength, axis=1, kind="stable")
    candidates = np.concatenate([order[:, : 3 * MORE], order[:, ::-1][:, : 3 * LESS]], axis=1)
    items = np.unique(candidates)
    place = np.full(len(features.context), -1)
    place[columns[items]] = np.arange(len(items))
    chosen = features.projection(automata)[:, columns[items]].sign()
    done, everyone = automata.counts @ chosen, membership(labels, k).astype(np.float64)
    times, doers = (everyone @ done).toarray(), (everyone @ done.sign()).toarray()
    events = everyone @ automata.counts.sum(axis=1)

    def trait(group: int, item: int) -> Trait:
        at = place[columns[item]]
        source, target = (
            divmod(int(features.pairs[item - size]), size) if item >= size else (-1, item)
        )
        return Trait(
            "action" if source < 0 else "start" if source == size else "transition",
            [automata.actions[code] for code in (source, target) if 0 <= code < size],
            bool(strength[group, item] > 0),
            int(doers[group, at]),
            int(doers[:, at].sum() - doers[group, at]),
            float(times[group, at] / events[group]),
            float((times[:, at].sum() - times[group, at]) / (events.sum() - events[group])),
        )

    # What everyone does exactly once, such as logging in, only mirrors the traces' lengths.
    ritual = (times.sum(axis=0) == len(labels)) & (doers.sum(axis=0) == len(labels))
    return [
        _telling([trait(group, i) for i in own.tolist() if not ritual[place[columns[i]]]])
        for group, own in enumerate(candidates)
    ]


def _telling(traits: list[Trait]) -> list[Trait]:
    """Without slight differences, and without those that repeat a stronger one."""
    kept: list[Trait] = []
    for trait in traits:
        high, low = (trait.share, trait.other_share)[:: 1 if trait.more else -1]
        alike = [other for other in kept if other.more == trait.more]
        said = {action for other in alike for action in other.actions}
        room = len(alike) < (MORE if trait.more else LESS)
        if room and high > LEAST_RATIO * low and not said.issuperset(trait.actions):
            kept.append(trait)
    return kept


def typical_traces(log: EventLog, automata: WeightedAutomata, labels: Labels) -> list[Trace]:
    """Of each group's users with a middling length, the one nearest to their centre."""
    lengths, traces = np.diff(log.starts), []
    for group in range(int(labels.max()) + 1):
        users = np.flatnonzero(labels == group)[:3000]
        points = root_shares(automata.counts[users])
        low, high = np.quantile(lengths[users], [0.25, 0.75], method="nearest")
        middling = (low <= lengths[users]) & (lengths[users] <= high)
        user = int(users[np.argmax((points @ points.sum(axis=0)) * middling)])
        steps = log.trace(user)[:TYPICAL_STEPS]
        traces.append(Trace(log.user.names[user], int(lengths[user]), steps))
    return traces
