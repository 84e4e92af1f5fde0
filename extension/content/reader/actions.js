// Carries out what the menu, the shortcuts and the panel ask for.
(() => {
  const { changes, page, proposal, view } = Readfit;
  const { merge, target } = Readfit.rules;
  // A step must show, so rungs nearer than this are skipped. Going down is a step of an eighth.
  const LEAST_STEP = 1.08;
  const STEP_DOWN = 7 / 8;

  /** @type {WeakRef<Element> | undefined} */
  let clicked;
  addEventListener(
    "contextmenu",
    (event) => {
      const [first] = event.composedPath();
      if (event.isTrusted && first instanceof Element) clicked = new WeakRef(first);
    },
    true,
  );

  function clickedParagraph() {
    let element = clicked?.deref();
    while (
      element?.parentElement &&
      /^(inline|contents)$/.test(getComputedStyle(element).display)
    ) {
      element = element.parentElement;
    }
    return element;
  }

  /** @param {string} key */
  const notify = (key) => void Readfit.surface.notify(Readfit.words.say(key));
  const exceptions = () => merge(view.exceptions.rules, view.visit.own);

  /**
   * @param {string} name
   * @param {number} step
   * @param {number[]} ladder
   * @param {Element} [block]
   */
  function nextValue(name, step, ladder, block) {
    const shown = Number(page.measure(block).shown[name]);
    if (step < 0) return Math.round(shown * STEP_DOWN) || undefined;
    return Number.isNaN(shown) ? undefined : ladder.find((rung) => rung >= shown * LEAST_STEP);
  }

  /** @type {Record<string, (message: any) => void>} */
  const ACTIONS = {
    state() {},

    request({ characteristic, value, step, ladder, scope, wait }) {
      const obstacle = view.guest ? "guestIsOn" : view.resting() ? "siteIsOff" : page.unsupported();
      if (obstacle) return notify(obstacle);
      const block = scope === "paragraph" ? clickedParagraph() : undefined;
      if (step) view.update({ original: false, preview: [] });
      const to = step ? nextValue(characteristic, step, ladder, block) : value;
      if (step && to === undefined) notify("noFurther");
      else changes.request(characteristic, to, block, wait);
    },

    accept: () => proposal.answer("accept"),
    decline: () => proposal.answer("decline"),
    undo: () => notify(!view.resting() && changes.undo() ? "undone" : "nothingToUndo"),

    original() {
      view.update({ original: !view.visit.original });
      notify(view.visit.original ? "showingOriginal" : "showingAdapted");
    },

    off() {
      if (view.guest) return notify("guestIsOn");
      changes.flush();
      const off = !view.resting();
      view.update({ off });
      notify(off ? "siteIsOff" : "siteIsOn");
      void changes.report([{ event: { kind: off ? "site_off" : "site_on" } }]);
    },

    everywhere() {
      changes.flush();
      const rules = merge(exceptions(), ...view.blocks.values(), proposal.rules());
      const reports = rules
        .filter((rule) => target(rule) !== undefined)
        .map((rule) => {
          const event = changes.answer("pin", rule);
          // Where no text here is over a maximum, only `from` can say that it is one.
          if (rule.min === undefined && rule.max !== undefined) event.from ??= rule.max * 2;
          return { event, rule: /** @type {Rule} */ ({ ...rule, mode: "auto" }) };
        });
      view.blocks.clear();
      view.update({
        own: merge(
          view.visit.own,
          reports.map(({ rule }) => rule),
        ),
      });
      void changes.report(reports);
    },

    reset() {
      changes.flush();
      view.blocks.clear();
      view.update({ own: [] });
      void changes.report([{ event: { kind: "site_reset" } }]);
    },
  };

  /** @returns {PageState} */
  const state = () => ({
    site: view.site,
    off: view.visit.off ?? view.exceptions.off,
    original: view.visit.original,
    unsupported: page.unsupported(),
    shown: page.measure().shown,
    rules: merge(view.rules(), ...view.blocks.values()),
    exceptions: merge(exceptions(), ...view.blocks.values()),
    changed: page.changed(),
    proposed: proposal.rules(),
    canUndo: changes.canUndo(),
  });

  chrome.runtime.onMessage.addListener((message, _, respond) => {
    if (message.type !== "act" || !(message.direct || view.isMain())) return false;
    view.ready
      .then(() => {
        ACTIONS[message.action]?.(message);
        return message.wantsState && page.settled().then(state);
      })
      .then(respond);
    return true;
  });
})();
