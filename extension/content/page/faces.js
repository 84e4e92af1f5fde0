// The reader's fonts, given to the page as bytes, which no content security policy blocks.
(() => {
  /** @type {Map<string, Promise<FontFace[]>>} */
  const provided = new Map();

  /** @param {string} family */
  async function load(family) {
    // The stored copy spares the first paint from waiting for the background to wake.
    const key = `font:${family}`;
    const files = /** @type {{data: string, weight: string, style: string}[]} */ (
      (await chrome.storage.local.get(key))[key] ??
        (await chrome.runtime.sendMessage({ type: "page-font", family }))
    );
    return files.map(({ data, weight, style }) => {
      const bytes = /** @type {any} */ (Uint8Array).fromBase64(data);
      const face = new FontFace(family, bytes, { weight, style });
      document.fonts.add(face);
      return face;
    });
  }

  Readfit.faces = {
    quote(family) {
      if (/^(serif|sans-serif|monospace|cursive|system-ui)$/.test(family)) return family;
      return `"${CSS.escape(family)}"`;
    },

    provide(families) {
      for (const [family, faces] of provided) {
        if (families.includes(family)) continue;
        provided.delete(family);
        faces.then((list) => list.forEach((face) => document.fonts.delete(face)));
      }
      const fresh = families.filter((family) => !provided.has(family));
      for (const family of fresh) {
        // Without its files, a family is looked for among the installed fonts.
        if (!provided.has(family)) {
          provided.set(
            family,
            load(family).catch(() => []),
          );
        }
      }
      return Promise.all(provided.values()).then(() => fresh.length > 0);
    },
  };
})();
