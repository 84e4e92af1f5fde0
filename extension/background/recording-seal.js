// Browsers leave deleted IndexedDB records in their files for weeks. So recorded events wait there
// encrypted, under a key for each hour, and a key is a file of its own that really is deleted.
import { enqueue, waiting } from "./outbox.js";

const HOUR_MS = 60 * 60 * 1000;
const KEY_BYTES = 32;

/** @typedef {{hour: string, iv: number[], data: ArrayBuffer}} Sealed */

/** @type {Map<string, CryptoKey>} */
const keys = new Map();

const keyFolder = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle("trace-keys", { create: true });

/**
 * No key is destroyed between sealing an event and storing it.
 * @template Result
 * @param {() => Promise<Result>} work
 */
const withKeys = (work) => navigator.locks.request("trace-keys", work);

/** @param {string} hour */
async function keyOf(hour) {
  const known = keys.get(hour);
  if (known) return known;
  const file = await (await keyFolder()).getFileHandle(hour, { create: true });
  let bytes = await (await file.getFile()).arrayBuffer();
  if (bytes.byteLength !== KEY_BYTES) {
    bytes = crypto.getRandomValues(new Uint8Array(KEY_BYTES)).buffer;
    const writer = await file.createWritable();
    await writer.write(bytes);
    await writer.close();
  }
  const key = await crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
  keys.set(hour, key);
  return key;
}

/** @param {TraceStep} event @returns {Promise<Sealed>} */
async function seal(event) {
  const hour = String(Math.floor(event.time / HOUR_MS));
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const text = new TextEncoder().encode(JSON.stringify(event));
  const data = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await keyOf(hour), text);
  return { hour, iv: [...iv], data };
}

/** @param {Sealed} sealed @returns {Promise<TraceStep | null>} Null if a crash lost its key. */
const unseal = async ({ hour, iv, data }) =>
  crypto.subtle.decrypt({ name: "AES-GCM", iv: new Uint8Array(iv) }, await keyOf(hour), data).then(
    (text) => JSON.parse(new TextDecoder().decode(text)),
    () => null,
  );

/** @param {TraceStep[]} events */
export const enqueueEvents = (events) =>
  withKeys(async () => {
    const sealed = [];
    for (const event of events) sealed.push(await seal(event));
    await enqueue("traces", sealed);
  });

/** @param {number} [limit] @returns {Promise<Waiting<TraceStep | null>[]>} */
export const waitingEvents = (limit) =>
  withKeys(async () => {
    const entries = [];
    for (const { seq, item } of await waiting("traces", limit)) {
      entries.push({ seq, item: await unseal(item) });
    }
    return entries;
  });

/** Make what has left the outbox unreadable. */
export const destroySpentKeys = () =>
  withKeys(async () => {
    const needed = new Set((await waiting("traces")).map(({ item }) => item.hour));
    const folder = await keyFolder();
    const spent = [];
    for await (const hour of folder.keys()) if (!needed.has(hour)) spent.push(hour);
    for (const hour of spent) {
      keys.delete(hour);
      await folder.removeEntry(hour);
    }
  });
