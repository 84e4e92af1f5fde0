// Menu shortcuts. The background registers this folder's scripts while the feature is on.

interface MenuLink {
  /** What the companion knows the link by. It holds no query string. */
  id: string;
  label: string;
  /** Empty for an item that a script follows. */
  href: string;
  element: HTMLElement;
  menu: Element;
}

/** The companion's answer for a site, cached in `storage.local` as `menus:SITE`. */
interface Shortcuts {
  slots: string[];
  /** Every link that the reader has used here, pinned ones and favourites first. */
  order: string[];
  pinned: string[];
  removed: string[];
  reorder: boolean;
  off: boolean;
}

interface MenuEvent {
  kind: "click" | "pin" | "remove" | "reorder" | "off" | "reset";
  item?: string;
  label?: string;
  /** False takes back a pin, a removal or a setting. */
  value?: boolean;
}

/** What the block and the palette show, and what they can do. */
interface MenuPage {
  links: MenuLink[];
  shortcuts: Shortcuts;
  /** Open a link as its menu would. The browser handles a click that asks for a new tab. */
  follow(link: MenuLink, click?: MouseEvent): void;
  tell(event: MenuEvent): Promise<void>;
}

interface Palette {
  /** The palette gets keys this way, since they are kept from the page's own listeners. */
  press(event: KeyboardEvent): void;
  type(text: string): void;
}

interface ReadfitScope {
  NO_SHORTCUTS: Shortcuts;
  /** The selector of what can be a menu's item. */
  MENU_ITEM: string;
  /** An element's children as they are drawn, through open shadow roots and slots. */
  drawnChildren(element: Element): Iterable<Node>;
  /** Text that is shown and read out, and that a page cannot search for. */
  unsearchable(text: string): HTMLElement;
  /** The page's menus, each with the links and link-like items in it. */
  findMenus(root?: Element): Map<Element, HTMLElement[]>;
  /** The links of the page's menus, in the page's order. */
  menuLinks(root?: Element): MenuLink[];
  /** The other site that a link leads to, or else the item that it is nested under, if any. */
  linkContext(link: MenuLink): string;
  /** Sort the lists that hold `order`'s links, and tell whether there were any. */
  reorderMenus(links: MenuLink[], order: string[]): boolean;
  showShortcuts(page: MenuPage, openPalette: () => void): Promise<ReaderSurface | undefined>;
  openPalette(page: MenuPage, closed: () => void): Promise<Palette>;
}
