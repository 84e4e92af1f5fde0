// Line height, as a ratio to the font size.
(() => {
  const { clamp, round, size } = Readfit.limits;
  // What `normal` comes to in common fonts.
  const NORMAL = 1.2;

  /** @type {(value: string, size: number) => number} */
  const ratioOf = (value, px) =>
    value === "normal" ? NORMAL : parseFloat(value) / (value.endsWith("px") ? px : 1);

  Readfit.adaptations.push({
    names: ["line_height"],
    reads: ["line-height"],
    pins: ["line-height"],

    style(traits, { rules }, planned) {
      const ratio = ratioOf(
        planned["line-height"] ?? traits.css["line-height"],
        size(traits, planned),
      );
      // A superscript has no line height, so as not to spread its line.
      if (!ratio || traits.kind === "icon" || traits.kind === "formula") return undefined;
      const change = (clamp(ratio, rules.line_height) - ratio) * traits.room;
      return Math.abs(change) > 0.005 ? { "line-height": `${round(ratio + change)}` } : undefined;
    },

    values: (traits) => ({
      line_height: round(ratioOf(traits.css["line-height"], size(traits, {}))),
    }),
  });
})();
