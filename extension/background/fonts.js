// Font files: those packed with the extension, and a copy of those that the reader has added.
import { recall, remember } from "./database.js";
import { onSync } from "./sync.js";

/** @param {string} name */
const packed = async (name) => (await fetch(chrome.runtime.getURL(`fonts/${name}.json`))).json();

/** @returns {Promise<string[]>} */
export const carriedFamilies = async () => [
  ...(await packed("index")),
  ...Object.keys((await recall("fonts")) ?? {}),
];

/**
 * @param {string} family In lower case.
 * @returns {Promise<FontData[]>} Nothing for a font that is installed on the computer.
 */
export async function fontFiles(family) {
  if ((await packed("index")).includes(family)) return packed(family);
  return (await recall(`font:${family}`)) ?? [];
}

/** @type {Handlers} */
export const handlers = { "font-files": ({ family }) => fontFiles(family) };

onSync(async (link) => {
  const [had, stamps] = [(await recall("fonts")) ?? {}, await link.call("/fonts")];
  const changed = Object.keys({ ...had, ...stamps }).filter((name) => had[name] !== stamps[name]);
  for (const family of changed) {
    const files = stamps[family] ? await link.call(`/fonts/${encodeURIComponent(family)}`) : [];
    await remember(`font:${family}`, files);
  }
  if (changed.length) await remember("fonts", stamps);
});
