// What an adaptation is, and what adaptations share.

/** What an adaptation may know besides the element's traits. */
interface Setting {
  rules: Rules;
  zoom: number;
  /** The size in px and the colour of the main text, and the colour behind the page. */
  mainSize: number;
  mainInk: string;
  canvas: Color;
  /** Text colours given out so far, each as [before, after] separation. */
  palette: Color[][];
}

interface Adaptation {
  /** The characteristics that bring it into play. */
  names: string[];
  /** The computed properties that it needs. */
  reads: string[];
  /** Inherited properties that it sets, which text inside adapted text must keep for itself. */
  pins?: string[];
  /** Colours go in a sheet for the screen only. */
  paints?: boolean;
  /** Only what must differ from the original. `planned` is what earlier adaptations set. */
  style(traits: Traits, setting: Setting, planned: Declarations): Declarations | undefined;
  /** Its characteristics as a reader sees them. */
  values(traits: Traits, element: Element, zoom: number): Partial<Record<string, Value>>;
  /** Whether a rule objects to the text, where the value alone cannot tell. */
  objects?(rule: Rule, traits: Traits, setting: Setting): boolean | undefined;
}

interface ReadfitScope {
  adaptations: Adaptation[];
  limits: {
    clamp(value: number, rule: Rule | undefined): number;
    /** Whether a rule with `use` objects to a value that has these names. */
    avoids(rule: Rule | undefined, ...names: string[]): boolean;
    /** The size in px that earlier adaptations have given the text. */
    size(traits: Traits, planned: Declarations): number;
    round(value: number): number;
  };
  backgrounds: {
    MARGIN: number;
    /** The reader's text and background, if they object to the page's. */
    pair(setting: Setting): Color[] | null;
    /** A surface as the rules make it. */
    shown(surface: Surface, setting: Setting): Surface;
    /** A background moved away from black or white until that reaches a ratio on it. */
    deepened(fill: Color, pole: Color, least: number): Color;
    style(surface: Surface, setting: Setting): Declarations;
  };
  hues: { separate(ink: Color, behind: Color, setting: Setting): Color };
}
