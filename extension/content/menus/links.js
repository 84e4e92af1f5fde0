// Names the links of a page's menus, in a way that holds across pages and keeps no secrets.
(() => {
  const MAX_LABEL = 120;
  const MAX_PATH = 300;
  const MAX_LINKS = 10_000;
  const SCHEMES = ["http:", "https:", location.protocol];
  const HOST = location.host;
  const OPENS_A_LIST = "[aria-expanded], [aria-haspopup]:not([aria-haspopup=false])";
  // What session keys and signed addresses look like: a long run with capitals or digits, or a UUID.
  const OPAQUE = /(?=[\w-]*[A-Z])[\w-]{16,}|(?=[a-z]*\d)[a-z\d]{16,}|[\da-f]{8}(-[\da-f]{4}){3}/;

  /** @param {Node} node @returns {string} */
  function textOf(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.nodeValue ?? "";
    if (node.nodeType !== Node.ELEMENT_NODE) return "";
    const element = /** @type {HTMLElement} */ (node);
    if (element.matches("svg, style, script, ul, ol, [aria-hidden=true], [hidden]")) return "";
    const text = [...element.childNodes].map(textOf).join("");
    if (element.localName === "i" && /^[a-z_]+$/.test(text)) return ""; // an icon font's name
    if (element.matches("b, i, em, strong, u, mark, code, wbr")) return text;
    const badge =
      /^\s*\d+\+?\s*$/.test(text) &&
      element.previousSibling &&
      !element.nextElementSibling &&
      !element.nextSibling?.nodeValue?.trim();
    return badge ? "" : ` ${text} `;
  }

  /** A count, as in "Inbox (3)", is left out, since it changes. @param {Element} element */
  function labelOf(element) {
    const text = [...element.childNodes].map(textOf).join("").trim();
    const label =
      (/[\p{L}\p{N}]/u.test(text) && text) ||
      element.ariaLabel ||
      element.querySelector("img[alt]")?.getAttribute("alt") ||
      element.getAttribute("title");
    return (label ?? "")
      .replace(/\s+/g, " ")
      .replace(/ \(\d+\+?\)$/, "")
      .trim()
      .slice(0, MAX_LABEL)
      .toWellFormed();
  }

  /**
   * An address with whatever could be a secret cut out. The label then tells such links apart.
   * @param {URL} address
   * @param {string} label
   */
  function nameOf({ host, pathname, search, hash }, label) {
    const whole = `${host === HOST ? "" : `//${host}`}${pathname}${hash}`;
    const plain = whole
      .replace(/[?;=&].*/, "")
      .split("/")
      .map((part) => (OPAQUE.test(part) ? "*" : part))
      .join("/")
      .slice(0, MAX_PATH);
    return search || plain !== whole ? `${plain} ${label}` : plain;
  }

  /** @param {HTMLElement} element @param {Element} menu @returns {MenuLink | undefined} */
  function describe(element, menu) {
    const label = labelOf(element);
    const written = element.localName === "a" ? element.getAttribute("href")?.trim() : undefined;
    const scripted = written === undefined || written === "#";
    const address = scripted ? null : URL.parse(written, element.baseURI);
    const usable = scripted
      ? !element.matches(OPENS_A_LIST) && !element.nextElementSibling?.matches("ul, ol")
      : address && SCHEMES.includes(address.protocol);
    if (!label || !usable) return undefined;
    const id = address ? nameOf(address, label) : `# ${label}`;
    return { id, label, href: address?.href ?? "", element, menu };
  }

  Readfit.linkContext = ({ id, href, element, menu }) => {
    if (id.startsWith("//")) return new URL(href).hostname;
    const list = element.closest("li")?.parentElement;
    const above = list?.closest("li");
    // Some sites put a nested list in an entry of its own, after the entry that names it.
    const parent = [above, above?.previousElementSibling]
      .map((entry) => entry?.querySelector("a, button, summary, label"))
      .find((one) => one && menu.contains(one) && !list?.contains(one));
    return parent ? labelOf(parent) : "";
  };

  Readfit.menuLinks = (root) => {
    const links = [...Readfit.findMenus(root)]
      .flatMap(([menu, elements]) => elements.map((element) => ({ element, menu })))
      .slice(0, MAX_LINKS)
      .flatMap(({ element, menu }) => describe(element, menu) ?? []);
    // Links that differ only in what was cut out are numbered.
    for (const namesakes of Map.groupBy(links, ({ id }) => id).values()) {
      const places = [...new Set(namesakes.map(({ href }) => href))];
      for (const link of namesakes) {
        if (link.href !== places[0]) link.id += ` ${places.indexOf(link.href) + 1}`;
      }
    }
    return links;
  };
})();
