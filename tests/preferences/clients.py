"""A client that talks to a profile as the extension does, and the paper's own example."""

import msgspec
from lxml import etree

from readfit.bundled import PROFILES
from readfit.preferences.feedback import Device
from readfit.preferences.store import ProfileStore

SCHEMA = etree.XMLSchema(file=str(PROFILES / "profile.xsd"))
LAPTOP = Device("1", "laptop", 1440, 900)
TABLET = Device("2", "tablet", 1024, 768)

PAPER_FRAGMENT = b"""<profile>
<device type="tablet" id="2" display_width="1024" display_height="768">
<font_face family="sanserif" w="5" v="arial"/>
<font_face family="serif" w="-2" v="times new roman"/>
<font_size w="8" v="18"/>
<font_size w="-5" v="9"/>
<line_height w="5" v="1.5"/>
<line_height w="-2" v="1"/>
</device>
</profile>"""


def plain(rules, name):
    """One characteristic's rule as the API sends it, less its name and reason."""
    for rule in msgspec.json.decode(msgspec.json.encode(rules)):
        if rule.pop("characteristic") == name:
            assert rule.pop("reason")
            return rule
    return None


class Client:
    def __init__(self, home, device=LAPTOP):
        home.mkdir(exist_ok=True)
        self.store, self.device, self.seq = ProfileStore(home), device, 0

    def send(self, kind, site=None, before=None, to=None, name="font_size", times=1, **more):
        event = {"kind": kind, "site": site, "characteristic": name, "from": before, "to": to}
        events = [{**event, **more, "seq": self.seq + n + 1} for n in range(times)]
        self.seq += times
        assert self.store.feedback(self.device.id, self.device, events).rejected == []

    def teach(self, before=12, to=18, name="font_size"):
        self.send("request", "first.example", before, to, name)
        self.send("accept", "second.example", before, to, name)

    def rule(self, name="font_size"):
        return plain(self.store.policy(self.device.id).rules, name)

    def site_rule(self, site, name="font_size"):
        own = self.store.policy(self.device.id).sites.get(site)
        return own and plain(own.rules, name)
