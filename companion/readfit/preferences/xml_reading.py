"""A profile from XML: Readfit's own, or the paper's with nothing but `v` and `w`."""

import re
import sys
from typing import Annotated, TypeVar

import msgspec
from lxml import etree
from msgspec.structs import replace

from readfit.errors import ReadfitError
from readfit.preferences.characteristics import CHARACTERISTICS, characteristic
from readfit.preferences.comfort import Comfort
from readfit.preferences.feedback import Count, Device, check_site
from readfit.preferences.ledger import conclude, weights
from readfit.preferences.profile import (
    OFF,
    Bookkeeping,
    DevicePart,
    Preference,
    PreferenceKey,
    Profile,
    SiteRule,
    Tally,
    ValueKey,
    digest,
    site_key,
)
from readfit.preferences.xml_parser import elements
from readfit.preferences.xml_writing import FORMAT_VERSION

T = TypeVar("T")
_Name = Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9_-]{1,40}\Z")]
# Far enough below the largest count that a clock or a tally read from a file can go on rising.
_Stamp = Annotated[int, msgspec.Meta(ge=0, lt=10**15)]
_COUNTS = re.compile(r"([a-z0-9_-]{1,40}):([0-9]{1,15}):([0-9]{1,15}):([0-9]{1,15})")
UNDATED = 1  # the stamp of evidence that came with none, so that anything dated outranks it


class NewerFormatError(ReadfitError):
    """The file is sound, but from a later version."""


class _Root(msgspec.Struct):
    version: Annotated[float, msgspec.Meta(ge=1)] = FORMAT_VERSION
    revision: Count = 0
    computer: _Name | None = None
    here: str = ""


class _Used(msgspec.Struct):
    used: _Stamp = 0


class _Entry(msgspec.Struct):
    v: str
    w: Annotated[int, msgspec.Meta(gt=-(10**12), lt=10**12)]
    counts: str = ""


class _Place(msgspec.Struct):
    characteristic: str
    by: _Name
    stamp: _Stamp
    device: str = ""
    site: str = ""


class _Forgotten(msgspec.Struct):
    scope: _Name
    by: _Name
    epoch: _Stamp


class _Client(msgspec.Struct):
    id: _Name
    seq: Count


def read_profile(content: bytes) -> tuple[Profile, Bookkeeping | None]:
    """The profile, and this computer's bookkeeping if the file is a profile.xml."""
    stream = elements(content)
    root = next(stream)
    if root.tag != "profile":
        raise ReadfitError(f"The root element must be <profile>, not <{root.tag!s:.60}>.")
    head = _attributes(root, _Root)
    if head.version > FORMAT_VERSION:
        raise NewerFormatError(
            f"The profile has format version {head.version:g}, and this Readfit reads only "
            f"version {FORMAT_VERSION}. Please update Readfit."
        )
    profile, books = Profile(here=head.here), Bookkeeping(head.computer or "", head.revision)
    bare: dict[ValueKey, int] = {}
    device = None
    for element in stream:
        parent = element.getparent()
        try:
            if parent is root and element.tag == "device":
                device = _attributes(element, Device)
                profile.devices[device.id] = DevicePart(_attributes(element, _Used).used, device)
            elif device and parent is not None and parent.tag == "device":
                _read_value(element, device.id, profile, bare)
            else:
                _read_record(element, profile, books)
        except ReadfitError as error:
            raise ReadfitError(f"Line {element.sourceline}: {error}") from error
        # A whole tree takes ten times the memory of the file, and the process would keep that.
        if parent is not None and element.getprevious() is not None:
            del parent[0]
    named = {key.device for key in profile.preferences.rows}
    named |= {key.device for key in profile.sites.rows if key.device}
    if unknown := named - profile.devices.keys():
        raise ReadfitError(f"There is no device with the id {min(unknown)!r:.60}.")
    _credit(profile, bare)
    return profile, books if head.computer else None


def _read_value(
    element: etree._Element, device: str, profile: Profile, bare: dict[ValueKey, int]
) -> None:
    trait = characteristic(str(element.tag))
    entry = _attributes(element, _Entry)
    key = ValueKey(device, trait.name, trait.check(entry.v))
    unexplained = entry.w
    for item in entry.counts.split():
        if not (match := _COUNTS.fullmatch(item)):
            raise ReadfitError(
                f"counts must be writer:stamp:rewards:punishments, not {item!r:.60}."
            )
        tally = Tally(int(match[2]), int(match[3]), int(match[4]))
        profile.ledger.put(key, sys.intern(match[1]), tally)
        unexplained -= tally.rewards - tally.punishments
    if unexplained or not entry.counts:
        bare[key] = bare.get(key, 0) + unexplained


def _read_record(element: etree._Element, profile: Profile, books: Bookkeeping) -> None:
    if element.tag == "forgotten":
        forgotten = _attributes(element, _Forgotten)
        profile.epochs[forgotten.scope, forgotten.by] = forgotten.epoch
    elif element.tag == "client":
        client = _attributes(element, _Client)
        books.clients[client.id] = client.seq
    elif element.tag in ("preference", "site_rule"):
        _read_rule(element, profile)
    else:
        hint = " It belongs inside a <device>." if element.tag in CHARACTERISTICS else ""
        raise ReadfitError(f"<{element.tag!s:.60}> is not a part of a profile.{hint}")


def _read_rule(element: etree._Element, profile: Profile) -> None:
    place = _attributes(element, _Place)
    comfort = Comfort()
    if (element.tag, place.characteristic) != ("site_rule", OFF):
        avoid = [name for name in element.get("avoid", "").split(",") if name]
        comfort = _attributes(element, Comfort, avoid=avoid)
        comfort = comfort.checked(characteristic(place.characteristic))
    if element.tag == "preference":
        key = PreferenceKey(place.device, place.characteristic)
        preference = replace(_attributes(element, Preference), comfort=comfort)
        profile.preferences.put(key, place.by, preference)
    else:
        site = site_key(check_site(place.site), place.characteristic, place.device)
        profile.sites.put(site, place.by, replace(_attributes(element, SiteRule), comfort=comfort))


def _credit(profile: Profile, bare: dict[ValueKey, int]) -> None:
    """Give weights that nobody signed a writer named after them, so they count only once."""
    if not bare:
        return
    writer = digest(repr(sorted(bare.items())))
    for key, w in bare.items():
        profile.ledger.put(key, writer, Tally(UNDATED, max(w, 0), max(-w, 0)))
    ledgers = weights(profile)
    for place in {PreferenceKey(key.device, key.characteristic) for key in bare}:
        if found := conclude(CHARACTERISTICS[place.characteristic], ledgers[place], UNDATED):
            profile.preferences.put(place, writer, found)


def _attributes(element: etree._Element, shape: type[T], **parsed: object) -> T:
    try:
        return msgspec.convert({**element.attrib, **parsed}, shape, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("Object missing required field", "missing attribute")
        raise ReadfitError(f"In <{element.tag!s}>: {cause.replace('$.', ''):.200}.") from error
