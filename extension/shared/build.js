// Builds elements. Strings become text nodes, never markup.
Readfit.build = (tag, attributes = {}, ...children) => {
  const element = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      // A page can forge events, but not their trust.
      element.addEventListener(name.slice(2), (event) => event.isTrusted && value(event));
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...children);
  return /** @type {any} */ (element);
};
