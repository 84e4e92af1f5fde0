// The reader's own changes: each takes effect at once, is reported once, and can be undone.
(() => {
  const { view, page } = Readfit;
  const { merge, target } = Readfit.rules;

  /**
   * @typedef {object} Change
   * @property {Rule} rule
   * @property {Rule | undefined} before The automatic rule that it replaced.
   * @property {Feedback} event
   * @property {Element} [block]
   */
  /** @type {Change[][]} */
  const history = [];
  /** @type {Change | undefined} A request that is still being adjusted. */
  let draft;
  let draftTimer = 0;

  /** @param {string} characteristic @returns {Rule} */
  const leftAlone = (characteristic) => ({ characteristic, mode: "auto" });

  /** @param {string} name @param {Element} [block] */
  function automaticRule(name, block) {
    return merge(view.rules(), (block && view.blocks.get(block)) ?? []).find(
      ({ characteristic, mode }) => characteristic === name && mode === "auto",
    );
  }

  /** @param {Rule} rule @param {Element} [block] */
  function show(rule, block) {
    const name = rule.characteristic;
    for (const [element, rules] of view.blocks) {
      const kept = block ? rules : rules.filter(({ characteristic }) => characteristic !== name);
      if (kept.length && element.isConnected) view.blocks.set(element, kept);
      else view.blocks.delete(element);
    }
    // The site gets a paragraph's rule from its next page on. This page keeps the rule it has.
    const forPage = block ? { ...(automaticRule(name) ?? leftAlone(name)) } : rule;
    if (block) view.blocks.set(block, merge(view.blocks.get(block) ?? [], [rule]));
    view.update({ own: merge(view.visit.own, [forPage]), preview: [], original: false });
  }

  /** @param {Change} change @returns {Report} */
  function revert({ rule, before, event, block }) {
    const { characteristic } = rule;
    const back = before ?? leftAlone(characteristic);
    show(back, block);
    // Going back to an earlier adaptation is asking for it. Otherwise the site is left alone.
    const [from, to] = [target(rule), target(back)];
    return to === undefined
      ? { rule: back, event: { kind: "undo", characteristic, from: event.original, to: from } }
      : {
          rule: back,
          event: { kind: "request", characteristic, from, to, original: event.original },
        };
  }

  const changedRules = () =>
    page
      .changed()
      .flatMap((name) => automaticRule(name) ?? [])
      .filter((rule) => target(rule) !== undefined);

  /** @type {ReadfitScope["changes"]} */
  const changes = (Readfit.changes = {
    async report(reports) {
      const size = Readfit.display.size();
      if (!reports.length) return;
      if (!(await chrome.runtime.sendMessage({ type: "feedback", size, reports }))) return;
      // The published rules now say the same, and will follow the companion from here on.
      await view.refresh();
      const own = view.visit.own.filter((one) => !reports.some(({ rule }) => rule === one));
      const switched = reports.some(({ event }) => /^site_o/.test(event.kind));
      view.update({ own, off: switched ? undefined : view.visit.off });
    },

    answer(kind, rule) {
      const from = page.discomfort(rule)?.value;
      const tooHigh = typeof from === "number" && from > (rule.max ?? Infinity);
      const to = tooHigh ? rule.max : target(rule);
      return { kind, characteristic: rule.characteristic, from, to };
    },

    request(characteristic, to, block, wait = 0) {
      if (draft?.rule.characteristic !== characteristic || draft.block !== block) changes.flush();
      if (!draft) {
        const { original, shown } = page.measure(block);
        const [from, own] = [shown[characteristic], original[characteristic]];
        draft = {
          rule: leftAlone(characteristic),
          before: automaticRule(characteristic, block),
          event: { kind: "request", characteristic, from, original: own },
          block,
        };
      }
      const bound =
        typeof to !== "number" ? "use" : to < Number(draft.event.original) ? "max" : "min";
      const reason = Readfit.words.say("youAsked");
      draft.rule = { ...leftAlone(characteristic), [bound]: to, reason };
      draft.event.to = to;
      show(draft.rule, block);
      clearTimeout(draftTimer);
      if (wait) draftTimer = setTimeout(changes.flush, wait);
      else changes.flush();
    },

    flush() {
      const change = draft;
      draft = undefined;
      if (!change) return;
      const { rule, before, event, block } = change;
      // A slider that ends where it began asks for nothing.
      if (
        event.to === target(before) ||
        (typeof event.to === "number" && event.to === event.from)
      ) {
        return show(before ?? leftAlone(rule.characteristic), block);
      }
      // The main text may be upright already, while the italics beside it are what is rejected.
      if (event.to === event.from) event.from = event.original = page.discomfort(rule)?.value;
      history.push([change]);
      void changes.report([{ event, rule }]);
    },

    accept(proposed) {
      changes.flush();
      const accepted = proposed.map((rule) => {
        const event = changes.answer("accept", rule);
        return {
          rule: /** @type {Rule} */ ({ ...rule, mode: "auto" }),
          before: undefined,
          event: { ...event, original: event.from },
        };
      });
      // Copies, which stay for this page even if the companion goes on proposing elsewhere.
      for (const { rule } of accepted) show({ ...rule });
      if (accepted.length) history.push(accepted);
      void changes.report(accepted.map(({ event, rule }) => ({ event, rule })));
    },

    canUndo: () => Boolean(draft || history.length || changedRules().length),

    undo() {
      changes.flush();
      view.update({ original: false });
      const reports =
        history.pop()?.map(revert) ??
        changedRules()
          .map((rule) => ({
            event: changes.answer("undo", rule),
            rule: leftAlone(rule.characteristic),
          }))
          .map((report) => (show(report.rule), report));
      void changes.report(reports);
      return reports.length > 0;
    },
  });

  addEventListener("pagehide", changes.flush);
})();
