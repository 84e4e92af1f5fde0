// Recorded events on their way to the companion, and erasing them here and there.
import { discard, enqueue, waiting } from "./outbox.js";
import { recordingSettings } from "./recording-settings.js";
import { onSync, sync } from "./sync.js";

const BATCH = 1000;
// Events travel together, but soon enough for an export that follows at once.
const GATHER_MS = 5000;
const DAY_MS = 24 * 60 * 60 * 1000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let gathering;

/** @param {TraceStep[]} events */
export async function keep(events) {
  await enqueue("traces", events);
  gathering ??= setTimeout(() => {
    gathering = undefined;
    void sync();
  }, GATHER_MS);
}

/**
 * Erase what has been recorded since a moment. A companion that is off is told when it is back.
 * @param {number} since
 */
export async function eraseSince(since) {
  await enqueue("trace-erasures", [{ since, until: Date.now() }]);
  await discard((await waiting("traces")).filter(({ item }) => item.time >= since));
}

/** The retention period holds for events that never reach a companion, too. */
async function expire() {
  const oldest = Date.now() - (await recordingSettings()).keepDays * DAY_MS;
  for (let expired; ;) {
    expired = (await waiting("traces", BATCH)).filter(({ item }) => item.time < oldest);
    if (!expired.length) return;
    await discard(expired);
  }
}

chrome.alarms.onAlarm.addListener(({ name }) => name === "sync" && expire());

onSync(async (link) => {
  if (!(await chrome.storage.local.get("recording")).recording) return;
  for (let more = true; more;) {
    const [erasures, batch] = [await waiting("trace-erasures"), await waiting("traces", BATCH)];
    await link.call("/traces/events", {
      keep_days: (await recordingSettings()).keepDays,
      erase: erasures.map(({ item }) => item),
      events: batch.map(({ seq, item }) => ({ ...item, seq })),
    });
    if (erasures.length || batch.length) await discard([...erasures, ...batch]);
    more = batch.length === BATCH;
  }
});
