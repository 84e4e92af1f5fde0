// Events that the companion has not acknowledged yet. `seq` rises for the life of the install.
import { transact } from "./database.js";

/** @param {string} queue @param {unknown[]} items */
export const enqueue = (queue, items) =>
  transact("outbox", "readwrite", (store) => {
    for (const item of items) store.add({ queue, item });
  });

/**
 * The oldest items of a queue.
 * @param {string} queue
 * @param {number} [limit]
 * @returns {Promise<Waiting<any>[]>}
 */
export const waiting = (queue, limit) =>
  transact("outbox", "readonly", (store) => store.index("queue").getAll(queue, limit));

/** @param {Waiting<unknown>[]} entries */
export const discard = (entries) =>
  transact("outbox", "readwrite", (store) => {
    for (const { seq } of entries) store.delete(seq);
  });

export const emptyOutbox = () => transact("outbox", "readwrite", (store) => store.clear());
