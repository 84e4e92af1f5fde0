// The tab that the panel is about: the active one or, when the panel has a window of its own, that
// named in its address.
const named = new URLSearchParams(location.search).get("tab");

export const inOwnWindow = named !== null;

export const tab = inOwnWindow
  ? await chrome.tabs.get(Number(named)).catch(() => undefined)
  : (await chrome.tabs.query({ active: true, currentWindow: true }))[0];

/**
 * Have the page do something.
 * @param {string} action
 * @param {object} [details]
 * @returns {Promise<PageState | undefined>} Nothing where no content script runs.
 */
export async function act(action, details) {
  if (tab?.id === undefined) return undefined;
  const message = { type: "act", action, wantsState: true, ...details };
  return chrome.tabs.sendMessage(tab.id, message).catch(() => undefined);
}
