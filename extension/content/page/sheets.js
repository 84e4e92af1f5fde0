// Constructed style sheets, which add nothing to the DOM and need no leave from a page's CSP.
(() => {
  /** @type {CSSStyleSheet[]} */
  const all = [];
  const UNLOCKED = "data-readfit-unlocked";
  let insisted = "";
  /** @type {Promise<unknown>} */
  let insisting = Promise.resolve();

  /** Firefox shows this list only on the page's side. @type {(root: any) => CSSStyleSheet[]} */
  const adopted = (root) => (root.wrappedJSObject ?? root).adoptedStyleSheets;

  Readfit.sheets = {
    create() {
      /** @type {CSSStyleSheet | undefined} */
      let sheet;
      /** @type {string[]} */
      let written = [];
      return {
        write(rules, media) {
          if (!sheet) {
            if (!rules.length) return;
            all.push((sheet = new CSSStyleSheet()));
          }
          if (sheet.media.mediaText !== media) sheet.media.mediaText = media;
          if (written.every((rule, i) => rule === rules[i])) {
            for (const rule of rules.slice(written.length)) {
              sheet.insertRule(rule, sheet.cssRules.length);
            }
          } else sheet.replaceSync(rules.join("\n"));
          if (rules.length && !written.length) Readfit.tree.roots().forEach(Readfit.sheets.adopt);
          written = rules;
        },
      };
    },

    adopt(root) {
      const list = adopted(root);
      for (const sheet of all) if (!list.includes(sheet)) list.push(sheet);
    },

    unlocked(elements, work) {
      if (!elements.length) return work();
      unlocking.write(
        [`${Readfit.sheets.selector(UNLOCKED, "")}{content-visibility:visible!important}`],
        "all",
      );
      for (const element of elements) element.setAttribute(UNLOCKED, "");
      try {
        return work();
      } finally {
        for (const element of elements) element.removeAttribute(UNLOCKED);
      }
    },

    // The ids outweigh a page's own !important rules.
    selector: (attribute, value) => `[${attribute}="${value}"]:not(#_#_#_#_)`,

    block: (declarations) =>
      Object.entries(declarations)
        .map(([name, value]) => `${name}:${value}!important`)
        .join(";"),

    insist(css) {
      insisting = insisting.then(async () => {
        if (css === insisted) return;
        const previous = insisted;
        insisted = css;
        await chrome.runtime.sendMessage({ type: "page-user-css", css, previous }).catch(() => {});
      });
      return insisting;
    },

    remove() {
      for (const list of Readfit.tree.roots().map(adopted)) {
        for (const sheet of all) if (list.includes(sheet)) list.splice(list.indexOf(sheet), 1);
      }
      unlocking.write([], "all");
      Readfit.sheets.insist("");
    },
  };
  const unlocking = Readfit.sheets.create();
})();
