"""What a person can say about how to group users. It loads nothing heavy."""

from typing import Annotated, Literal

import msgspec

MAX_CLUSTERS = 50

VectorDistance = Literal["euclidean", "manhattan", "chebyshev", "cosine", "correlation"]
Distance = Literal[VectorDistance, "monte-carlo", "monte-carlo-unsmoothed"]
Linkage = Literal["single", "complete", "average"]
Bins = Literal["median", "distinct-median"] | tuple[float, ...]


class BehaviourOptions(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Naming a model, a distance or a linkage selects the paper's method."""

    clusters: Annotated[int, msgspec.Meta(ge=1, le=MAX_CLUSTERS)] | None = None
    method: Literal["mixture", "paper"] | None = None
    model: Annotated[str, msgspec.Meta(pattern=r"^[ab0-9]$")] | None = None
    distance: Distance | None = None
    linkage: Linkage | None = None
    bins: Bins = "median"
    per: Literal["user", "session"] | None = None
    sample: Annotated[int, msgspec.Meta(ge=1)] | None = None
    outlier_share: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.1
    catalogue: dict[str, list[str]] | None = None  # panel -> its actions
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
