// The adaptation engine, as the rest of the extension sees it.

interface Discomfort {
  /** Share, 0 to 1, of the sampled text that the rule would change. */
  share: number;
  /** The commonest value among that text, as the page has it. */
  value: Value;
  /** The one with the most text among those in view, if there is one. */
  element: Element | null;
}

interface PageEngine {
  /**
   * Make the document meet exactly these rules, now and as it changes. `mode` is not looked at.
   * Sizes are as seen, so a minimum of 32 at a `zoom` of 2 is 16 CSS pixels. With no rules and no
   * blocks the page is restored, and never walked. `blocks` gives elements their own rules, each
   * replacing the page's rule for that characteristic inside the element.
   */
  adapt(rules: Rule[], options: { zoom: number; blocks?: Map<Element, Rule[]> }): void;
  /** Resolves when everything in the document so far has been adapted and repaired. */
  settled(): Promise<void>;
  /** Every characteristic of the main text in `scope`, or around the viewport. Sizes include zoom. */
  measure(scope?: Element): { original: Record<string, Value>; shown: Record<string, Value> };
  /** How much of the text around the viewport a rule would change. Changes nothing. */
  discomfort(rule: Rule): Discomfort | null;
  /** The characteristics in which the page now differs from its original. */
  changed(): string[];
  /** Why this document has no text that can be adapted, if so. */
  unsupported(): "pdf" | "canvas" | null;
}

interface ReadfitScope {
  page: PageEngine;
}
