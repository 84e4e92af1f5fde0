"""What a person can ask of the pattern search. It loads nothing heavy."""

from typing import Any, Literal

import msgspec

from readfit.errors import ReadfitError

DEFAULT_GAP = 120.0
DEFAULT_MIN_LENGTH = 3
DEFAULT_MAX_LENGTH = 200
LENGTH_LIMIT = 1_000
MOST_CLUSTERED = 300
MOST_COMPARED = 1_000

Role = Literal["session", "stage", "object"]
ROLES: tuple[Role, ...] = ("session", "stage", "object")  # in the order of cutting
Test = Literal["welch", "student", "permutation"]


class PatternOptions(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Whatever is None is chosen from the log, and the result says how."""

    split_by: tuple[Role, ...] | None = None
    gap: float | None = None
    compact: bool = False
    authorship: bool = False
    min_support: float | None = None
    min_occurrences: int | None = None
    min_length: int | None = None
    max_length: int | None = None
    max_edits: Literal[0, 1] = 0
    starts_with: str | tuple[str, ...] = ()
    ends_with: str | tuple[str, ...] = ()
    contains: str | tuple[str, ...] = ()
    top: int = 10
    clusters: int | None = None
    names: dict[int, str] = {}
    distance: Literal["relative", "edits"] = "relative"
    linkage: Literal["ward", "average", "complete", "single"] = "ward"
    test: Test = "welch"
    unit: Literal["user", "session"] = "user"
    alpha: float = 0.05
    seed: int = 0

    def __post_init__(self) -> None:
        shortest, longest = self.lengths()
        faults = {
            "--min-support is a share of sequences, above 0 and at most 1: 0.25 is a quarter.": (
                self.min_support is not None and not 0 < self.min_support <= 1
            ),
            "Give --min-support or --min-occurrences, not both.": (
                self.min_support is not None and self.min_occurrences is not None
            ),
            "--gap is a number of seconds, 0 or more; “inf” never cuts.": (
                self.gap is not None and not self.gap >= 0
            ),
            **{
                f"--{name.replace('_', '-')} must be at least 1.": value < 1
                for name in ("min_length", "max_length", "min_occurrences", "top", "clusters")
                if (value := getattr(self, name)) is not None
            },
            f"--min-length {shortest} is above --max-length {longest}.": shortest > longest,
            f"--min-length can be at most {LENGTH_LIMIT:,}.": shortest > LENGTH_LIMIT,
            "--alpha lies between 0 and 1.": not 0 < self.alpha < 1,
            "--seed must be 0 or more.": self.seed < 0,
        }
        for message, wrong in faults.items():
            if wrong:
                raise ReadfitError(message)

    def changed(self, **changes: Any) -> "PatternOptions":
        try:
            return msgspec.convert(msgspec.structs.asdict(self) | changes, PatternOptions)
        except msgspec.ValidationError as error:
            raise ReadfitError(f"A pattern option is wrong: {error}") from error

    def lengths(self) -> tuple[int, int]:
        """The shortest and longest pattern."""
        longest = self.max_length or max(DEFAULT_MAX_LENGTH, self.min_length or 0)
        return self.min_length or min(DEFAULT_MIN_LENGTH, longest), longest
