// The face of running text, and of monospaced text. Icons and maths keep theirs.
(() => {
  const { glyphs, limits } = Readfit;

  /** @type {NonNullable<Adaptation["objects"]>} */
  function objects(rule, { kind, css }) {
    const stack = css["font-family"];
    const font = glyphs.font(stack);
    if (kind === "icon" || kind === "formula" || glyphs.isMaths(stack) || !rule.use) return false;
    if (font.mono !== (rule.characteristic === "code_face")) return false;
    if (rule.avoid) return limits.avoids(rule, font.name, glyphs.genus(stack));
    return stack.split(",")[0].replaceAll('"', "").toLowerCase() !== rule.use;
  }

  Readfit.adaptations.push({
    names: ["font_face", "code_face"],
    reads: ["font-family"],
    pins: ["font-family"],
    objects,

    style(traits, setting) {
      const { font_face: text, code_face: code } = setting.rules;
      const use = [text, code].find((rule) => rule && objects(rule, traits, setting))?.use;
      if (!use) return undefined;
      // The page's stack comes next, for the glyphs that the reader's face lacks.
      const stack = traits.css["font-family"];
      const beside = traits.iconBeside && { "&::before,&::after font-family": stack };
      return { "font-family": `${Readfit.faces.quote(use)}, ${stack}`, ...beside };
    },

    values({ css }) {
      const { mono, name } = glyphs.font(css["font-family"]);
      return { [mono ? "code_face" : "font_face"]: name };
    },
  });
})();
