// Menu shortcuts: passes clicks and choices to the companion, and caches its ranking for each site.
import "../content/menus/empty.js";
import { reach } from "./companion.js";
import { offerScripts } from "./optional-scripts.js";
import { discard, enqueue, waiting } from "./outbox.js";
import { mayStore, siteOf } from "./sender.js";
import { onSync, sync } from "./sync.js";

const FILES = ["empty", "finder", "links", "reorder", "block", "palette", "main"].map(
  (name) => `content/menus/${name}.js`,
);
const PREFIX = "menus:";
const BATCH = 200;
// After this the block shows the cached ranking. The page itself never waits.
const PATIENCE_MS = 600;

const { local } = chrome.storage;
const isOn = async () => Boolean((await local.get("menus")).menus);

/** @param {string} site */
const cached = async (site) =>
  /** @type {Shortcuts | undefined} */ ((await local.get(PREFIX + site))[PREFIX + site]);

/**
 * The cache and the outbox change together, so an older answer never overwrites a newer choice.
 * @template Result
 * @param {() => Promise<Result>} work
 */
const alone = (work) => navigator.locks.request("menus", work);

/** @param {Record<string, Shortcuts | null>} sites Null for a site that the companion forgot. */
const cache = (sites) =>
  alone(async () => {
    const unsent = new Set((await waiting("menus")).map(({ item }) => item.site));
    for (const [site, shortcuts] of Object.entries(sites).filter(([name]) => !unsent.has(name))) {
      await (shortcuts ? local.set({ [PREFIX + site]: shortcuts }) : local.remove(PREFIX + site));
    }
  });

/**
 * What a reader's choice changes at once, even with the companion off.
 * @param {Shortcuts} before
 * @param {MenuEvent} event
 * @returns {Shortcuts}
 */
function withChoice(before, { kind, item = "", value = true }) {
  if (kind === "click") return before;
  if (kind === "reset") return Readfit.NO_SHORTCUTS;
  if (kind === "reorder" || kind === "off") return { ...before, [kind]: value };
  /** @param {string[]} items @param {boolean} held */
  const holding = (items, held) =>
    held ? [...new Set([...items, item])] : items.filter((other) => other !== item);
  return {
    ...before,
    slots: value ? holding(before.slots, kind === "pin") : before.slots,
    pinned: holding(before.pinned, value && kind === "pin"),
    removed: holding(before.removed, value && kind === "remove"),
  };
}

/** @param {string} site @param {string[]} items @param {string} [here] */
async function rank(site, items, here) {
  if ((await waiting("menus", 1)).length) await sync();
  const shortcuts = await (await reach()).call("/shortcuts/ranking", { site, items, here });
  await cache({ [site]: shortcuts });
}

/** @type {Handlers} */
export const handlers = {
  /** @param {{event: MenuEvent}} message */
  async "menus-event"({ event }, sender) {
    const site = siteOf(sender);
    const storing = (await isOn()) && (await mayStore(sender));
    return alone(async () => {
      const shortcuts = withChoice((await cached(site)) ?? Readfit.NO_SHORTCUTS, event);
      if (!storing) return shortcuts;
      await local.set({ [PREFIX + site]: shortcuts });
      await enqueue("menus", [{ ...event, site, time: Date.now() / 1000 }]);
      void sync();
      return shortcuts;
    });
  },

  /** @param {{items: string[], here?: string}} message */
  async "menus-rank"({ items, here }, sender) {
    const site = siteOf(sender);
    if (await mayStore(sender)) {
      const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
      await Promise.race([rank(site, items, here).catch(() => {}), late]);
    }
    return cached(site);
  },
};

onSync(async (link) => {
  const held = (await local.getKeys())
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  let batch = await waiting("menus", BATCH);
  if (!batch.length && !held.length) return;
  do {
    const events = batch.map(({ seq, item }) => ({ ...item, seq }));
    const { sites } = await link.call("/shortcuts/events", { events, held });
    await discard(batch);
    await cache(sites);
  } while ((batch = await waiting("menus", BATCH)).length);
});

offerScripts({ id: "menus", files: FILES, provides: "findMenus", isOn });
