// The elements that wait to be read, worked off in slices just before each paint.
(() => {
  const { tree, marks, looks } = Readfit;
  // Elements a frame. More than a screenful, and about 30 ms of work.
  const SLICE = 4000;
  // Below this many elements, reading them all again is as cheap as taking a sample.
  const FEW = 150;
  // Frames don't come to hidden tabs and frames out of view.
  const WITHOUT_FRAMES_MS = 250;
  const UPGRADE_POLL_MS = 300;
  /** @type {Set<Element>[]} */
  const [added, doubted] = [new Set(), new Set()];
  /** @type {Element[]} */
  let waiting = [];
  /** Custom elements that may yet get a shadow root. @type {WeakRef<Element>[]} */
  let undefinedYet = [];
  /** The last element that the parser had made at the previous flush. @type {Element | null} */
  let cursor = null;
  /** Large elements are not sampled again before this time. */
  let restUntil = 0;
  let [frame, timer, poll, streaming] = [0, 0, 0, false];

  /** @type {(set: Set<Element>, element: Element) => boolean} */
  function isUnder(set, element) {
    let up = tree.parent(element);
    while (up && !set.has(up)) up = tree.parent(up);
    return up !== null;
  }

  /** Take what the parser has made since the last frame. Observing it would cost much more. */
  function stream() {
    const root = document.documentElement;
    if (!cursor?.isConnected) tree.collect(root, waiting);
    else {
      // The parser may have added text and children to the last element and its ancestors.
      tree.collect(cursor, waiting);
      for (let at = cursor; at.parentElement; at = at.parentElement) {
        const up = at.parentElement;
        if (!up.hasAttribute(tree.MARK) && !tree.skips(up)) waiting.push(up);
        if (tree.skips(up)) continue;
        for (let next = at.nextElementSibling; next; next = next.nextElementSibling) {
          tree.collect(next, waiting);
        }
      }
    }
    for (cursor = root; cursor.lastElementChild;) cursor = cursor.lastElementChild;
  }

  function checkUpgrades() {
    undefinedYet = undefinedYet.filter((reference) => {
      const element = reference.deref();
      if (!element?.isConnected) return false;
      if (!element.matches(":defined")) return true;
      queue.add(element);
      return false;
    });
    poll = undefinedYet.length ? setTimeout(checkUpgrades, UPGRADE_POLL_MS) : 0;
  }

  function resolveDoubts() {
    for (const element of doubted) {
      if (!element.isConnected || added.has(element) || isUnder(doubted, element)) {
        doubted.delete(element);
      }
    }
    for (const element of doubted) {
      if (tree.isSmall(element, FEW)) added.add(element);
      else {
        const start = performance.now();
        if (start < restUntil) continue;
        if (marks.stale(element)) added.add(element);
        // A page that toggles a class on every scroll gives up a fifth of its time at most.
        restUntil = performance.now() + 4 * (performance.now() - start);
      }
      doubted.delete(element);
    }
  }

  /** Text read before the page's own sheets arrive would only have to be read again. */
  const awaitsStyles = () =>
    document.readyState !== "complete" &&
    [
      ...document.querySelectorAll("head > link[rel=stylesheet][href]:not([media], [disabled])"),
    ].some((link) => !(/** @type {HTMLLinkElement} */ (link).sheet));

  /** @type {ReadfitScope["queue"]} */
  const queue = (Readfit.queue = {
    add(element) {
      added.add(element);
      queue.schedule();
    },

    doubt(element) {
      doubted.add(element);
      queue.schedule();
    },

    sweep() {
      const known = new Set(tree.roots());
      for (const element of document.querySelectorAll(
        `body:not([${tree.MARK}]), body :not([${tree.MARK}])`,
      )) {
        if (tree.skips(element)) continue;
        const root = tree.shadow(element);
        if (root && !known.has(root)) added.add(element);
        else if (Readfit.traits.ownText(element)) waiting.push(element);
      }
      queue.schedule();
    },

    schedule() {
      streaming ||= document.readyState === "loading";
      frame ||= requestAnimationFrame(queue.flush);
      timer ||= setTimeout(() => {
        timer = 0;
        if (awaitsStyles()) queue.schedule();
        else queue.flush();
      }, WITHOUT_FRAMES_MS);
    },

    flush() {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      frame = timer = 0;
      const root = document.documentElement;
      const streamed = streaming;
      if (root) {
        if (!cursor && streaming) [added, doubted].forEach((set) => set.clear());
        resolveDoubts();
        if (streaming) stream();
        for (const element of added) {
          if (element.isConnected && !isUnder(added, element)) tree.collect(element, waiting);
        }
        added.clear();
      }
      // What the parser made would be laid out twice if any of it were left for later.
      waiting = waiting.filter((element) => element.isConnected);
      const slice = waiting.splice(0, streamed ? Infinity : SLICE);
      if (slice.length) {
        tree.roots().forEach(Readfit.sheets.adopt);
        const changed = marks.apply(slice);
        const scopes = changed.length > FEW ? [around(changed)] : changed;
        if (looks.reflows()) scopes.forEach(Readfit.repair.request);
        for (const element of slice) {
          if (!element.localName.includes("-") || element.matches(":defined")) continue;
          if (undefinedYet.length < SLICE) undefinedYet.push(new WeakRef(element));
          poll ||= setTimeout(checkUpgrades, UPGRADE_POLL_MS);
        }
      }
      streaming = document.readyState === "loading";
      if (streamed && !streaming) cursor = null;
      // Scripts may have put text behind the cursor.
      if (streamed && root && (!streaming || tree.isSmall(root, SLICE / 4))) {
        queue.sweep();
        if (waiting.length) marks.apply(waiting.splice(0));
      }
      const more = streaming || waiting.length + added.size + doubted.size > 0;
      if (more) queue.schedule();
      return more;
    },

    clear() {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      clearTimeout(poll);
      frame = timer = poll = 0;
      [waiting, undefinedYet, cursor, streaming] = [[], [], null, false];
      added.clear();
      doubted.clear();
    },
  });

  /** The smallest element around all of a list. @param {Element[]} elements */
  function around(elements) {
    let up = elements[0];
    for (const element of elements) {
      while (up !== document.documentElement && !tree.contains(up, element)) {
        up = tree.parent(up) ?? document.documentElement;
      }
    }
    return up;
  }
})();
