// What the companion sends and receives. docs/api.md describes the same shapes.

/** A number, a lower-case font name, a choice, or a pair such as "#111111 on #fdf6e3". */
type Value = number | string;

/** One entry of characteristics.json. */
interface Characteristic {
  name: string;
  kind: "number" | "face" | "choice" | "pair";
  unit?: string;
  range?: [number, number];
  step?: number;
  /** For a choice: first what pages do unasked, then what a reader may want in its place. */
  values?: string[];
}

/**
 * A number outside `min` and `max` is uncomfortable. Any other value is uncomfortable when `avoid`
 * holds it or its class, or when there is no `avoid` and it differs from `use`. The classes are
 * "serif", "sans-serif" and "cursive" for faces, and "light" and "dark" (the background) for pairs.
 * A rule with no `min`, `max` or `use` leaves the characteristic alone.
 */
interface Rule {
  characteristic: string;
  mode: "auto" | "propose";
  reason?: string;
  min?: number;
  max?: number;
  avoid?: string[];
  use?: string;
}

interface SitePolicy {
  off: boolean;
  /** Each replaces the general rule for its characteristic. */
  rules: Rule[];
}

interface Policy {
  revision: number;
  rules: Rule[];
  sites: Record<string, SitePolicy>;
}

interface Device {
  id: string;
  type: string;
  display_width: number;
  display_height: number;
}

interface Feedback {
  kind:
    | "request"
    | "accept"
    | "decline"
    | "ignore"
    | "keep"
    | "undo"
    | "zoom"
    | "pin"
    | "site_off"
    | "site_on"
    | "site_reset";
  site?: string;
  characteristic?: string;
  /** What the reader saw before, and what replaced it or was offered. Sizes include zoom. */
  from?: Value;
  to?: Value;
  /** The page's own value, where an adaptation had already replaced it. */
  original?: Value;
}
