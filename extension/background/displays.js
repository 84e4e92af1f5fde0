// The monitors that this browser has been seen on. Each is a device in the profile.
import { recall, remember } from "./database.js";

/** @returns {Promise<Display[]>} The one used last comes first. */
export const knownDisplays = async () => (await recall("displays")) ?? [];

/**
 * Note the display that a window is on.
 * @param {ScreenSize} size
 * @param {number} unzoomedRatio
 * @returns {Promise<boolean>} Whether that changed the list.
 */
export function noteDisplay(size, unzoomedRatio) {
  // Firefox rounds zoom levels by up to 1%; display scales come in steps of 5%.
  const ratio = Math.round(unzoomedRatio * 20) / 20;
  return navigator.locks.request("displays", async () => {
    const displays = await knownDisplays();
    const known = Readfit.display.find(displays, size);
    if (known && known === displays[0] && known.ratio === ratio) return false;
    const { width, height } = known ?? size;
    const scale = size.physical ? ratio : 1;
    const id = known?.id ?? `${Math.round(width / scale)}x${Math.round(height / scale)}`;
    const others = displays.filter((display) => display !== known);
    await remember("displays", [{ id, width, height, ratio }, ...others]);
    return true;
  });
}

/**
 * Two browsers on one computer and monitor are one device.
 * @param {string} displayId
 * @param {string} computer
 * @returns {Device}
 */
export function deviceOf(displayId, computer) {
  const [width, height] = displayId.split("x").map(Number);
  return {
    id: `${computer}-${displayId}`,
    type: "desktop",
    display_width: width,
    display_height: height,
  };
}
