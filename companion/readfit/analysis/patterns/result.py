"""What the pattern search finds. docs/patterns.md describes each field."""

from dataclasses import dataclass
from typing import Literal

from readfit.analysis.patterns.settings import Role, Test
from readfit.results import Result


@dataclass(frozen=True)
class Occurrence:
    user: str
    session: str | None
    time: str | None
    row: int  # the data row of its first event in `file`, from 1
    file: str
    authors: int | None


@dataclass(frozen=True, slots=True)
class Pattern:
    actions: tuple[str, ...]
    exact_support: int
    support: int
    occurrences: int
    expected: float
    score: float
    folded: bool
    cluster: int | None
    example_user: str
    example_time: str | None


@dataclass(frozen=True)
class Routine:
    actions: tuple[str, ...]
    exact_support: int
    support: int
    occurrences: int
    expected: float
    users: int
    seconds: float | None  # the median, from its first event to its last
    examples: tuple[Occurrence, ...]


@dataclass(frozen=True)
class Cluster:
    number: int
    name: str
    typical: tuple[str, ...]
    patterns: int
    occurrences: int
    stages: dict[str, int]  # occurrences in each stage
    authors: dict[int, int]  # occurrences by the number of authors involved


@dataclass(frozen=True)
class Dendrogram:
    """Its leaves are the patterns that have a cluster, in the order of `patterns`."""

    merges: tuple[tuple[float, ...], ...]  # as scipy's `linkage` gives them
    silhouette: float


@dataclass(frozen=True, slots=True)
class Tally:
    user: str
    session: str | None
    stage: str | None
    steps: int
    counts: list[int]  # occurrences of each cluster


@dataclass(frozen=True)
class Comparison:
    kind: Literal["pattern", "cluster", "authors"]
    actions: tuple[str, ...]  # the pattern, or the cluster's most typical one
    cluster: int | None
    sizes: dict[str, int]  # the units of each group that could be measured
    means: dict[str, float]
    shares: dict[str, float]  # of all the group's units, those with an occurrence
    higher: str
    lower: str
    difference: float
    interval: tuple[float, float]
    effect: float | None  # Hedges' g; None when neither group varies
    statistic: float  # t for two groups, F for more
    freedom: float
    p: float
    q: float
    significant: bool
    headline: bool = False  # significant, and not a variation on a stronger difference
    examples: tuple[Occurrence, ...] = ()


@dataclass(frozen=True)
class Groups:
    column: str
    sizes: dict[str, int]
    ungrouped: int
    unit: Literal["user", "session"]
    test: Test
    alpha: float


@dataclass(frozen=True)
class Limits:
    """Everything that shaped the result."""

    split_by: tuple[Role, ...]
    gap: float | None
    compact: bool
    authorship: bool
    minimum: int
    counting: Literal["sequences", "occurrences"]
    min_length: int
    max_length: int
    max_edits: int
    filters: dict[str, tuple[str, ...]]
    top: int
    distance: str
    linkage: str
    automatic: tuple[str, ...]  # which of "gap", "minimum" and "clusters" came from the data


@dataclass(frozen=True, repr=False)
class Patterns(Result):
    presenter = "patterns:present"
    main_table = "patterns"

    events: int
    users: int
    sequences: int
    found: int  # more than `patterns` lists only where they pass the limit on a result’s size
    limits: Limits
    routines: tuple[Routine, ...]
    patterns: tuple[Pattern, ...]
    clusters: tuple[Cluster, ...]
    dendrogram: Dendrogram
    tallies: tuple[Tally, ...]
    groups: Groups | None
    comparisons: tuple[Comparison, ...]

    def __repr__(self) -> str:
        return f"<Patterns: {len(self.routines)} routines among {self.found:,} patterns>"


@dataclass(frozen=True)
class Occurrences(Result):
    presenter = "patterns:present_occurrences"
    main_table = "occurrences"

    actions: tuple[str, ...]
    occurrences: tuple[Occurrence, ...]
