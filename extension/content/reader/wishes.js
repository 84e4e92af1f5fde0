// What a change means: the rule that shows it at once, and the event that tells the companion the
// same. The two must agree, or the page would jump when the companion answers. The companion reads
// a number at or above `original` as a minimum, and a return to where a run of steps began as
// taking the whole run back.
(() => {
  const { page } = Readfit;
  const { leftAlone, target } = Readfit.rules;
  /** @type {Record<string, number>} Stand in where a page has no text to measure. */
  const USUAL = { font_size: 16, line_length: 500 };

  /** The steps since the last yes or reset. @param {Change[]} changes */
  const runOf = (changes) =>
    changes.slice(
      changes.findLastIndex(({ event }) => event.kind !== "request" || event.to === undefined) + 1,
    );

  /**
   * A step about other text would begin a new run, unless it has no `from`.
   * @param {Feedback} event
   * @param {Change[]} run
   */
  const continuing = (event, run) =>
    run.every((step) => step.event.original === event.original)
      ? event
      : { ...event, from: undefined };

  /** @param {Feedback} event @param {Rule | undefined} before The rule before the run. */
  function ruleFor(event, before) {
    const { to } = event;
    const characteristic = String(event.characteristic);
    if (to === undefined) return leftAlone(characteristic);
    const rule = { ...leftAlone(characteristic), reason: Readfit.words.say("youAsked") };
    if (typeof to === "string") return { ...rule, use: to };
    // The other bound stays, unless the new one passes it.
    const { min, max } = before ?? {};
    return to < Number(event.original)
      ? { ...rule, max: to, min: Number(min) <= to ? min : undefined }
      : { ...rule, min: to, max: Number(max) >= to ? max : undefined };
  }

  Readfit.wishes = {
    aim(change, to, earlier) {
      const { event, before } = change;
      const characteristic = String(event.characteristic);
      event.to = to;
      event.original ??= USUAL[characteristic];
      // Contrast is a floor for the faintest text, however strong the main text is.
      if (characteristic === "contrast" && typeof to === "number") {
        const faint = page.discomfort({ ...leftAlone(characteristic), min: to })?.value;
        [event.from, event.original] = [before?.min ?? faint, faint ?? to];
      }
      const [first = change] = runOf(earlier);
      change.rule =
        to !== undefined && to === first.event.from && to !== event.from
          ? (first.before ?? leftAlone(characteristic))
          : ruleFor(event, first.before);
    },

    report: ({ rule, event }, earlier) => ({ rule, event: continuing(event, runOf(earlier)) }),

    isIdle({ event: { from, to }, before, rule }) {
      if (typeof to !== "number") return to === target(before);
      return to === from || (rule.min === before?.min && rule.max === before?.max);
    },

    reversal(change, earlier) {
      const { rule, before, event } = change;
      const { characteristic } = rule;
      // A paragraph's rule is the site's, though the rest of its page did not show it.
      const last = earlier.at(-1);
      const back = (last?.block ? last.rule : before) ?? leftAlone(characteristic);
      const from = event.to;
      let [to, original] = [target(back), event.original];
      if (to === undefined) {
        return { rule: back, event: { kind: "undo", characteristic, from: original, to: from } };
      }
      if (last && runOf(earlier).length) {
        // The step before is simply taken again.
        ({ to, original } = last.event);
      } else if (typeof to === "string") {
        // A rule may have spared this page's own face or colours, which then come back.
        if (from !== undefined && back.avoid) to = event.from ?? to;
      } else {
        const lowered =
          from === undefined ? back.min === undefined : Number(from) < Number(original);
        const bound = lowered ? back.max : back.min;
        to = bound ?? event.from ?? to;
        if (bound !== undefined) {
          const own = Number(original ?? bound);
          original = lowered ? Math.max(own, bound + 1) : Math.min(own, bound);
        }
      }
      /** @type {Feedback} */
      const request = { kind: "request", characteristic, from, to, original };
      return { rule: back, event: continuing(request, runOf([...earlier, change])) };
    },
  };
})();
