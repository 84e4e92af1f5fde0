"""The devices as CC/PP 1.0, which describes hardware and holds no preferences."""

from urllib.parse import quote

from lxml import etree
from lxml.builder import ElementMaker

from readfit.preferences.feedback import Device

_NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "ccpp": "http://www.w3.org/2002/11/08-ccpp-schema#",
    "client": "http://www.w3.org/2002/11/08-ccpp-client#",
}


def write_ccpp(devices: list[Device]) -> bytes:
    rdf, ccpp, client = (ElementMaker(namespace=n, nsmap=_NAMESPACES) for n in _NAMESPACES.values())
    about, resource = (f"{{{_NAMESPACES['rdf']}}}{name}" for name in ("about", "resource"))
    root = rdf("RDF")
    for device in sorted(device for device in devices if device.display_width):
        name = f"urn:readfit:device:{quote(device.id, safe='')}"
        display = rdf(
            "Description",
            {about: f"{name}:display"},
            rdf("type", {resource: f"{_NAMESPACES['ccpp']}Component"}),
            client("deviceIdentifier", f"urn:readfit:type:{quote(device.type, safe='')}"),
            client("pix-x", str(device.display_width)),
            client("pix-y", str(device.display_height)),
        )
        root.append(rdf("Description", {about: name}, ccpp("component", display)))
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
