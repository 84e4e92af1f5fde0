// The gap after a paragraph, in em.
(() => {
  const { clamp, round, size } = Readfit.limits;

  Readfit.adaptations.push({
    names: ["paragraph_spacing"],
    reads: [],

    style(traits, { rules }, planned) {
      if (traits.gap === undefined) return undefined;
      // The gap grows with the text only if the page gave it in em, so the least is assumed.
      const [before, after] = [{}, planned].map((style) => (traits.gap ?? 0) / size(traits, style));
      const wanted = clamp(before, rules.paragraph_spacing);
      if (wanted === before && clamp(after, rules.paragraph_spacing) === after) return undefined;
      const gap = `${round(before + (wanted - before) * traits.room)}em`;
      return { "margin-block-end": gap, ...(wanted < before && { "&+p margin-block-start": "0" }) };
    },

    values: (traits) =>
      traits.gap === undefined ? {} : { paragraph_spacing: round(traits.gap / size(traits, {})) },
  });
})();
