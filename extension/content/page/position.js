// Keeps the words that the reader was looking at in their place while text reflows.
(() => {
  /** @param {Node} node */
  function scrollerOf(node) {
    for (let up = Readfit.tree.parent(node); up; up = Readfit.tree.parent(up)) {
      if (up.scrollTop > 0) return up;
      if (/fixed|sticky/.test(getComputedStyle(up).position)) return null;
    }
    return null;
  }

  /** The first character in scrolled text, going down the middle of the window. */
  function anchor() {
    const shadowRoots = /** @type {ShadowRoot[]} */ (Readfit.tree.roots().slice(1));
    for (const down of [0.15, 0.25, 0.35, 0.5, 0.7]) {
      for (const across of [0.5, 0.35]) {
        const [x, y] = [innerWidth * across, innerHeight * down];
        const caret = document.caretPositionFromPoint(x, y, { shadowRoots });
        const node = caret?.offsetNode;
        const scroller = node instanceof Text && node.length && scrollerOf(node);
        if (!caret || !scroller) continue;
        const range = new Range();
        range.setStart(node, Math.min(caret.offset, node.length - 1));
        range.setEnd(node, range.startOffset + 1);
        const { top, height } = range.getBoundingClientRect();
        if (height && top >= 0 && top < innerHeight) return { range, top, scroller };
      }
    }
    return null;
  }

  // Finding the anchor forces a layout, which a page that was never scrolled is spared.
  let scrolled = false;
  addEventListener("scroll", () => (scrolled = true), { capture: true, passive: true, once: true });

  Readfit.position = {
    keep(change) {
      const held = (scrolled || Readfit.tree.roots().length > 1) && document.body ? anchor() : null;
      change();
      if (!held) return;
      const { top, height } = held.range.getBoundingClientRect();
      if (height && Math.abs(top - held.top) >= 1) {
        held.scroller.scrollBy({ top: top - held.top, behavior: "instant" });
      }
    },
  };
})();
