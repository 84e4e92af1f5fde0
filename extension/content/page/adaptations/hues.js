// Moves apart the text colours that a reader with one kind of cone missing would confuse.
(() => {
  const { color } = Readfit;
  // OKLab distances: colours are meant to differ from MEANT on, and are told apart from CLEAR on.
  const [MEANT, CLEAR] = [0.12, 0.1];
  const GREY_CHROMA = 0.04;
  const PALETTE_LIMIT = 40;

  /** Changes of [lightness, hue], the smallest first. */
  const MOVES = [0, 0.08, -0.08, 0.16, -0.16, 0.24, -0.24]
    .flatMap((lightness) =>
      [0, 1, -1, 2, -2, 3, -3, 4, -4, 5].map((step) => [lightness, (step * Math.PI) / 5]),
    )
    .sort((a, b) => Math.hypot(a[0], 0.15 * a[1]) - Math.hypot(b[0], 0.15 * b[1]));

  Readfit.hues = {
    separate(ink, behind, { rules, palette, mainInk }) {
      const lacking = rules.hue_separation?.use ?? "none";
      if (lacking === "none") return ink;
      if (!palette.length && mainInk && !rules.colors) {
        palette.push(Array(2).fill(color.parse(mainInk)));
      }
      const least = Math.min(color.contrast(ink, behind), Math.max(4.5, rules.contrast?.min ?? 0));
      const given = palette.find(
        ([before, after]) =>
          color.distance(before, ink) < 0.005 && color.contrast(after, behind) >= least,
      );
      if (given) return given[1];
      const others = palette.filter(([before]) => color.distance(before, ink) >= MEANT);
      /** @param {Color} tried */
      const margin = (tried) =>
        Math.min(CLEAR, ...others.map(([, after]) => color.distance(after, tried, lacking)));
      const [lightness, chroma, hue] = color.toLch(ink);
      let [best, bestMargin] = [ink, margin(ink)];
      for (const [lighter, turn] of chroma < GREY_CHROMA ? [] : MOVES) {
        if (bestMargin >= CLEAR) break;
        const tried = color.fromLch([lightness + lighter, chroma, hue + turn]);
        if (color.contrast(tried, behind) < least || margin(tried) <= bestMargin) continue;
        [best, bestMargin] = [tried, margin(tried)];
      }
      if (palette.length < PALETTE_LIMIT) palette.push([ink, best]);
      return best;
    },
  };
})();
