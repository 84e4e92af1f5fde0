"""What `find_profiles` returns."""

from dataclasses import InitVar, dataclass
from typing import Literal

from readfit.analysis.behaviour.saved import Profiles
from readfit.analysis.behaviour.structure import Structure
from readfit.results import Result


@dataclass(frozen=True)
class Trait:
    """An action, or one action after another, that a group does more or less than the rest."""

    kind: Literal["action", "transition", "start"]
    actions: list[str]
    more: bool
    users: int  # members who do it
    other_users: int
    share: float  # of the members' events
    other_share: float


@dataclass(frozen=True)
class Transition:
    source: str | None  # None at the start of a trace
    target: str
    count: int
    weights: list[float]  # Eq. 11, for each duration bin


@dataclass(frozen=True)
class Trace:
    user: str
    events: int
    actions: list[str]  # the first few


@dataclass(frozen=True)
class Cluster:
    number: int
    name: str
    size: int
    headline: str  # the description’s opening
    description: str
    outlier: bool
    stability: float | None  # the mean Jaccard index with its likest group in each resample
    events: int
    median_events: float
    median_pause: float | None
    traits: list[Trait]
    typical: Trace
    rules: list[str]
    automaton: list[Transition]  # the commonest transitions
    users: list[str]


@dataclass(frozen=True)
class CurvePoint:
    k: int
    wcss: float
    gain: float | None  # in predicting held-out users, in nats for each event


@dataclass(frozen=True)
class Tree:
    """The top of the dendrogram. A leaf stands for one user, or for a branch of them."""

    merges: list[tuple[int, int, float]]
    labels: list[str]
    groups: list[int]  # the group of most of each leaf's users
    users: int


@dataclass(frozen=True)
class Outcome:
    """How the log's own `group` column falls across the groups that were found without it."""

    column: str
    values: list[str]  # none for a numeric column, which has means instead
    by_cluster: list[list[float]]  # users with each value, or [mean]
    explained: float  # the share of its variance that lies between groups
    p: float  # by permutation


@dataclass(frozen=True)
class Member:
    user: str
    group: int
    name: str


@dataclass(frozen=True)
class Behaviour(Result):
    presenter = "behaviour:present"
    main_table = "members"

    clusters: list[Cluster]
    summary: str
    structure: Structure
    suggested_clusters: int
    unit: str
    method: str
    seed: int
    duration_edges: list[float]
    curve: list[CurvePoint]
    tree: Tree
    outcome: Outcome | None
    unused: list[str]  # in the catalogue, and in nobody's trace
    fitted: InitVar[Profiles]  # not a field, so that JSON leaves it out

    def __post_init__(self, fitted: Profiles) -> None:
        vars(self)["_profiles"] = fitted

    def __repr__(self) -> str:
        return "\n".join(
            [self.summary, *(f"{c.number}. {c.name}: {c.size:,}" for c in self.clusters)]
        )

    @property
    def members(self) -> list[Member]:
        return [Member(user, c.number, c.name) for c in self.clusters for user in c.users]

    @property
    def profiles(self) -> Profiles:
        """The groups without their members: save them, and assign new users to them."""
        profiles: Profiles = vars(self)["_profiles"]
        return profiles
