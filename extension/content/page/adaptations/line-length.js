// Characters on a line of running text.
(() => {
  const {
    glyphs,
    limits: { round, size },
  } = Readfit;

  /** The mean width of a character in px. @type {(traits: Traits, planned: Declarations) => number} */
  function advance(traits, planned) {
    const style = { ...traits.css, ...planned };
    const [letter, word] = ["letter-spacing", "word-spacing"].map((n) => parseFloat(style[n]) || 0);
    // About one character in six is a space.
    return glyphs.font(style["font-family"]).advance * size(traits, planned) + letter + word / 6;
  }

  Readfit.adaptations.push({
    names: ["line_length"],
    reads: ["font-family", "letter-spacing", "word-spacing", "max-inline-size", "text-align"],

    style(traits, { rules: { line_length: rule } }, planned) {
      if (!traits.prose || glyphs.font(traits.css["font-family"]).mono) return undefined;
      const own = traits.css["max-inline-size"];
      /** @param {number} chars */
      const width = (chars) => `${round(chars * advance(traits, planned))}px`;
      let limit = /^\d|^calc/.test(own) ? own : "";
      if (limit && rule?.min) limit = `max(${limit}, ${width(rule.min)})`;
      if (rule?.max) limit = limit ? `min(${limit}, ${width(rule.max)})` : width(rule.max);
      if (!limit) return undefined;
      const centred = traits.css["text-align"].includes("center") && { "margin-inline": "auto" };
      return { "max-inline-size": limit, ...centred };
    },

    values(traits, element) {
      if (!traits.prose) return {};
      const fitting = Math.round(element.clientWidth / advance(traits, {}));
      // Text that doesn't fill a line says nothing about the length of lines.
      return (element.textContent?.length ?? 0) > fitting ? { line_length: fitting } : {};
    },
  });
})();
