// The context menu and the keyboard shortcuts. The page's content script does the work.

const { say } = Readfit.words;
/** @type {[`${chrome.contextMenus.ContextType}`, ...`${chrome.contextMenus.ContextType}`[]]} */
const CONTEXTS = ["page", "frame", "selection", "link", "editable"];

/**
 * What the menu can ask for: a step along a characteristic, or one value.
 * @type {Record<string, {characteristic: string, step?: number, value?: string}>}
 */
const REQUESTS = {
  larger: { characteristic: "font_size", step: 1 },
  smaller: { characteristic: "font_size", step: -1 },
  bolder: { characteristic: "font_weight", step: 1 },
  lines: { characteristic: "line_height", step: 1 },
  letters: { characteristic: "letter_spacing", step: 1 },
  contrast: { characteristic: "contrast", step: 1 },
  face: { characteristic: "font_face", value: "atkinson hyperlegible" },
  warm: { characteristic: "colors", value: "#1a1a1a on #fbf0d9" },
  dark: { characteristic: "colors", value: "#d8d8d8 on #1e1e1e" },
};

export async function buildMenu() {
  await chrome.contextMenus.removeAll();
  /** @param {string} id @param {string} title @param {string} [parentId] */
  const add = (id, title, parentId) =>
    chrome.contextMenus.create({ id, title: say(title), parentId, contexts: CONTEXTS });
  add("readfit", "name");
  add("paragraph:larger", "menu_paragraph_larger", "readfit");
  add("page:larger", "menu_page_larger", "readfit");
  for (const scope of ["paragraph", "page"]) {
    add(scope, `menu_${scope}`, "readfit");
    for (const name of Object.keys(REQUESTS).slice(1)) {
      add(`${scope}:${name}`, `menu_${name}`, scope);
    }
  }
  for (const action of ["undo", "original", "off"]) add(action, `command_${action}`, "readfit");
}

/**
 * @param {string} command A shortcut's name or a menu item's id.
 * @param {chrome.tabs.Tab} [tab]
 * @param {number} [frameId] Without one, the frame that holds the main text acts.
 */
async function run(command, tab, frameId) {
  if (command === "guest") {
    const { guest } = await chrome.storage.local.get("guest");
    return chrome.storage.local.set({ guest: !guest });
  }
  const [name, scope] = command.split(":").reverse();
  const request = REQUESTS[name];
  const ladder = (await Readfit.characteristics()).find(
    (one) => one.name === request?.characteristic,
  )?.ladder;
  const order = request ? { action: "request", ...request, ladder, scope } : { action: name };
  tab ??= (await chrome.tabs.query({ active: true, lastFocusedWindow: true }))[0];
  if (tab?.id === undefined) return;
  const message = { type: "act", direct: frameId !== undefined, ...order };
  // The browser's own pages have no content script, and the panel says so.
  await chrome.tabs.sendMessage(tab.id, message, { frameId }).catch(() => {});
}

chrome.commands.onCommand.addListener((command, tab) => run(command, tab));
chrome.contextMenus.onClicked.addListener(({ menuItemId, frameId }, tab) =>
  run(String(menuItemId), tab, frameId),
);
