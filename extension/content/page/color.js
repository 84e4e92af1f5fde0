// Colour arithmetic: WCAG contrast, OKLCH, and how dichromats see.
(() => {
  // Ottosson's OKLab matrices.
  const TO_CONES = [
    [0.4122214708, 0.5363325363, 0.0514459929],
    [0.2119034982, 0.6806995451, 0.1073969566],
    [0.0883024619, 0.2817188376, 0.6299787005],
  ];
  const TO_LAB = [
    [0.2104542553, 0.793617785, -0.0040720468],
    [1.9779984951, -2.428592205, 0.4505937099],
    [0.0259040371, 0.7827717662, -0.808675766],
  ];
  const FROM_LAB = [
    [1, 0.3963377774, 0.2158037573],
    [1, -0.1055613458, -0.0638541728],
    [1, -0.0894841775, -1.291485548],
  ];
  const FROM_CONES = [
    [4.0767416621, -3.3077115913, 0.2309699292],
    [-1.2684380046, 2.6097574011, -0.3413193965],
    [-0.0041960863, -0.7034186147, 1.707614701],
  ];
  /** Machado, Oliveira and Fernandes (2009), at full severity. @type {Record<string, number[][]>} */
  const DICHROMATS = {
    red: [
      [0.1523, 1.0526, -0.2049],
      [0.1145, 0.7863, 0.0992],
      [-0.0039, -0.0481, 1.052],
    ],
    green: [
      [0.3673, 0.8606, -0.228],
      [0.2801, 0.6725, 0.0474],
      [-0.0118, 0.0429, 0.9689],
    ],
    blue: [
      [1.2555, -0.0767, -0.1788],
      [-0.0784, 0.9308, 0.1476],
      [0.0047, 0.6914, 0.3039],
    ],
  };

  /** @type {(matrix: number[][], vector: number[]) => number[]} */
  const times = (matrix, [x, y, z]) => matrix.map((row) => row[0] * x + row[1] * y + row[2] * z);
  /** @param {number} v */
  const unit = (v) => Math.min(1, Math.max(0, v));
  /** @param {number} v */
  const linear = (v) => (v <= 10.31 ? v / 3294.6 : ((v / 255 + 0.055) / 1.055) ** 2.4);
  /** @param {number} v */
  const encoded = (v) => 255 * (v <= 0.0031308 ? 12.92 * v : 1.055 * v ** (1 / 2.4) - 0.055);
  /** @param {number[]} light */
  const lab = (light) => times(TO_LAB, times(TO_CONES, light).map(Math.cbrt));

  /** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
  let pen;

  /** @type {ReadfitScope["color"]} */
  const color = (Readfit.color = {
    BLACK: [0, 0, 0, 1],
    WHITE: [255, 255, 255, 1],
    // Above the point where black and white tie, since designers put white on mid tones.
    isDark: (one) => color.luminance(one) < 0.3,
    pairName: (ink, behind) => `${color.hex(color.over(ink, behind))} on ${color.hex(behind)}`,

    parse(css) {
      if (css.startsWith("rgb")) {
        const [r, g, b, alpha = 1] = css
          .slice(css.indexOf("(") + 1)
          .split(",")
          .map(parseFloat);
        return [r, g, b, alpha];
      }
      // The browser converts every other notation when it draws.
      pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
      if (!pen) return [0, 0, 0, 0];
      pen.clearRect(0, 0, 1, 1);
      pen.fillStyle = "transparent";
      pen.fillStyle = css;
      pen.fillRect(0, 0, 1, 1);
      const { data } = pen.getImageData(0, 0, 1, 1);
      return [data[0], data[1], data[2], data[3] / 255];
    },

    hex([r, g, b, alpha = 1]) {
      const bytes = alpha < 1 ? [r, g, b, alpha * 255] : [r, g, b];
      return `#${bytes.map((v) => Math.round(v).toString(16).padStart(2, "0")).join("")}`;
    },

    over(top, under, opacity = 1) {
      const alpha = top[3] * opacity;
      return [...[0, 1, 2].map((i) => top[i] * alpha + under[i] * (1 - alpha)), 1];
    },

    luminance: ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b),

    contrast(one, other) {
      const ratio = (color.luminance(one) + 0.05) / (color.luminance(other) + 0.05);
      return Math.max(ratio, 1 / ratio);
    },

    toLch(rgb) {
      const [lightness, a, b] = lab(rgb.map(linear));
      return [lightness, Math.hypot(a, b), Math.atan2(b, a)];
    },

    fromLch([lightness, chroma, hue]) {
      // Chroma gives way until the colour exists, so that the hue stays.
      for (let c = chroma; ; c = c * 0.93 - 0.001) {
        const point = [lightness, Math.max(c, 0) * Math.cos(hue), Math.max(c, 0) * Math.sin(hue)];
        const light = times(
          FROM_CONES,
          times(FROM_LAB, point).map((v) => v ** 3),
        );
        if (c <= 0 || light.every((v) => v > -0.0005 && v < 1.0005)) {
          return [...light.map((v) => Math.round(encoded(unit(v)))), 1];
        }
      }
    },

    shift(start, lightness, passes) {
      const [from, chroma, hue] = color.toLch(start);
      let [near, far] = [from, lightness];
      let best = color.fromLch([far, far % 1 ? chroma : 0, hue]);
      for (let step = 0; step < 9; step++) {
        const middle = (near + far) / 2;
        const tried = color.fromLch([middle, chroma, hue]);
        if (passes(tried)) [far, best] = [middle, tried];
        else near = middle;
      }
      return best;
    },

    distance(one, other, lacking = "") {
      const matrix = DICHROMATS[lacking];
      const [p, q] = [one, other].map((rgb) =>
        lab(matrix ? times(matrix, rgb.map(linear)).map(unit) : rgb.map(linear)),
      );
      return Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]);
    },
  });
})();
