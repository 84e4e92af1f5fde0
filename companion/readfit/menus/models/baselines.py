"""The simple rankings that menus, address bars and shells use, for comparison."""

from msgspec import field

from readfit.menus.models.model import DAY, HOUR, Model, Moment, Scores


class Recent(Model):
    clicked: dict[str, int] = field(default_factory=dict)

    def choose(self, item: str, moment: Moment, seconds: float = 0.0) -> None:
        self.clicked[item] = moment.clicks

    def scores(self, moment: Moment) -> Scores:
        now = moment.clicks
        return {item: 1 / (now - then) for item, then in self.clicked.items()}

    def drop(self, item: str) -> None:
        del self.clicked[item]


class Frequent(Model):
    counts: Scores = field(default_factory=dict)

    def choose(self, item: str, moment: Moment, seconds: float = 0.0) -> None:
        self.counts[item] = self.counts.get(item, 0) + 1

    def scores(self, moment: Moment) -> Scores:
        return dict(self.counts)

    def drop(self, item: str) -> None:
        del self.counts[item]


class Frecency(Model):
    """Firefox's: count × the mean of 2^(−age / 30 days) over the last ten visits."""

    visits: dict[str, tuple[int, list[float]]] = field(default_factory=dict)
    at_last_click: Scores = field(default_factory=dict)
    time: float = 0.0

    def choose(self, item: str, moment: Moment, seconds: float = 0.0) -> None:
        count, times = self.visits.get(item, (0, []))
        count, times = self.visits[item] = count + 1, [*times[-9:], moment.time]
        self.at_last_click, self.time = self.scores(moment), moment.time
        weights = [0.5 ** ((moment.time - time) / (30 * DAY)) for time in times]
        self.at_last_click[item] = count * sum(weights) / len(weights)

    def scores(self, moment: Moment) -> Scores:
        kept = 0.5 ** (max(moment.time - self.time, 0) / (30 * DAY))
        return {item: score * kept for item, score in self.at_last_click.items()}

    def drop(self, item: str) -> None:
        del self.visits[item], self.at_last_click[item]


class Zoxide(Model):
    """Count × 4, 2, 0.5 or 0.25, for a last use within an hour, a day, a week or longer."""

    visits: dict[str, tuple[int, float]] = field(default_factory=dict)

    def choose(self, item: str, moment: Moment, seconds: float = 0.0) -> None:
        self.visits[item] = (self.visits.get(item, (0, 0))[0] + 1, moment.time)

    def scores(self, moment: Moment) -> Scores:
        hour, day, week = (moment.time - span for span in (HOUR, DAY, 7 * DAY))
        return {
            item: count * (0.25 if time <= week else 0.5 if time <= day else 2 + 2 * (time > hour))
            for item, (count, time) in self.visits.items()
        }

    def drop(self, item: str) -> None:
        del self.visits[item]
