// Runs before the page is parsed: reads the published rules and hands them to the engine.
(() => {
  const frameName = Math.random();

  /** A frame follows the site in the address bar. */
  function siteName() {
    const origin = [...(location.ancestorOrigins ?? [])].at(-1) ?? location.href;
    const address = URL.parse(origin);
    return address && (top === window || origin !== location.href)
      ? address.hostname || address.protocol.slice(0, -1)
      : "";
  }

  /** The zoom that the background last reported, and the pixel ratio that went with it. */
  let told = { zoom: 1, ratio: 0 };
  let applied = "";

  /** @param {boolean} [blocksChanged] */
  function apply(blocksChanged) {
    const idle = view.resting() || view.visit.original;
    const automatic = view.rules().filter(({ mode }) => mode === "auto");
    const rules = idle
      ? []
      : Readfit.rules
          .merge(automatic, view.visit.preview)
          .filter((rule) => Readfit.rules.target(rule) !== undefined);
    // A new reason or revision is no cause to walk the page again.
    const essence = JSON.stringify([
      idle,
      view.zoom,
      rules.map(({ characteristic, min, max, avoid, use }) => [
        characteristic,
        min,
        max,
        avoid,
        use,
      ]),
    ]);
    if (essence !== applied || (blocksChanged && view.blocks.size + blockCount)) {
      [applied, blockCount] = [essence, view.blocks.size];
      Readfit.page.adapt(rules, { zoom: view.zoom, blocks: new Map(idle ? [] : view.blocks) });
    }
    for (const listener of view.listeners) listener();
  }
  let blockCount = 0;

  /** @returns {Promise<boolean>} Whether the display and the zoom are beyond doubt. */
  async function read() {
    const key = /** @type {const} */ (`site:${view.site}`);
    /** @type {Published} */
    const stored = await chrome.storage.local.get(["displays", "guest", key]);
    const displays = stored.displays ?? [];
    const match = Readfit.display.find(displays, Readfit.display.size());
    const display = match ?? displays[0];
    const guess = match ? Math.round((devicePixelRatio / match.ratio) * 100) / 100 : 1;
    view.zoom = told.ratio === devicePixelRatio ? told.zoom : guess;
    view.guest = stored.guest ?? false;
    view.general = display?.rules ?? [];
    view.exceptions = stored[key]?.[display?.id] ?? { off: false, rules: [] };
    apply();
    return Boolean(match) && match === displays[0] && guess === 1;
  }

  /** @type {ReadfitScope["view"]} */
  const view = (Readfit.view = {
    site: siteName(),
    zoom: 1,
    guest: false,
    general: [],
    exceptions: { off: false, rules: [] },
    visit: { own: [], preview: [], original: false },
    blocks: new Map(),
    listeners: [],
    ready: Promise.resolve(),

    resting: () => view.guest || (view.visit.off ?? view.exceptions.off),
    rules: () => Readfit.rules.merge(view.general, view.exceptions.rules, view.visit.own),
    refresh: async () => void (await read()),

    async locate() {
      const ratio = devicePixelRatio;
      const place = await chrome.runtime.sendMessage({
        type: "locate",
        size: Readfit.display.size(),
        ratio,
      });
      if (place && ratio === devicePixelRatio) {
        [view.site, told] = [place.site, { zoom: place.zoom, ratio }];
      }
      await read();
    },

    update(change) {
      view.visit = { ...view.visit, ...change };
      apply(true);
      if (frames.length || top !== window) {
        void chrome.runtime.sendMessage({ type: "share-visit", visit: view.visit, frameName });
      }
    },

    isMain() {
      if (document.body?.localName === "frameset") return false;
      if (top === window) return true;
      const framed = frameElement;
      return (
        framed?.localName === "frame" &&
        innerWidth * innerHeight > (parent.innerWidth * parent.innerHeight) / 2
      );
    },
  });

  // The background is woken only when the stored answer may be wrong.
  view.ready = !view.site
    ? view.locate()
    : read().then((sure) => {
        if (!sure && top === window && !document.hidden) void view.locate();
      });

  chrome.storage.local.onChanged.addListener((changes) => {
    if (changes.displays || changes.guest || changes[`site:${view.site}`]) void read();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && read());
  chrome.runtime.onMessage.addListener((message) => {
    if (message.type !== "share-visit" || message.frameName === frameName) return;
    view.visit = message.visit;
    void read();
  });
})();
