// Gives each element the mark of its look. The look is read with the marks off, so that sizes
// never compound.
(() => {
  const { tree, looks, traits } = Readfit;
  const { MARK } = tree;
  // Besides one element of each look and class, a sample takes this many at even steps.
  const SPREAD = 60;
  /** @type {WeakSet<Element>} */
  let stubborn = new WeakSet();

  /**
   * @param {Element[]} elements
   * @param {(string | null)[]} [before] Their marks so far, if their text is to count for the new looks.
   */
  function read(elements, before) {
    const traitsOf = traits.reader(looks.needs);
    return elements.map((element, i) => {
      const found = traitsOf(element);
      if (!found) return null;
      found.stubborn = stubborn.has(element);
      const look = looks.intern(found);
      if (before && found.kind === "text") {
        const old = looks.named(before[i]);
        if (old) old.chars = Math.max(0, old.chars - traits.chars);
        look.chars += traits.chars;
      }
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
    /** @type {Element[]} */
    const found = [];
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
      found.push(element);
      stubborn.add(element);
      const own = looks.intern({ ...look, stubborn: true });
      // Its text moves with it, or reading it again would count it twice towards the main size.
      const chars = Math.min(look.chars, look.field ? 1 : traits.ownText(element).length);
      look.chars -= chars;
      own.chars += chars;
      element.setAttribute(MARK, own.id);
    }
    if (!found.length) return;
    looks.publish();
    // Chromium applies a user sheet inside shadow roots only to what is marked after it arrives.
    const hidden = found.filter((one) => one.getRootNode() !== document);
    if (hidden.length) looks.insisted().then(() => tree.lifted(hidden, () => {}));
  }

  /**
   * The ancestors with `content-visibility` that keep some of the elements unstyled. Each question
   * about such an element would style it anew, at ten times the usual cost.
   * @param {Element[]} elements
   */
  function locksAround(elements) {
    /** @type {Set<Element>[]} */
    const [seen, locks] = [new Set(), new Set()];
    for (let i = 0; elements.length > SPREAD && i < elements.length; i += SPREAD) {
      for (let up = tree.parent(elements[i]); up && !seen.has(up); up = tree.parent(up)) {
        seen.add(up);
      }
    }
    // Outer ones first, so that nothing inside a lock is asked.
    for (const element of [...seen].sort((a, b) => (a.compareDocumentPosition(b) & 4 ? -1 : 1))) {
      const up = tree.parent(element);
      if (up && !seen.has(up)) seen.delete(element);
      else if (getComputedStyle(element).contentVisibility === "auto") {
        locks.add(element);
        seen.delete(element);
      }
    }
    const names = new Set([...locks].map((lock) => lock.localName));
    const kin = names.size ? elements.filter((one) => names.has(one.localName)) : [];
    return [
      ...locks,
      ...kin.filter((one) => !locks.has(one) && getComputedStyle(one).contentVisibility === "auto"),
    ];
  }

  /** @param {Element[]} elements */
  function apply(elements) {
    const all = [...marks.withAncestors(elements)];
    const before = all.map((element) => element.getAttribute(MARK));
    if (before.some(Boolean)) {
      tree.instantly(() => all.forEach((element, i) => before[i] && element.removeAttribute(MARK)));
    }
    const locks = locksAround(elements);
    const found = Readfit.sheets.unlocked(locks, () => read(all, before));
    tree.instantly(() => {
      all.forEach((element, i) => found[i] && element.setAttribute(MARK, found[i].id));
      if (looks.publish()) Readfit.repair.request(document.documentElement);
    });
    const changed = all.filter((_, i) => (found[i]?.id ?? null) !== before[i]);
    // What is locked away is checked when the browser comes to it.
    insist(locks.length ? changed.slice(0, SPREAD) : changed);
    return changed;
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

    apply,
    insist,

    stale(scope) {
      let marked = tree.having(MARK, scope);
      // What the browser has put off is read again if the rest has changed.
      const locks = locksAround(marked);
      if (locks.length) {
        const locked = new Set(locks.slice(1).flatMap((lock) => tree.having(MARK, lock)));
        marked = marked.filter((element) => !locked.has(element));
      }
      const step = Math.ceil(marked.length / SPREAD);
      const kinds = new Set();
      const sample = marked.filter((element, i) => {
        const kin = element.getAttribute(MARK) + element.localName + element.getAttribute("class");
        return (!kinds.has(kin) && kinds.add(kin)) || i % step === 0;
      });
      // An element that was unmarked may have gained a background.
      if (!scope.hasAttribute(MARK)) sample.unshift(scope);
      const found = tree.lifted(marks.withAncestors(sample), () => read(sample));
      return sample.some((element, i) => (found[i] ?? undefined) !== looks.of(element));
    },

    remove() {
      for (const element of tree.having(MARK)) element.removeAttribute(MARK);
      stubborn = new WeakSet();
    },
  });
})();
