// Which monitor a window is on, whatever its zoom.
Readfit.display = {
  /** Firefox reports the screen in zoomed CSS pixels, so there only the physical size is steady. */
  size() {
    const physical = chrome.runtime.getURL("").startsWith("moz");
    const scale = physical ? devicePixelRatio : 1;
    return { width: screen.width * scale, height: screen.height * scale, physical };
  },

  /** Zoomed sizes are rounded, hence the 1%. */
  find(displays, { width, height }) {
    const near = (/** @type {number} */ a, /** @type {number} */ b) => Math.abs(a - b) <= a / 100;
    return displays.find((known) => near(known.width, width) && near(known.height, height));
  },
};
