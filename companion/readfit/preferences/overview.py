"""What has been learned, per device and per site, with the evidence."""

from collections import defaultdict
from dataclasses import dataclass

from readfit.preferences.characteristics import CHARACTERISTICS, Value
from readfit.preferences.comfort import Comfort
from readfit.preferences.feedback import Device
from readfit.preferences.ledger import weights
from readfit.preferences.policy import REASONS, preference_for
from readfit.preferences.profile import OFF, Preference, PreferenceKey, Profile, ValueKey
from readfit.preferences.wording import describe, device_name, spell, title

_SHOWN_VALUES = 3  # of the best liked, and of the least


@dataclass(frozen=True)
class Evidence:
    value: Value
    words: str
    rewards: int
    punishments: int


@dataclass(frozen=True)
class Learned:
    characteristic: str
    title: str
    summary: str
    comfort: Comfort
    mode: str | None
    pinned: bool
    status: str
    reason: str
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class DeviceOverview:
    device: Device
    name: str
    preferences: tuple[Learned, ...]


@dataclass(frozen=True)
class SiteOverview:
    site: str
    off: bool
    rules: tuple[str, ...]


@dataclass(frozen=True)
class Overview:
    devices: tuple[DeviceOverview, ...]
    sites: tuple[SiteOverview, ...]


def overview(profile: Profile) -> Overview:
    return Overview(device_overviews(profile), site_overviews(profile))


def device_overviews(profile: Profile) -> tuple[DeviceOverview, ...]:
    """The most recently used first."""
    ledgers = weights(profile)
    parts = []
    for device in profile.recent_devices():
        learned = []
        for name in CHARACTERISTICS:
            key = PreferenceKey(device.id, name)
            known = preference_for(profile, *key)
            if known or key in ledgers:
                evidence = _evidence(profile, key, ledgers.get(key, {}))
                learned.append(_learned(name, known or Preference(0), evidence))
        parts.append(DeviceOverview(device, device_name(device), tuple(learned)))
    return tuple(parts)


def site_overviews(profile: Profile) -> tuple[SiteOverview, ...]:
    """Every site whose name the profile holds."""
    rules: dict[str, list[str]] = defaultdict(list)
    off = set()
    for key in sorted(profile.sites.rows):
        lines, own = rules[key.site], profile.sites.latest(key)
        if key.characteristic == OFF:
            off.add(key.site)
        elif own:
            words = describe(key.characteristic, own.comfort)
            if own.standing == "superseded":
                words = "The same as everywhere else"
            several = key.device and len(profile.devices) > 1
            screen = f" ({device_name(profile.devices[key.device].device)})" if several else ""
            lines.append(f"{title(key.characteristic)}: {words}{screen}")
    return tuple(SiteOverview(site, site in off, tuple(lines)) for site, lines in rules.items())


def _learned(name: str, known: Preference, evidence: tuple[Evidence, ...]) -> Learned:
    reason = REASONS[known.basis]
    if known.pinned:
        status, reason = "Pinned", "It stays as it is, whatever you change on single sites."
    elif known.mode:
        status = "Automatic" if known.mode == "auto" else "Asks first"
    elif known.declines or known.ignores:
        answer = "said no" if known.declines else "did not answer"
        status, reason = "Not in use", f"You {answer}, so Readfit has stopped asking."
    elif known.basis == "chosen":
        status = "Not in use"
    else:
        status, reason = "Not in use", "There is too little to go on so far."
    summary = describe(name, known.comfort)
    return Learned(
        name,
        title(name),
        summary,
        known.comfort,
        known.mode,
        known.pinned,
        status,
        reason,
        evidence,
    )


def _evidence(
    profile: Profile, key: PreferenceKey, ledger: dict[Value, int]
) -> tuple[Evidence, ...]:
    ranked = sorted(ledger, key=lambda value: (-ledger[value], value))
    rows = []
    for value in dict.fromkeys(ranked[:_SHOWN_VALUES] + ranked[-_SHOWN_VALUES:]):
        tallies = profile.ledger.rows[ValueKey(*key, value)].values()
        liked, disliked = sum(t.rewards for t in tallies), sum(t.punishments for t in tallies)
        rows.append(Evidence(value, spell(key.characteristic, value), liked, disliked))
    return tuple(rows)
