// Contrast, the reader's pair of colours, and separated hues. All start from the real background.
(() => {
  const { color, surfaces, limits } = Readfit;
  const { hex, contrast, over } = color;
  const [BLACK, WHITE] = [
    [0, 0, 0, 1],
    [255, 255, 255, 1],
  ];
  const [LINK, VISITED, VISITED_AMONG_PURPLE] = [
    [0, 80, 220, 1],
    [130, 40, 170, 1],
    [170, 70, 0, 1],
  ];
  // From this OKLCH chroma on, a colour is taken to mean something.
  const MEANINGFUL = 0.09;
  // Nobody sets text this faint on purpose, so something else must be behind it.
  const IMPLAUSIBLE = 1.25;
  // Rounding to whole channel values must not take a ratio across the reader's limit.
  const MARGIN = 0.03;

  /** @param {Color} one */
  const isDark = (one) => contrast(one, WHITE) > contrast(one, BLACK);
  /** @type {(ink: Color, behind: Color[], opacity?: number) => number} */
  const worst = (ink, behind, opacity = 1) =>
    Math.min(...behind.map((under) => contrast(over(ink, under, opacity), under)));
  /** @type {(ink: Color, behind: Color) => Color} */
  const poleOf = (ink, behind) => (color.luminance(ink) > color.luminance(behind) ? WHITE : BLACK);
  /** @type {(ink: Color, behind: Color) => string} */
  const pairName = (ink, behind) => `${hex(over(ink, behind))} on ${hex(behind)}`;

  /** The reader's text and background, if they object to the page's. @param {Setting} setting */
  function pairOf({ rules: { colors: rule }, canvas, mainInk }) {
    const parts = /^(#[\da-f]{6}) on (#[\da-f]{6})$/i.exec(rule?.use ?? "");
    const own = pairName(mainInk ? color.parse(mainInk) : BLACK, canvas);
    if (!parts || (rule?.avoid && !limits.avoids(rule, own, isDark(canvas) ? "dark" : "light"))) {
      return null;
    }
    return parts
      .slice(1)
      .map((part) => [...[1, 3, 5].map((at) => parseInt(part.slice(at, at + 2), 16)), 1]);
  }

  /** A background moved away from its text until black or white can reach the ratio. @type {(fill: Color, pole: Color, least: number) => Color} */
  const deepened = (fill, pole, least) =>
    contrast(pole, fill) >= least
      ? fill
      : color.shift(fill, pole === WHITE ? 0 : 1, (tried) => contrast(pole, tried) >= least);

  /** The colour that a layer is given. @type {(layer: Surface, setting: Setting) => Color} */
  function fillOf(layer, setting) {
    const { fill, under } = layer;
    const pair = pairOf(setting);
    if (pair) {
      // Buttons and highlights that stood out from the page keep a tint.
      const stands = under?.under && contrast(over(fill, setting.canvas), setting.canvas) > 1.25;
      const alpha = Math.max(fill[3], ...layer.gradient.map((stop) => stop[3]));
      const tinted = stands ? over(pair[0], pair[1], 0.1) : pair[1];
      return [...tinted.slice(0, 3).map(Math.round), alpha];
    }
    const least = setting.rules.contrast?.min;
    if (!least || !under || fill[3] < 0.5) return fill;
    const [seen] =
      fill[3] === 1
        ? [fill]
        : surfaces.colors({ ...layer, gradient: [] }, (one) =>
            one.id === layer.id ? fill : fillOf(one, setting),
          );
    if (
      !seen ||
      (worst(isDark(seen) ? WHITE : BLACK, [seen]) >= least + MARGIN &&
        contrast(layer.ink, seen) < 2)
    ) {
      return fill;
    }
    const pole =
      contrast(layer.ink, seen) < 2 ? (isDark(seen) ? WHITE : BLACK) : poleOf(layer.ink, seen);
    const deep = deepened(seen, pole, Math.min(21, least + MARGIN));
    return deep === seen ? fill : deep;
  }

  /** Whether a translucent layer must become opaque for its text to be legible. @type {(layer: Surface, setting: Setting) => boolean} */
  const isTooFaint = (layer, setting) =>
    layer.opacity < 1 &&
    (layer.fill[3] > 0 ||
      worst(BLACK, [WHITE], layer.opacity * 0.9) < (setting.rules.contrast?.min ?? 0)) &&
    setting.rules.contrast?.min !== undefined;

  /** @type {(surface: Surface | null, setting?: Setting) => number} */
  const opacityOf = (surface, setting) =>
    surface
      ? (setting && isTooFaint(surface, setting) ? 1 : surface.opacity) *
        opacityOf(surface.under, setting)
      : 1;

  /** The colours behind text once the backgrounds are changed. @type {(surface: Surface, setting: Setting) => Color[]} */
  function behindOf(surface, setting) {
    /** @type {(layer: Surface) => Surface} */
    const flat = (layer) => ({
      ...layer,
      fill: fillOf(layer, setting),
      gradient: [],
      under: layer.under && flat(layer.under),
    });
    return pairOf(setting)
      ? surfaces.colors(flat(surface))
      : surfaces.colors(surface, (layer) => fillOf(layer, setting));
  }

  /** The nearest colour of the same hue within the reader's range. @type {(ink: Color, behind: Color[], opacity: number, least: number, most?: number) => Color} */
  function within(ink, behind, opacity, least, most = Infinity) {
    const ratio = worst(ink, behind, opacity);
    const solid = over(ink, behind[0]);
    if (ratio > most) {
      const passes = (/** @type {Color} */ tried) => worst(tried, behind, opacity) <= most;
      return color.shift(solid, color.toLch(behind[0])[0], passes);
    }
    if (ratio >= least) return ink;
    const own = poleOf(solid, behind[0]);
    const other = own === WHITE ? BLACK : WHITE;
    const reaches = worst(own, behind, opacity) >= Math.min(least, worst(other, behind, opacity));
    return color.shift(
      solid,
      (reaches ? own : other) === WHITE ? 1 : 0,
      (tried) => worst(tried, behind, opacity) >= least + MARGIN,
    );
  }

  /** @type {(traits: Traits, surface: Surface, setting: Setting) => Declarations} */
  function textStyle(traits, surface, setting) {
    const { min = 1, max } = setting.rules.contrast ?? {};
    const own = color.parse(traits.css.color);
    // Transparent text is hidden, or lies over a drawing of itself.
    if (own[3] < 0.05) return {};
    const pair = pairOf(setting);
    const opacity = opacityOf(surface, setting);
    let behind = behindOf(surface, setting);
    let [ink, least] = [own, min];
    /** @type {Color | undefined} */
    let plate;
    if (pair) {
      const meant = color.toLch(own)[1] >= MEANINGFUL && traits.css.color !== setting.mainInk;
      ink = pair[0];
      if (traits.link) ink = meant ? own : LINK;
      else if (meant && !traits.heading) ink = own;
      if (ink !== pair[0]) least = Math.max(min, Math.min(7, contrast(pair[0], pair[1])));
      const hidden = traits.adrift && worst(own, surfaces.colors(surface)) < 2;
      if (!behind.length || hidden) plate = pair[1];
    } else if (min > 1) {
      const ratio = worst(own, behind, opacity);
      const unknown = !behind.length || ratio < (traits.adrift ? 2 : IMPLAUSIBLE);
      const best = Math.max(worst(WHITE, behind, opacity), worst(BLACK, behind, opacity));
      if (unknown) plate = isDark(own) ? WHITE : BLACK;
      else if (best < min) {
        plate = deepened(behind[0], poleOf(own, behind[0]), Math.min(21, min + 1));
      }
    }
    if (traits.kind === "icon") plate = undefined;
    if (plate) behind = [plate];
    if (!behind.length) return {};

    ink = Readfit.hues.separate(within(ink, behind, opacity, least, max), behind[0], setting);
    /** @type {Declarations} */
    const style = plate ? { "background-color": hex(plate) } : {};
    if (pair || hex(ink) !== hex(own)) {
      style.color = hex(ink);
      const filled = traits.css["-webkit-text-fill-color"] ?? traits.css.color;
      if (filled !== traits.css.color) style["-webkit-text-fill-color"] = "currentcolor";
      if (pair) style["text-shadow"] = "none";
    }
    // Browsers hide a page's colour for visited links, so a changed link gets one of its own.
    if (traits.link && style.color) {
      const [usual, spare] = [VISITED, VISITED_AMONG_PURPLE].map((one) =>
        within(one, behind, opacity, Math.max(least, Math.min(4.5, max ?? 21)), max),
      );
      const visited = color.distance(usual, ink) > 0.06 ? usual : spare;
      style["&:visited,:visited & color"] = hex(visited);
    }
    if (traits.field && (pair || min > 1)) {
      const hint = within(over(ink, behind[0], 0.6), behind, opacity, Math.max(min, 4.5), max);
      Object.assign(style, { "&::placeholder color": hex(hint), "&::placeholder opacity": "1" });
      if (pair) Object.assign(style, { "color-scheme": isDark(pair[1]) ? "dark" : "light" });
    }
    if (pair && (traits.field || traits.kind === "editor")) style["caret-color"] = hex(ink);
    // Nothing inside an editor is marked, and its own colours would vanish on the reader's.
    if (pair && traits.kind === "editor") style["& * color"] = "inherit";
    return style;
  }

  /** @type {(surface: Surface, setting: Setting) => Declarations} */
  function surfaceStyle(surface, setting) {
    const fill = fillOf(surface, setting);
    const pair = pairOf(setting);
    /** @type {Declarations} */
    const style = {};
    if (pair ? fill[3] > 0 : fill !== surface.fill) style["background-color"] = hex(fill);
    if (pair && surface.gradient.length) style["background-image"] = "none";
    if (isTooFaint(surface, setting)) style.opacity = "1";
    return style;
  }

  /** Generated text and scroll bars have no element to mark. @type {(pair: Color[]) => Declarations} */
  const rootStyle = ([ink, fill]) => ({
    "background-color": hex(fill),
    "&:root scrollbar-color": `${hex(over(ink, fill, 0.5))} ${hex(fill)}`,
    "& ::before,& ::after,& ::marker color": hex(ink),
  });

  Readfit.adaptations.push({
    names: ["contrast", "colors", "hue_separation"],
    reads: ["color", "-webkit-text-fill-color"],
    paints: true,

    style(traits, setting) {
      const { kind, surface, paints, root } = traits;
      if (!surface) return undefined;
      const pair = pairOf(setting);
      if (kind === "picture") {
        // A transparent drawing keeps the ground that it was made for.
        const [ground] = surfaces.colors(surface);
        const lost = pair && ground && isDark(ground) !== isDark(pair[1]);
        return lost ? { "background-color": hex(ground) } : undefined;
      }
      const style = {
        ...(paints && surfaceStyle(surface, setting)),
        ...(root && pair && rootStyle(pair)),
        ...(kind !== "surface" && textStyle(traits, surface, setting)),
      };
      return Object.keys(style).length ? style : undefined;
    },

    objects(rule, traits, setting) {
      const { css, surface } = traits;
      if (rule.characteristic === "colors") return pairOf(setting) !== null;
      if (!surface || !css.color) return false;
      const [ink, behind] = [color.parse(css.color), surfaces.colors(surface)];
      if (!behind.length) return rule.min !== undefined;
      if (rule.characteristic !== "contrast") {
        return hex(Readfit.hues.separate(ink, behind[0], setting)) !== hex(ink);
      }
      const ratio = worst(ink, behind, opacityOf(surface));
      return limits.clamp(ratio, rule) !== ratio;
    },

    values({ css, surface }) {
      const behind = surface ? surfaces.colors(surface) : [];
      if (!surface || !behind.length) return {};
      const ink = color.parse(css.color);
      const ratio = limits.round(worst(ink, behind, opacityOf(surface)));
      return { contrast: ratio, colors: pairName(ink, behind[0]), hue_separation: "none" };
    },
  });
})();
