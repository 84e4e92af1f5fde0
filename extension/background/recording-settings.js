// What the reader has agreed to have recorded.

/** @type {RecordingSettings} */
const DEFAULTS = {
  on: false,
  paused: false,
  keepDays: 90,
  excluded: [],
  study: null,
  task: null,
  tasksEnded: 0,
};

/** @returns {Promise<RecordingSettings>} */
export const recordingSettings = async () => ({
  ...DEFAULTS,
  .../** @type {object} */ ((await chrome.storage.local.get("recording")).recording),
});

/** A name covers its subdomains too. @param {string[]} names @param {string} site */
const covers = (names, site) =>
  names.some((name) => `.${site.replace(/\.$/, "")}`.endsWith(`.${name}`));

/**
 * Why a site is not being recorded, if it is not.
 * @param {RecordingSettings} settings
 * @param {string} site
 */
export function obstacle({ on, paused, excluded, study }, site) {
  if (!on) return "off";
  if (paused) return "paused";
  if (covers(excluded, site)) return "excluded";
  return study && !covers(study.sites, site) ? "unlisted" : undefined;
}

/**
 * The site that a person means by a name or a pasted address.
 * @param {string} text
 */
export function siteNamed(text) {
  if (text.startsWith("file:")) return "file";
  const address = text.replace(/^(\w+:\/\/)?\*?\.?/, "http://");
  const name = URL.parse(address)?.hostname.replace(/^www\.(?=.+\.)|\.$/g, "");
  return name && /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/.test(name) ? name : undefined;
}
