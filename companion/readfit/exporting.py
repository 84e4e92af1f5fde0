"""Which exports there are, and the one call that makes any of them."""

from dataclasses import dataclass

from readfit.errors import ReadfitError
from readfit.preferences.exports.ccpp import write_ccpp
from readfit.preferences.exports.gpii import write_gpii
from readfit.preferences.exports.pnp import write_pnp
from readfit.preferences.merging import shareable
from readfit.preferences.policy import Policy
from readfit.preferences.store import ProfileStore
from readfit.preferences.xml_writing import write_profile


@dataclass(frozen=True)
class Format:
    title: str
    purpose: str
    filename: str


FORMATS = {
    "xml": Format(
        "Readfit profile", "Everything, for a backup or another computer.", "readfit.xml"
    ),
    "usercss": Format("UserCSS", "For Stylus, in a browser without Readfit.", "readfit.user.css"),
    "pnp": Format("AfA PNP 3.0", "For learning and testing platforms.", "readfit-pnp.xml"),
    "gpii": Format("GPII", "For tools that read GPII preference sets.", "readfit-gpii.json"),
    "ccpp": Format("CC/PP", "Your screens only, with no preferences.", "readfit-devices.rdf"),
}


def known_policy(store: ProfileStore, device: str | None) -> Policy:
    """The policy of a device that a person has named, so a typing slip is an error."""
    ids = [known.id for known in store.devices()]
    if device is not None and device not in ids:
        known = ", ".join(ids) or "none yet"
        raise ReadfitError(f"There is no device {device!r:.60}. The profile has: {known}.")
    return store.policy(device)


def export(
    store: ProfileStore, form: str = "xml", device: str | None = None, *, with_sites: bool = False
) -> bytes:
    """XML and CC/PP cover every device; the others cover one, by default the one used last."""
    if form not in FORMATS:
        raise ReadfitError(f"There is no format {form!r:.40}. Choose from {', '.join(FORMATS)}.")
    policy = known_policy(store, device)
    if form == "xml":
        with store.reading() as profile:
            return write_profile(shareable(profile, with_sites=with_sites, with_resets=False))
    if form == "ccpp":
        return write_ccpp(store.devices())
    if form == "usercss":
        from readfit.documents.usercss import write_usercss  # loads a CSS parser

        return write_usercss(policy, store.home, with_sites=with_sites)
    return (write_pnp if form == "pnp" else write_gpii)(policy.comforts())
