// How the parts of the adaptation engine reach each other. docs/pages.md gives the design.

/** Red, green and blue from 0 to 255, then alpha from 0 to 1. */
type Color = number[];
type Declarations = Record<string, string>;
type Rules = Partial<Record<string, Rule>>;
type Root = Document | ShadowRoot;

/** One layer of what lies behind text. Equal stacks of layers are one object. */
interface Surface {
  id: number;
  under: Surface | null;
  fill: Color;
  /** The colour of the text on the element that paints the layer. */
  ink: Color;
  opacity: number;
  picture: boolean;
  gradient: Color[];
}

/** What an element looks like without Readfit, as far as the rules in force care. */
interface Traits {
  /** An editor or a formula is scaled as a whole, and nothing inside it is marked. */
  kind: "text" | "icon" | "editor" | "formula" | "surface" | "picture";
  /** Computed values, by CSS property. */
  css: Declarations;
  /** Whether it would inherit from a marked element. */
  nested: boolean;
  /** Which of the reader's blocks it is in; 0 for none. */
  block: number;
  /** The share of the change in size and spacing that its place has room for. */
  room: number;
  /** CSS pixels on screen for each of its own. */
  scale: number;
  link?: boolean;
  heading?: boolean;
  field?: boolean;
  root?: boolean;
  /** Its script joins letters. */
  joined?: boolean;
  /** Its ::before or ::after draws an icon with its font. */
  iconBeside?: boolean;
  /** The gap after it in px, if it is a paragraph. */
  gap?: number;
  /** Whether it is a block of running text. */
  prose?: boolean;
  /** The smallest text inside an editor or a formula, in px. */
  smallest?: number;
  surface?: Surface;
  /** Whether `surface` is its own, and not an ancestor's. */
  paints?: boolean;
  /** It is out of the flow, so something other than `surface` may be behind it. */
  adrift?: boolean;
  /** It shares its colour with a marked ancestor on another surface. */
  sharesInk?: boolean;
  /** The page outranks author style sheets here. */
  stubborn?: boolean;
}

interface Look extends Traits {
  id: string;
  key: string;
  /** Characters first seen with this look. */
  chars: number;
  /** What the rules make of it; null until worked out. */
  plan: { type: Declarations; paint: Declarations; changed: string[] } | null;
}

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

interface Sheet {
  /** Make the sheet hold these rules. */
  write(rules: string[], media: string): void;
}

interface Font {
  /** The first family of the stack that is there, in lower case. */
  name: string;
  mono: boolean;

  /** Whether the stack begins with one of the page's own fonts. */
  web: boolean;
  /** The mean advance in running text, in em. */
  advance: number;
}

/** Top, right, bottom and left in the viewport. */
interface Edges {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

/** A text node, a form field or a formula. */
type Piece = Text | Element;

/** Text that sticks out of a box. The root element stands for the viewport. */
interface Spill {
  box: Element;
  axis: "x" | "y";
  /** Whether the text is cut off, must be scrolled to, lies outside in view, or is a word in bits. */
  effect: "cut" | "scroll" | "loose" | "broken";
  /** Each piece, with the share of it that is inside. */
  pieces: Map<Piece, number>;
  /** The fixed element that holds them, if they are off the screen for that reason. */
  floater?: Element;
  /** The box hides some of its content by design, as a carousel does. */
  slides?: boolean;
}

/** Text that lies under or over a box that is out of the flow. */
interface Collision {
  floater: Element;
  pieces: Set<Piece>;
  /** The floater's height without Readfit. */
  height?: number;
}

type Move = [Element, Declarations];
/** `path` leads from the text up to the box. */
type Remedy = (path: Element[], spill: Spill) => Move[];
type Parting = (collision: Collision) => Move[];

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
  color: {
    BLACK: Color;
    WHITE: Color;
    isDark(color: Color): boolean;
    pairName(ink: Color, behind: Color): string;
    parse(css: string): Color;
    hex(color: Color): string;
    over(top: Color, under: Color, opacity?: number): Color;
    luminance(color: Color): number;
    contrast(one: Color, other: Color): number;
    /** OKLCH lightness, chroma, and hue in radians. */
    toLch(color: Color): number[];
    fromLch(lch: number[]): Color;
    /** The nearest colour of the same hue, towards `lightness`, that passes; else that extreme. */
    shift(color: Color, lightness: number, passes: (color: Color) => boolean): Color;
    /** Distance in OKLab, for a reader who lacks the given cones, if any. */
    distance(one: Color, other: Color, lacking?: string): number;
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
  surfaces: {
    canvas(): Surface;
    /** The surface inside an element, which is `under` if the element paints nothing. */
    inside(style: CSSStyleDeclaration, element: Element, under: Surface): Surface;
    /** The colours that a surface shows, or none over a picture. */
    colors(surface: Surface): Color[];
    forget(): void;
  };
  glyphs: {
    font(stack: string): Font;
    genus(stack: string): string;
    isMaths(stack: string): boolean;
    isIcon(text: string, stack: string): boolean;
    /** Drop what was measured. True if any answer given so far is now different. */
    refresh(): boolean;
  };
  faces: {
    quote(family: string): string;
    /** Make exactly these families available, where Readfit has their files. True if any is new. */
    provide(families: string[]): Promise<boolean>;
  };
  tree: {
    MARK: string;
    FIX: string;
    roots(): Root[];
    /** Called with each shadow root when it is first met. */
    onRoot: (root: ShadowRoot) => void;
    shadow(element: Element): ShadowRoot | null;
    parent(node: Node): Element | null;
    children(element: Element): Iterable<Node>;
    contains(outer: Element, node: Node): boolean;
    /** Add an element and all that may show text below it to a list. */
    collect(element: Element, into: Element[]): Element[];
    skips(element: Element): boolean;
    isSmall(element: Element, limit: number): boolean;
    /** Elements with an attribute, in and below `scope`, or everywhere. */
    having(attribute: string, scope?: Element): Element[];
    /** Make a change without setting off the page's transitions. */
    instantly(change: () => void): void;
    /** Take Readfit's attributes off the elements. Gives the function that puts them back. */
    lift(elements: Iterable<Element>, names?: string[]): () => void;
    /** Run `read` while the elements have none of Readfit's attributes. */
    lifted<T>(elements: Iterable<Element>, read: () => T, names?: string[]): T;
    forget(): void;
  };
  sheets: {
    create(): Sheet;
    adopt(root: Root): void;
    /** Run `work` with the elements' `content-visibility` off. */
    unlocked<T>(elements: Element[], work: () => T): T;
    selector(attribute: string, value: string): string;
    block(declarations: Declarations): string;
    /** Replace this frame's user-origin sheet. */
    insist(css: string): Promise<unknown>;
    remove(): void;
  };
  looks: {
    /** True if the page must be read again, because the rules need more than was read. */
    configure(rules: Rules[], zoom: number): boolean;
    /** `asShown` reads backgrounds from the screen, and not from the marks. */
    needs: { reads: string[]; names: Set<string>; paints: boolean; asShown?: boolean };
    setting(block: number): Setting;
    of(element: Element): Look | undefined;
    intern(traits: Traits): Look;
    /** Bring the sheets up to date. True if text that was already marked has changed. */
    publish(): boolean;
    replan(): void;
    insisted(): Promise<unknown>;
    typeMedia(): string;
    changed(): string[];
    /** Whether any text takes other room than it did. */
    reflows(): boolean;
    forget(): void;
  };
  wholes: {
    kind(element: Element, name: string): "editor" | "formula" | undefined;
    /** Take the run of inline boxes around a symbol in a maths font for a formula. */
    noticeSymbol(symbol: Element): void;
    smallest(element: Element, size: number): number;
  };
  stream: {
    /** Add the elements that the parser has made or extended since the last call. */
    take(into: Element[]): void;
    forget(): void;
  };
  traits: {
    blocks: Map<Element, number>;
    rooms: WeakMap<Element, number>;
    ownText(element: Element): string;
    /** A reader of elements as they are styled now. It must not outlive a change to the page. */
    reader(needs: ReadfitScope["looks"]["needs"]): (element: Element) => Traits | null;
    /** The length of the text of the element last read. */
    chars: number;
  };
  marks: {
    /** Read and mark elements. Gives those whose mark changed. */
    apply(elements: Element[]): Element[];
    /** Whether the marks below an element are out of date, judged by a sample. */
    stale(scope: Element): boolean;
    /** Make sure that marks have taken effect, even against the page's !important. */
    insist(elements: Element[]): void;
    /** The elements, with those of their ancestors whose marks they would inherit. */
    withAncestors(elements: Iterable<Element>): Set<Element>;
    remove(): void;
  };
  watch: {
    start(): void;
    /** Follow changes in a subtree while the parser is still at work on the rest. */
    observe(element: Element): void;
    /** Read the whole document again. */
    reread(): void;
    /** Do what is due now. True if more is left. */
    flush(): boolean;
    stop(): void;
  };
  queue: {
    /** Read an element and all below it before the next paint. */
    add(element: Element): void;
    /** The same for an element that may have been restyled, if it turns out that it was. */
    doubt(element: Element): void;
    /** Look for shadow roots, which come without notice. */
    seekShadows(): void;
    schedule(): void;
    /** Do one slice of work. True if more is left. */
    flush(): boolean;
    clear(): void;
  };
  geometry: {
    lines(piece: Piece): Edges[];
    isField(node: Node): boolean;
    /** Whether all its text is one short word, which should not be broken. */
    isWord(element: Element): boolean;
    isShort(element: Element): boolean;
    /** The elements from a piece up to `top`, the root left out. */
    path(piece: Piece, top: Element): Element[];
    holder(piece: Piece): Element;
    /** The padding box, or the viewport for the root. */
    inner(box: Element): Edges;
    meet(one: Edges, other: Edges): Edges;
    /** Visit the visible pieces below an element, entering only the elements that pass. */
    pieces(
      element: Element,
      enters: (child: Element) => boolean,
      visit: (piece: Piece) => void,
    ): void;
    /** The largest element around a node, up to `top`, with at most `limit` elements in it. */
    unit(node: Node, top: Element | null, limit: number): Element;
  };
  audit(scopes: Element[]): { spills: Spill[]; floaters: Element[] };
  spills: {
    /** With `floater`, only its text counts, and the box is the viewport that it is fixed to. */
    examine(box: Element, axis: Spill["axis"], floater?: Element): Spill | null;
    brokenWord(box: Element): Spill | null;
    fieldSpill(field: Element): Spill | null;
    /** The share of a piece that is inside now. */
    inside(spill: Spill, piece: Piece): number;
  };
  collisions: {
    find(floaters: Element[]): Collision[];
    /** Those of each collision's pieces that collide now. */
    remaining(collisions: Collision[]): Piece[][];
    isOpaque(element: Element): boolean;
  };
  remedies: Record<"x" | "y" | "broken", Remedy[]>;
  partings: Parting[];
  fixes: {
    /** Try the next remedy. Gives the elements around what will change; none if no remedy is left. */
    spill(spill: Spill): Element[];
    collision(collision: Collision): Element[];
    /** Write the remedies chosen since the last call. */
    commit(): void;
    /** Let go of the grown boxes that the page has since closed, and give them. */
    review(scopes: Element[]): Element[];
    /** Gives the elements that had backed off, which need new marks. */
    remove(): Element[];
  };
  repair: {
    /** Check the layout in and around an element once the page is quiet. */
    request(scope: Element): void;
    /** Drop every repair and check the whole page, once it is quiet. */
    restart(): void;
    /** Do what is due now. */
    flush(): void;
    stop(): void;
  };
  position: { keep(change: () => void): void };
  outgoing: { guard(signal: AbortSignal): void };
  hold: { release(): void };
  measures: Pick<PageEngine, "measure" | "discomfort" | "unsupported"> & { zoom: number };
}
