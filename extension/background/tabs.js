// What content scripts need from the background to act as one page.

/** @type {Handlers} */
export const handlers = {
  /** Pass what one frame was asked to show on to the other frames of its tab. */
  async "share-visit"(message, { tab }) {
    if (tab?.id !== undefined) await chrome.tabs.sendMessage(tab.id, message);
  },

  /** @param {{files: string[]}} message */
  async styles({ files }) {
    const sheets = files
      .filter((file) => /^[\w/-]+\.css$/.test(file))
      .map(async (file) => (await fetch(chrome.runtime.getURL(file))).text());
    return (await Promise.all(sheets)).join("\n");
  },

  shortcuts: async () =>
    Object.fromEntries(
      (await chrome.commands.getAll()).map(({ name, shortcut }) => [name, shortcut]),
    ),
};

/** Chrome, unlike Firefox, leaves the tabs that were open before the install without scripts. */
export async function reachOpenTabs() {
  const files = (chrome.runtime.getManifest().content_scripts ?? [])
    .filter(({ all_frames }) => all_frames)
    .flatMap(({ js }) => js ?? []);
  const tabs = await chrome.tabs.query({ url: ["http://*/*", "https://*/*"] });
  await Promise.allSettled(
    tabs.map(async ({ id: tabId = 0 }) => {
      const frames = await chrome.scripting.executeScript({
        target: { tabId, allFrames: true },
        func: () => "Readfit" in globalThis,
      });
      const frameIds = frames
        .filter(({ result }) => result === false)
        .map(({ frameId }) => frameId);
      if (frameIds.length) {
        await chrome.scripting.executeScript({ target: { tabId, frameIds }, files });
      }
    }),
  );
}
