// Letter and word spacing.
(() => {
  const { clamp, round, size } = Readfit.limits;
  // Wider letters with the same gaps between words read slower. WCAG pairs 0.12em with 0.16em.
  const WORD_PER_LETTER = 4 / 3;

  /** @type {(traits: Traits, property: string) => number} */
  const inEm = (traits, property) => parseFloat(traits.css[property]) / size(traits, {}) || 0;

  Readfit.adaptations.push({
    names: ["letter_spacing", "word_spacing"],
    reads: ["letter-spacing", "word-spacing", "font-family"],
    pins: ["letter-spacing", "word-spacing"],

    style(traits, { rules }, planned) {
      const { kind, css, joined, room } = traits;
      const font = Readfit.glyphs.font(css["font-family"]);
      if (kind === "icon" || kind === "formula" || Readfit.glyphs.isMaths(css["font-family"])) {
        return undefined;
      }
      const [letter, word] = [inEm(traits, "letter-spacing"), inEm(traits, "word-spacing")];
      const letters = clamp(letter, rules.letter_spacing);
      // Spaces in monospaced text are as wide as letters, which keeps its columns.
      const follows = letters > letter && !font.mono ? letters * WORD_PER_LETTER : -Infinity;
      const words = clamp(Math.max(word, follows), rules.word_spacing);
      /** @type {Declarations} */
      const style = {};
      /** @type {(property: string, from: number, to: number) => void} */
      const move = (property, from, to) => {
        const em = from + (to - from) * room;
        if (Math.abs(em - from) < 0.002) return;
        // Chromium writes an inherited length into edited text unless it survives rounding exactly.
        const steps = kind === "editor" ? 16 : 1000;
        style[property] = `${Math.ceil(em * size(traits, planned) * steps - 1e-6) / steps}px`;
      };
      if (!joined) move("letter-spacing", letter, letters);
      move("word-spacing", word, words);
      // Letter spacing takes ligatures apart.
      if (traits.iconBeside && style["letter-spacing"]) {
        style["&::before,&::after letter-spacing"] = css["letter-spacing"];
      }
      return Object.keys(style).length ? { ...style, "overflow-wrap": "break-word" } : undefined;
    },

    objects: (rule, { joined }) =>
      joined && rule.characteristic === "letter_spacing" ? false : undefined,

    values: (traits) => ({
      letter_spacing: round(inEm(traits, "letter-spacing")),
      word_spacing: round(inEm(traits, "word-spacing")),
    }),
  });
})();
