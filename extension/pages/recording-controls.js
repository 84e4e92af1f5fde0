// What both the panel and the settings page offer while recording is on: pause, and a study's tasks.
import { recordingSettings } from "../background/recording-settings.js";
import { ask } from "./page.js";

const { build } = Readfit;
const { say } = Readfit.words;

/** A participant's code or a task's name. A spreadsheet takes no such text for a formula. */
export const LABEL = { required: true, maxlength: 60, pattern: "\\s*[\\p{L}\\p{N}].*" };

/** @param {Partial<RecordingSettings>} change */
export const changeRecording = (change) => ask("recording-change", { change });

/** Call `render` now, and whenever the settings change. @param {(settings: RecordingSettings) => void} render */
export async function followRecording(render) {
  const update = async () => render(await recordingSettings());
  chrome.storage.local.onChanged.addListener(
    (changes) => ("recording" in changes || "guest" in changes) && update(),
  );
  await update();
}

/** @type {RecordingSettings} */
let now;

export const pauseButton = build("button", {
  id: "pause",
  onclick: () => changeRecording({ paused: !now.paused }),
});

const taskName = build("input", { id: "task", size: 12, title: say("recordingLabel"), ...LABEL });
const taskButton = build("button", { id: "mark", class: "primary" });

export const taskForm = build(
  "form",
  {
    class: "row",
    onsubmit(event) {
      event.preventDefault();
      void changeRecording(
        now.task ? { task: null } : { task: taskName.value.trim(), paused: false },
      );
    },
  },
  build("label", { class: "row" }, say("recordingTask"), taskName),
  taskButton,
);

await followRecording((settings) => {
  const { on, paused, study, task, tasksEnded } = settings;
  if (task !== now?.task || tasksEnded !== now.tasksEnded) {
    taskName.value = task ?? say("recordingTaskNumber", tasksEnded + 1);
  }
  now = settings;
  pauseButton.hidden = !on;
  pauseButton.textContent = say(paused ? "recordingResume" : "recordingPause");
  taskForm.hidden = !on || !study;
  taskName.readOnly = Boolean(task);
  taskButton.textContent = say(task ? "recordingTaskEnd" : "recordingTaskStart");
});
