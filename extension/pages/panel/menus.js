// The switch for menu shortcuts, and a way into the palette that needs no keyboard.
import { find } from "../page.js";
import { act, inOwnTab, tab } from "./tab.js";

const { build, words } = Readfit;
const on = Boolean((await chrome.storage.local.get("menus")).menus);

async function openPalette() {
  if (inOwnTab && tab?.id !== undefined) await chrome.tabs.update(tab.id, { active: true });
  await act("palette");
  if (!inOwnTab) close();
}

const opener = build("button", { hidden: !on, onclick: openPalette }, words.say("menusOpen"));
const toggle = build("input", {
  id: "menus",
  type: "checkbox",
  checked: on,
  "aria-describedby": "menus-about",
  async onchange() {
    opener.hidden = !toggle.checked;
    await chrome.storage.local.set({ menus: toggle.checked });
  },
});
find("#features").append(
  build(
    "div",
    {},
    build(
      "p",
      { class: "row spread" },
      build("label", { class: "switch" }, toggle, words.say("menusSwitch")),
      opener,
    ),
    build("p", { id: "menus-about" }, words.say("menusAbout")),
  ),
);
