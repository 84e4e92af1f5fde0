"""What is comfortable in one characteristic, and how one correction reshapes that."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from readfit.errors import ReadfitError
from readfit.preferences.characteristics import Characteristic, Value
from readfit.preferences.classes import FAMILIES, POLARITIES, family, polarity

Side = Literal["min", "max"]
POINTS_PER_PIXEL = 0.75

# Adapted text lands on or a little past a bound, since sizes keep their order.
_NEAR = 0.15
# With nothing to compare it to, a number below what most pages have is read as a maximum.
_USUAL = {"font_size": 16, "font_weight": 400, "line_height": 1.2, "line_length": 500}


class Comfort(msgspec.Struct, frozen=True, omit_defaults=True):
    """A range, or a value to `use` in place of those to `avoid` (of all others, if none).

    An empty one is false, and leaves the characteristic as the page has it.
    """

    min: float | None = None
    max: float | None = None
    avoid: tuple[str, ...] = ()
    use: str | None = None

    def __bool__(self) -> bool:
        return bool(self.values)

    @property
    def values(self) -> tuple[Value, ...]:
        """What this can put on a page."""
        return tuple(value for value in (self.min, self.max, self.use) if value is not None)

    @property
    def aim(self) -> tuple[bool, bool, str | None]:
        """Equal for two comforts that differ only in degree."""
        return self.min is not None, self.max is not None, self.use

    def clamp(self, number: float) -> float:
        floored = number if self.min is None else max(number, self.min)
        return floored if self.max is None else min(floored, self.max)

    def goes_beyond(self, other: "Comfort") -> bool:
        """Whether this is `other` or more of the same: larger still, or on more pages."""
        if self.aim != other.aim:
            return False
        if self.use is not None:
            return not self.avoid or (bool(other.avoid) and {*self.avoid} >= {*other.avoid})
        return (self.min or 0) >= (other.min or 0) and (self.max or 0) <= (other.max or 0)

    def checked(self, trait: Characteristic) -> "Comfort":
        """The same from an untrusted source, validated."""
        if trait.kind == "number":
            low, high = (None if n is None else trait.number(n) for n in (self.min, self.max))
            if self.use is not None or self.avoid:
                raise ReadfitError(f"{trait.name} takes a min and a max, not use or avoid.")
            if low is not None and high is not None and low > high:
                raise ReadfitError(f"The least {trait.name} ({low}) is above the most ({high}).")
            return Comfort(low, high)
        if self.min is not None or self.max is not None:
            raise ReadfitError(f"{trait.name} takes use and avoid, not a min or a max.")
        if self.use is None:
            return Comfort()
        classes = POLARITIES if trait.kind == "pair" else ()
        avoid = tuple(name if name in classes else str(trait.check(name)) for name in self.avoid)
        return Comfort(avoid=avoid, use=str(trait.check(self.use)))


class Correction(msgspec.Struct, frozen=True):
    """A change from one value to another, with the bound that it moves if it is a number."""

    trait: Characteristic
    before: Value | None
    to: Value
    side: Side | None

    @property
    def softens(self) -> bool:
        """Whether this asks for less of what a bound gave."""
        if isinstance(self.before, int | float) and not isinstance(self.to, str):
            return self.to != self.before and (self.to < self.before) == (self.side == "min")
        return False

    def given(self, original: Value | None) -> "Correction":
        """The same as a change from the page's own value, where the client reports that."""
        if original is None:
            return self
        if isinstance(original, str) or isinstance(self.to, str):
            return replace(self, before=original)
        return replace(self, before=original, side="min" if self.to >= original else "max")

    def applied_to(self, comfort: Comfort) -> Comfort:
        if isinstance(self.to, str):
            return Comfort(avoid=self._avoided(comfort, self.to), use=self.to)
        # The other bound stays unless the new one reaches it: one size for all text is no range.
        if self.side == "min":
            crossed = comfort.max is not None and comfort.max < self.to
            return Comfort(self.to, None if crossed else comfort.max)
        crossed = comfort.min is not None and comfort.min > self.to
        return Comfort(None if crossed else comfort.min, self.to)

    def _avoided(self, comfort: Comfort, use: str) -> tuple[str, ...]:
        before = self.before
        if self.trait.kind == "choice" or (comfort and not comfort.avoid):
            return ()
        if not isinstance(before, str) or before in (comfort.use, use):
            avoid = comfort.avoid
        elif self.trait.kind == "pair":
            avoid = (*comfort.avoid, polarity(before))
            if {*avoid} >= {*POLARITIES}:
                return ()
        elif (kind := family(before)) in FAMILIES and family(use) not in (kind, None):
            avoid = (*comfort.avoid, before, str(kind))
        else:  # The family is not what is wrong, so the reader wants this very face.
            return ()
        if self.trait.kind == "face" and {use, family(use)} & {*avoid}:
            return ()
        return tuple(dict.fromkeys(avoid))


def near(trait: Characteristic, one: Value | None, other: Value | None) -> bool:
    if isinstance(one, int | float) and isinstance(other, int | float):
        return abs(one - other) <= max(_NEAR * abs(other), trait.step / 2)
    return one is not None and one == other


def correction(
    trait: Characteristic, in_force: Comfort, before: Value | None, to: Value
) -> Correction:
    """Read a change in the light of the rule that shaped what the reader was looking at."""
    change = Correction(trait, before, to, None)
    if isinstance(to, str):
        return change
    low, high = in_force.min, in_force.max
    side: Side
    if not isinstance(before, int | float) or before == to:
        if low is not None and high is not None:
            side = "min" if to - low <= high - to else "max"
        elif in_force:
            side = "min" if high is None else "max"
        else:
            side = "min" if to >= _USUAL.get(trait.name, 0) else "max"
    elif to < before:
        # Less of what a minimum gave is a lower minimum; less of the page's own is a maximum.
        ours = low is not None and to < low and near(trait, before, low) and before != high
        side = "min" if ours else "max"
    else:
        ours = high is not None and to > high and near(trait, before, high) and before != low
        side = "max" if ours else "min"
    return replace(change, side=side)
