// Dresses Readfit's own interface in the reader's size, spacing, face and colours; see look.css.
(() => {
  const UNITS = {
    font_size: "px",
    font_weight: "",
    line_height: "",
    letter_spacing: "em",
    word_spacing: "em",
  };
  /** @type {Set<string>} */
  const loaded = new Set();

  /** @param {string} family */
  async function loadFont(family) {
    if (loaded.has(family)) return;
    loaded.add(family);
    /** @type {FontData[]} */
    const files = await chrome.runtime.sendMessage({ type: "font-files", family });
    for (const { data, weight, style } of files) {
      const bytes = Uint8Array.fromBase64(data);
      document.fonts.add(new FontFace(`readfit-ui ${family}`, bytes, { weight, style }));
    }
  }

  Readfit.look = ({ style }, rules, zoom = 1) => {
    const rule = Object.fromEntries(rules.map((one) => [one.characteristic, one]));
    for (const [name, unit] of Object.entries(UNITS)) {
      const least = rule[name]?.min;
      style.setProperty(`--${name}`, least ? `${unit === "px" ? least / zoom : least}${unit}` : "");
    }
    const [ink = "", paper = ""] = rule.colors?.use?.split(" on ") ?? [];
    style.setProperty("--ink", CSS.supports("color", ink) ? ink : "");
    style.setProperty("--paper", CSS.supports("color", paper) ? paper : "");
    // Tick boxes are drawn by the scheme, and in the wrong one an empty box looks chosen.
    const green = (/** @type {string} */ hex) => hex.slice(3, 5); // most of a colour's lightness
    style.colorScheme = paper && (green(paper) < green(ink) ? "dark" : "light");
    const face = rule.font_face?.use;
    const names = face ? [`readfit-ui ${face}`, face].map((name) => CSS.escape(name)) : [];
    style.setProperty("--font_face", names.join());
    if (face) void loadFont(face);
  };
})();
