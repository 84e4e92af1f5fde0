// Decides which of the reader's steps are recorded, and applies their choices about recording.
import { recall, remember } from "./database.js";
import { offerScripts } from "./optional-scripts.js";
import { eraseSince, keep } from "./recording-outbox.js";
import { obstacle, recordingSettings } from "./recording-settings.js";
import { mayStore, siteOf } from "./sender.js";
import { sync } from "./sync.js";

/** @type {Record<string, string>} The kinds of feedback that are something the reader did. */
const ADAPTATIONS = {
  request: "adapt",
  pin: "adapt",
  accept: "accept adaptation",
  decline: "decline adaptation",
  undo: "undo adaptation",
  site_reset: "undo adaptation",
};
const PAGE_CODE_BYTES = 2;

/**
 * Steps and changes of the settings take effect in the order in which they came.
 * @template Result
 * @param {(settings: RecordingSettings) => Promise<Result>} work
 */
const inTurn = (work) =>
  navigator.locks.request("recording", async () => work(await recordingSettings()));

/**
 * Tells a site's pages apart, and is too short to hold a path. Everyday codes are keyed, so nobody
 * can try out paths. A study's are not, so that its participants have the same codes.
 * @param {string} site @param {string} path @param {boolean} inStudy
 */
async function pageCode(site, path, inStudy) {
  let key = inStudy ? "" : await recall("page-key");
  if (key === undefined) await remember("page-key", (key = crypto.randomUUID()));
  const kind = path.replace(/[^/]*\d{3}[^/]*/g, "*"); // /order/1041 and /order/1042 are one page
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(key + site + kind));
  return `p${new Uint8Array(digest, 0, PAGE_CODE_BYTES).toHex()}`;
}

/** @param {RecordingSettings} settings */
const studyLabels = ({ study, task }) => ({ participant: study?.participant, task });

/** @param {TraceStep[]} steps @param {Sender} sender @param {string} [path] */
const record = (steps, sender, path) =>
  inTurn(async (settings) => {
    const site = siteOf(sender);
    const sites = [site, siteOf({ ...sender, frameId: 0 })]; // a frame's own site must pass too
    if (sites.some((one) => obstacle(settings, one)) || !(await mayStore(sender))) return;
    const address = new URL((sender.frameId ? sender.tab?.url : sender.url) ?? "about:blank");
    if (address.host === `127.0.0.1:${(await recall("pairing"))?.port}`) return; // the dashboard
    path ??= new URL(sender.tab?.url ?? address).pathname;
    const page = await pageCode(site, path, Boolean(settings.study));
    await keep(steps.map((step) => ({ ...step, site, page, ...studyLabels(settings) })));
  });

/** @param {Report[]} reports @param {Sender} sender */
export async function recordAdaptations(reports, sender) {
  const steps = reports
    .map(({ event }) => event)
    .filter(({ kind }) => kind in ADAPTATIONS)
    .map(({ kind, characteristic = "page" }) => ({
      time: Date.now(),
      action: ADAPTATIONS[kind],
      object: characteristic.replaceAll("_", " "),
      panel: "readfit",
    }));
  if (steps.length) await record(steps, sender);
}

/** @param {"task start" | "task end"} action @param {RecordingSettings} settings */
const mark = (action, settings) =>
  keep([{ time: Date.now(), action, panel: "readfit", ...studyLabels(settings) }]);

/** @type {Handlers} */
export const handlers = {
  /** @param {{step: TraceStep, path?: string}} message */
  trace: ({ step: { time, action, object, panel }, path }, sender) =>
    record([{ time, action, object, panel }], sender, path),
};

/** @type {Handlers} */
export const pageHandlers = {
  /** @param {{change: Partial<RecordingSettings>}} message */
  "recording-change": ({ change }) =>
    inTurn(async (before) => {
      const after = { ...before, ...change };
      // Agreeing to a study is no consent to recording everything once it is over.
      if (before.study && !after.study) after.on = false;
      if (!after.on) after.paused = false;
      if (!after.on || "study" in change) after.task = null;
      if ("study" in change) after.tasksEnded = 0;
      if (before.task !== after.task) {
        if (before.task) await mark("task end", before);
        if (after.task) await mark("task start", after);
        else if (after.study && !("study" in change)) after.tasksEnded += 1;
      }
      await chrome.storage.local.set({ recording: after });
      void sync();
    }),

  /** @param {{since: number}} message */
  "recording-erase": ({ since }) =>
    inTurn(async (settings) => {
      await chrome.storage.local.set({ recording: settings });
      await eraseSince(since);
    }).then(sync),
};

offerScripts({
  id: "recording",
  files: ["controls", "secrets", "recorder"].map((name) => `content/recording/${name}.js`),
  provides: "traceControls",
  isOn: async () => (await recordingSettings()).on,
  allFrames: true,
});
