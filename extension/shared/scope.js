// The one global through which classic scripts reach each other.
globalThis.Readfit ??= /** @type {ReadfitScope} */ ({});
