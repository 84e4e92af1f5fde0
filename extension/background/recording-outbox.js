// Recorded events on their way to the companion, and erasing them here and there.
import { discard, enqueue, waiting } from "./outbox.js";
import { destroySpentKeys, enqueueEvents, waitingEvents } from "./recording-seal.js";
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
  await enqueueEvents(events);
  gathering ??= setTimeout(() => {
    gathering = undefined;
    void sync();
  }, GATHER_MS);
}

/** @param {(time: number) => boolean} unwanted */
async function drop(unwanted) {
  await discard((await waitingEvents()).filter(({ item }) => !item || unwanted(item.time)));
  await destroySpentKeys();
}

/**
 * Erase what has been recorded since a moment. A companion that is off is told when it is back.
 * @param {number} since
 */
export async function eraseSince(since) {
  await enqueue("trace-erasures", [{ since, until: Date.now() }]);
  await drop((time) => time >= since);
}

/** The retention period holds for events that never reach a companion, too. */
async function expire() {
  const [oldest] = await waitingEvents(1);
  const limit = Date.now() - (await recordingSettings()).keepDays * DAY_MS;
  // Going an hour further means reading the whole outbox once an hour, not every minute.
  if (oldest && (oldest.item?.time ?? 0) < limit) await drop((time) => time < limit + DAY_MS / 24);
}

chrome.alarms.onAlarm.addListener(({ name }) => name === "sync" && expire());
// Erasing all of Readfit's data empties the outbox, and then takes the settings.
chrome.storage.local.onChanged.addListener(
  ({ recording }) => recording && !recording.newValue && destroySpentKeys(),
);

onSync(async (link) => {
  if (!(await chrome.storage.local.get("recording")).recording) return;
  for (let more = true; more;) {
    const [erasures, batch] = [await waiting("trace-erasures"), await waitingEvents(BATCH)];
    await link.call("/traces/events", {
      keep_days: (await recordingSettings()).keepDays,
      erase: erasures.map(({ item }) => item),
      events: batch.flatMap(({ seq, item }) => (item ? { ...item, seq } : [])),
    });
    if (erasures.length || batch.length) await discard([...erasures, ...batch]);
    more = batch.length === BATCH;
  }
  await destroySpentKeys();
});
