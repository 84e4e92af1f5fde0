"""A profile as XML, one record a line, redoing only the lines that have changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from html import escape

import msgspec

from readfit.preferences.characteristics import CHARACTERISTICS
from readfit.preferences.classes import family
from readfit.preferences.profile import (
    Bookkeeping,
    K,
    Preference,
    PreferenceKey,
    Profile,
    SiteKey,
    SiteRule,
    Table,
    ValueKey,
)

FORMAT_VERSION = 1
PAPER_FAMILIES = {"sans-serif": "sanserif"}  # as the paper spells it


class ProfileWriter:
    """Serialises one profile again and again. Equal profiles start out as equal bytes."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._values: dict[str, dict[ValueKey, bytes]] = defaultdict(dict)
        self._preferences: dict[PreferenceKey, bytes] = {}
        self._sites: dict[SiteKey, bytes] = {}
        self._epochs: dict[tuple[tuple[str, str], int], bytes] = {}
        self._render(profile.ledger.rows, profile.preferences.rows, profile.sites.rows)

    def refresh(self) -> None:
        """Take in, and clear, the keys that the profile's tables have marked as touched."""
        tables = self._profile.ledger, self._profile.preferences, self._profile.sites
        self._render(tables[0].touched, tables[1].touched, tables[2].touched)
        for table in tables:
            table.touched.clear()

    def document(self, books: Bookkeeping | None = None) -> bytes:
        own = {"revision": books.revision, "computer": books.computer} if books else {}
        if books:
            own["here"] = self._profile.here
        lines = [
            b'<?xml version="1.0" encoding="UTF-8"?>\n',
            _tag("<profile", {"version": FORMAT_VERSION, **own}, ">"),
        ]
        for name, part in sorted(self._profile.devices.items()):
            device = msgspec.structs.asdict(part.device)
            lines.append(_tag("  <device", {"type": "", **device, "used": part.used}, ">"))
            lines += self._values[name].values()
            lines.append(b"  </device>\n")
        lines += self._preferences.values()
        lines += self._sites.values()
        for entry in sorted(self._profile.epochs.items()):
            if entry not in self._epochs:
                (scope, writer), epoch = entry
                attributes = {"scope": scope, "by": writer, "epoch": epoch}
                self._epochs[entry] = _tag("  <forgotten", attributes)
            lines.append(self._epochs[entry])
        if books:
            lines += (_tag("  <client", {"id": c, "seq": n}) for c, n in books.clients.items())
        lines.append(b"</profile>\n")
        return b"".join(lines)

    def _render(
        self,
        values: Iterable[ValueKey],
        preferences: Iterable[PreferenceKey],
        sites: Iterable[SiteKey],
    ) -> None:
        profile = self._profile
        for key in sorted(values):
            _update(self._values[key.device], [key], profile.ledger.rows, self._value)
        for_preference = _records("  <preference", profile.preferences)
        _update(self._preferences, preferences, profile.preferences.rows, for_preference)
        _update(self._sites, sites, profile.sites.rows, _records("  <site_rule", profile.sites))

    def _value(self, key: ValueKey) -> bytes:
        kind = CHARACTERISTICS[key.characteristic].kind == "face" and family(str(key.value))
        counts = " ".join(
            f"{writer}:{tally.stamp}:{tally.rewards}:{tally.punishments}"
            for writer, tally in sorted(self._profile.ledger.rows[key].items())
        )
        attributes = {
            "family": PAPER_FAMILIES.get(kind, kind) if kind else "",
            "w": self._profile.weight(key),
            "v": key.value,
            "counts": counts,
        }
        return _tag(f"    <{key.characteristic}", attributes)


def write_profile(profile: Profile) -> bytes:
    return ProfileWriter(profile).document()


def _update(
    lines: dict[K, bytes], keys: Iterable[K], rows: Mapping[K, object], render: Callable[[K], bytes]
) -> None:
    for key in sorted(keys):
        if key in rows:
            lines[key] = render(key)
        else:
            lines.pop(key, None)


def _records(
    opening: str, table: Table[K, Preference] | Table[K, SiteRule]
) -> Callable[[K], bytes]:
    def render(key: K) -> bytes:
        lines = []
        for writer in sorted(table.rows[key]):
            fields = msgspec.to_builtins(table.rows[key][writer])
            comfort = fields.pop("comfort", {})
            lines.append(_tag(opening, {**key._asdict(), **comfort, "by": writer, **fields}))
        return b"".join(lines)

    return render


def _tag(opening: str, attributes: Mapping[str, object], closing: str = "/>") -> bytes:
    pairs = "".join(f' {name}="{_text(v)}"' for name, v in attributes.items() if v != "")
    return f"{opening}{pairs}{closing}\n".encode()


def _text(value: object) -> str:
    if isinstance(value, tuple | list):
        return escape(",".join(value))
    return "true" if value is True else escape(str(value))
