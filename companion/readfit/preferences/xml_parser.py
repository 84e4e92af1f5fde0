"""The one XML parser: no network, no entities, and errors that name the line."""

from lxml import etree

from readfit.errors import ReadfitError


def parse_xml(content: bytes, *, allow_doctype: bool = False) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    if not content.strip():
        raise ReadfitError("The file is empty.")
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if allow_doctype or b"<!DOCTYPE" not in content:
            raise ReadfitError(f"This is not well-formed XML: {error.msg}.") from error
    else:
        if allow_doctype or not root.getroottree().docinfo.doctype:
            return root
    raise ReadfitError("A profile may not have a DOCTYPE. Remove that line and try again.")
