// Finds menus by what they are: a part of the page whose text is nearly all short links. Markup
// that says "navigation" helps, and class names play no part.
(() => {
  const LINK = "a[href], [role=link], [role=menuitem], [role=tab], [role=treeitem]";
  const CONTROL = "button, [tabindex='0'], [onclick]";
  const DECLARED = "nav, [role=navigation], [role=menu], [role=menubar], [role=tree]";
  const CONTENT = "main, article, [role=main], [role=article], [role=feed]";
  const FRAMING = "aside, [role=banner], [role=complementary], [role=toolbar], [role=tablist]";
  const SKIPPED = new Set([
    "script",
    "style",
    "noscript",
    "template",
    "svg",
    "math",
    "pre",
    "select",
    "textarea",
  ]);
  const MIN_LINKS = 3;
  // The share of the text that is links. At the page's edge there is room for a few headings.
  const [LINKED_AT_EDGE, LINKED_ELSEWHERE] = [0.6, 0.85];
  // Mean letters in a label. Headlines, search results and message lists have more.
  const MAX_LABEL = 40;
  // Bounds the time on a huge page, whose menus come before its text.
  const MAX_ELEMENTS = 25_000;

  /**
   * Whether an element is a bar along the top of the page, or a column at one side.
   * @param {Element} element
   */
  function atEdge(element) {
    const { top, left, right, width, height } = element.getBoundingClientRect();
    const bar = top + scrollY < 160 && height < 120;
    const column = height > 50 && (right < innerWidth / 3 || left > (innerWidth * 2) / 3);
    return width > 0 && (bar || column);
  }

  /** Whether a run of links belongs to the text or data around it. @param {Element} element */
  function isContent(element) {
    const before = element.previousElementSibling;
    const rows = element.closest("tr")?.parentElement?.childElementCount ?? 0;
    // A sentence such as "These are the options:" makes the list that follows a part of it.
    const lead = before?.localName === "p" ? before.textContent.trim() : "";
    return (
      rows > 5 ||
      (lead.length > 20 && lead.endsWith(":")) ||
      element.closest(`${CONTENT}, ${FRAMING}`)?.matches(CONTENT)
    );
  }

  /**
   * @param {Element} element
   * @param {number} count Its links.
   * @param {number} linked Their letters.
   * @param {number} letters All of its letters.
   */
  function looksLikeMenu(element, count, linked, letters) {
    if (count < MIN_LINKS || linked < LINKED_AT_EDGE * letters) return false;
    if (linked / count > MAX_LABEL || element.matches(CONTENT)) return false;
    return (linked >= LINKED_ELSEWHERE * letters && !isContent(element)) || atEdge(element);
  }

  Readfit.MENU_ITEM = `${LINK}, ${CONTROL}`;

  Readfit.findMenus = (root = document.body) => {
    /** @type {Element[]} */
    const links = [];
    /** @type {{element: Element, from: number, to: number}[]} */
    const menus = [];
    let [letters, linked, visited] = [0, 0, 0];

    /** @param {Node | null | undefined} parent @param {boolean} inLink */
    function visitChildren(parent, inLink) {
      for (let node = parent?.firstChild; node && visited < MAX_ELEMENTS; node = node.nextSibling) {
        if (node.nodeType === Node.ELEMENT_NODE) visit(/** @type {Element} */ (node), inLink);
        else if (node.nodeType === Node.TEXT_NODE) {
          // Indentation, and separators such as "|" or "»", are no text.
          const count = node.nodeValue?.trim().length ?? 0;
          if (inLink) linked += count;
          if (inLink || count > 2) letters += count;
        }
      }
    }

    /** @param {Element} element @param {boolean} inLink */
    function visit(element, inLink) {
      visited++;
      const { localName: name } = element;
      if (SKIPPED.has(name) || (element.getAttribute("contenteditable") ?? "false") !== "false") {
        return;
      }
      const [from, firstMenu, lettersBefore, linkedBefore] = [
        links.length,
        menus.length,
        letters,
        linked,
      ];
      const marked = name === "a" || name === "nav" || element.hasAttribute("role");
      const isLink = marked && element.matches(LINK) && !element.querySelector(LINK);
      if (isLink) links.push(element);
      const framed = name.endsWith("frame") && /** @type {HTMLIFrameElement} */ (element);
      visitChildren(framed ? framed.contentDocument?.body : element.shadowRoot, inLink || isLink);
      visitChildren(element, inLink || isLink);
      if (isLink) return;
      const declared = marked && element.matches(DECLARED);
      if (declared && links.length - from < MIN_LINKS) {
        // An app's menu may have no links at all, only things to press.
        const controls = [...element.querySelectorAll(CONTROL)].filter(
          (control) =>
            !control.matches("input, a") && !control.querySelector(`${CONTROL}, ${LINK}`),
        );
        if (controls.length >= MIN_LINKS) links.push(...controls);
      }
      const count = links.length - from;
      const isMenu = declared
        ? count > 0
        : looksLikeMenu(element, count, linked - linkedBefore, letters - lettersBefore);
      // A menu takes in the lists inside it, but never the page's content.
      if (isMenu && (declared || !element.querySelector(CONTENT))) {
        menus.splice(firstMenu, Infinity, { element, from, to: links.length });
      }
    }

    if (root) visit(root, false);
    return new Map(
      menus.map(({ element, from, to }) => [
        element,
        /** @type {HTMLElement[]} */ (links.slice(from, to)),
      ]),
    );
  };
})();
