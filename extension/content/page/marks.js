// Gives each element the mark of its look. The look is read with the marks off, so that sizes
// never compound.
(() => {
  const { tree, looks, traits } = Readfit;
  const { MARK } = tree;
  // Besides one element of each look and class, a sample takes this many at even steps.
  const SPREAD = 60;
  /** @type {WeakSet<Element>} */
  let stubborn = new WeakSet();

  /** @type {(elements: Element[], count: boolean) => (Look | null)[]} */
  function read(elements, count) {
    const traitsOf = traits.reader(looks.needs);
    return elements.map((element) => {
      const found = traitsOf(element);
      if (!found) return null;
      found.stubborn = stubborn.has(element);
      const look = looks.intern(found);
      if (count && found.kind === "text") look.chars += traits.chars;
      return look;
    });
  }

  /** Whether the page has kept a value that the sheet sets. @type {(element: Element, look: Look) => boolean} */
  function resists(element, { plan, css }) {
    const style = getComputedStyle(element);
    const planned = { ...plan?.type, ...plan?.paint };
    /** @param {string} name */
    const differs = (name) =>
      name === "color"
        ? planned.color !== Readfit.color.hex(Readfit.color.parse(css.color))
        : planned[name] !== css[name];
    return Object.keys(planned).some(
      (name) =>
        /** @type {HTMLElement} */ (element).style?.getPropertyPriority(name) ||
        (name in css &&
          name !== "line-height" &&
          differs(name) &&
          style.getPropertyValue(name) === css[name]),
    );
  }

  /**
   * Inline and layered !important beat any author sheet. Elements that have them get a look of
   * their own, which also goes into a user-origin sheet.
   * @param {Element[]} elements
   */
  function insist(elements) {
    /** @type {Map<string, boolean>} */
    const verdicts = new Map();
    for (const element of elements) {
      const look = looks.of(element);
      if (!look?.plan?.changed.length || look.stubborn) continue;
      const inline = element.getAttribute("style")?.includes("!");
      const kin = look.id + element.localName + element.getAttribute("class");
      const verdict = inline
        ? resists(element, look)
        : (verdicts.get(kin) ?? resists(element, look));
      if (!inline) verdicts.set(kin, verdict);
      if (!verdict) continue;
      stubborn.add(element);
      element.setAttribute(MARK, looks.intern({ ...look, stubborn: true }).id);
    }
    looks.publish();
    // Chromium applies a user sheet inside shadow roots only to what is marked after it arrives.
    const hidden = elements.filter((one) => stubborn.has(one) && one.getRootNode() !== document);
    if (hidden.length) looks.insisted().then(() => tree.lifted(hidden, () => {}));
  }

  /** @type {ReadfitScope["marks"]} */
  const marks = (Readfit.marks = {
    withAncestors(elements) {
      const seen = new Set(elements);
      const found = new Set(seen);
      for (const element of elements) {
        for (let up = tree.parent(element); up && !seen.has(up); up = tree.parent(up)) {
          seen.add(up);
          if (up.hasAttribute(MARK) && looks.of(up)?.kind !== "surface") found.add(up);
        }
      }
      return found;
    },

    apply(elements) {
      const all = [...marks.withAncestors(elements)];
      const before = all.map((element) => element.getAttribute(MARK));
      if (before.some(Boolean)) {
        tree.instantly(() =>
          all.forEach((element, i) => before[i] && element.removeAttribute(MARK)),
        );
      }
      const found = read(all, true);
      tree.instantly(() => {
        all.forEach((element, i) => found[i] && element.setAttribute(MARK, found[i].id));
        if (looks.publish()) Readfit.repair.request(document.documentElement);
      });
      const changed = all.filter((_, i) => (found[i]?.id ?? null) !== before[i]);
      insist(changed);
      return changed;
    },

    stale(scope) {
      const marked = tree.having(MARK, scope);
      const step = Math.ceil(marked.length / SPREAD);
      const kinds = new Set();
      const sample = marked.filter((element, i) => {
        const kin = element.getAttribute(MARK) + element.localName + element.getAttribute("class");
        return (!kinds.has(kin) && kinds.add(kin)) || i % step === 0;
      });
      // An element that was unmarked may have gained a background.
      if (!scope.hasAttribute(MARK)) sample.unshift(scope);
      const found = tree.lifted(marks.withAncestors(sample), () => read(sample, false));
      return sample.some((element, i) => (found[i] ?? undefined) !== looks.of(element));
    },

    remove() {
      for (const element of tree.having(MARK)) element.removeAttribute(MARK);
      stubborn = new WeakSet();
    },
  });
})();
