"""How each kind of evidence moves a general preference. Values in, values out.

The weights follow from the pace that a reader should feel: one request earns a proposal and two
earn trust, as one "yes" does; zoom takes two sites to earn a proposal and never earns trust; two
refusals end the asking, and each refusal costs twice the last.
"""

from msgspec.structs import replace

from readfit.preferences.comfort import Comfort, Correction
from readfit.preferences.profile import AUTOMATIC, PROPOSING, Basis, Preference

REQUEST, ZOOM, DECLINE = 6, 3, 2
SOFTENING_SITES = 2  # sites that must object before an automatic rule gives less help
UNDOING_SITES = 3  # sites that must undo it before it goes back to asking
ZOOMING_SITES = 2
QUIET_PAGES = 50  # pages read in peace, after which earlier objections were about their sites
_FAR = 1.5  # text this many times past a bound, such as a slide's, says little about the bound
_DEAREST_DECLINE = 8  # keeps confidence within what the file holds
_SMALL_TEXT = 14  # zooming out to more than this is only a return to normal


def chosen(comfort: Comfort, basis: Basis, *, pinned: bool = False) -> Preference:
    return Preference(0, comfort=comfort, confidence=AUTOMATIC, basis=basis, pinned=pinned)


def requested(known: Preference, change: Correction, *, objected_before: bool) -> Preference:
    """`objected_before` says that this site is already among the preference's doubts."""
    comfort = change.applied_to(known.comfort)
    if known.mode == "auto":
        # More help applies at once. Less help, or another kind, is most often about one site.
        doubts = max(known.doubts + (not objected_before), 1)
        more = comfort.goes_beyond(known.comfort) and not _far_inside(known.comfort, change)
        if more or doubts >= SOFTENING_SITES:
            return chosen(comfort, "asked")
        return replace(known, doubts=doubts, keeps=0)
    if comfort.aim != known.comfort.aim:
        comfort = comfort if known.mode else change.applied_to(Comfort())
        return Preference(0, comfort=comfort, confidence=REQUEST)
    # Someone who keeps saying no is asked again at most, never overruled.
    ceiling = AUTOMATIC if known.declines < 2 else AUTOMATIC - 1
    confidence = min(known.confidence + REQUEST, ceiling)
    return Preference(0, comfort=comfort, confidence=confidence, declines=known.declines)


def _far_inside(comfort: Comfort, change: Correction) -> bool:
    if not isinstance(change.before, int | float):
        return False
    if change.side == "min":
        return comfort.min is not None and change.before > comfort.min * _FAR
    return comfort.max is not None and change.before * _FAR < comfort.max


def zoomed(known: Preference, change: Correction) -> Preference:
    comfort = change.applied_to(known.comfort if known.mode else Comfort())
    if change.side == "max" and float(change.to) > _SMALL_TEXT:
        return known
    if known.mode:
        if comfort == known.comfort or not comfort.goes_beyond(known.comfort):
            return known
        if known.zooms + 1 < ZOOMING_SITES:
            return replace(known, zooms=known.zooms + 1, keeps=0)
        return replace(known, comfort=comfort, basis="zoomed", zooms=0)
    if comfort.aim != known.comfort.aim:
        return Preference(0, comfort=comfort, confidence=ZOOM, basis="zoomed")
    confidence = min(known.confidence + ZOOM, REQUEST)
    return replace(known, comfort=comfort, confidence=confidence, basis="zoomed")


def declined(known: Preference) -> Preference:
    declines = known.declines + 1
    confidence = min(known.confidence, REQUEST) - DECLINE ** min(declines, _DEAREST_DECLINE)
    return replace(known, confidence=confidence, declines=declines, ignores=0)


def undone(known: Preference) -> Preference:
    """One more site has undone the automatic rule."""
    if known.doubts + 1 < UNDOING_SITES:
        return replace(known, doubts=known.doubts + 1, keeps=0)
    return Preference(0, comfort=known.comfort, confidence=PROPOSING, basis="undone")


def kept(known: Preference) -> Preference:
    """Keeping never adds confidence, so a thousand pages leave nothing to unlearn."""
    if known.keeps + 1 < QUIET_PAGES:
        return replace(known, keeps=known.keeps + 1)
    return replace(known, keeps=known.keeps + 1, doubts=0, zooms=0)


def ignored(known: Preference) -> Preference:
    return replace(known, ignores=known.ignores + 1)
