// The remedies for a fault, the gentlest first. Each call takes one step further.
(() => {
  const { tree, geometry, sheets, traits } = Readfit;
  const { FIX, MARK } = tree;
  // The shares of its growth that text keeps when nothing else has made room for it.
  const ROOMS = [1, 0.6, 0.3, 0];
  // Text backs off together with this many elements around it, so that a row stays even.
  const NEIGHBOURS = 60;
  const MANY_COLUMNS = 4;
  const sheet = sheets.create();
  /** The id of each distinct set of declarations. @type {Map<string, string>} */
  const ids = new Map();
  /** @type {WeakMap<Element, Declarations>} */
  let given = new WeakMap();
  /** How many steps each fault has taken. @type {WeakMap<Node, Record<string, number>>} */
  let steps = new WeakMap();
  /** @type {WeakMap<Element, (() => void)[]>} */
  const trials = new WeakMap();
  /** @type {Set<Element>[]} */
  const [touched, eased] = [new Set(), new Set()];
  let anyEased = false;

  /** @type {(element: Element, declarations: Declarations) => boolean} */
  function give(element, declarations) {
    const before = given.get(element) ?? {};
    if (Object.keys(declarations).every((name) => before[name] === declarations[name])) {
      return touched.has(element);
    }
    // Nothing may be written into what the reader edits.
    if (/** @type {HTMLElement} */ (element.parentElement)?.isContentEditable) return false;
    given.set(element, { ...before, ...declarations });
    touched.add(element);
    return true;
  }

  /** @type {(node: Node, name: string) => number} */
  function advance(node, name) {
    const own = steps.get(node) ?? {};
    steps.set(node, { ...own, [name]: (own[name] ?? 0) + 1 });
    return own[name] ?? 0;
  }

  /** The elements from a piece up to a box. @type {(piece: Piece, box: Element) => Element[]} */
  function pathOf(piece, box) {
    const path = [];
    /** @type {Element | null} */
    let up = geometry.holder(piece);
    for (; up && up !== document.documentElement; up = up === box ? null : tree.parent(up)) {
      path.push(up);
    }
    return path;
  }

  /** Take the text in and around an element one step back to its original. @param {Element} scope */
  function ease(scope) {
    const marked = tree.having(MARK, scope);
    for (let up = tree.parent(scope); up && !marked.length; up = tree.parent(up)) {
      if (up.hasAttribute(MARK)) marked.push(up);
    }
    const fresh = marked.filter((one) => !eased.has(one) && traits.rooms.get(one) !== 0);
    for (const element of fresh) {
      traits.rooms.set(element, ROOMS[ROOMS.indexOf(traits.rooms.get(element) ?? 1) + 1]);
      eased.add(element);
    }
    anyEased = true;
    return marked.some((one) => eased.has(one));
  }

  /** @typedef {(path: Element[], spill: Spill) => boolean} Remedy */

  /** @type {(path: Element[], choose: (style: CSSStyleDeclaration, element: Element) => Declarations | false) => boolean} */
  const along = (path, choose) =>
    path
      .map((element) => {
        const declarations = choose(getComputedStyle(element), element);
        return declarations && Object.keys(declarations).length > 0 && give(element, declarations);
      })
      .includes(true);

  /** @param {CSSStyleDeclaration} style */
  const isRow = (style) => style.display.endsWith("flex") && style.flexDirection.startsWith("row");
  /** @param {Element} element */
  const isShort = (element) => element.getBoundingClientRect().height < innerHeight / 3;

  /** Let lines and short rows wrap, and let boxes be narrower than their longest line. @type {Remedy} */
  const wrap = (path, { box }) =>
    !geometry.isWord(box) &&
    along(path, (style, element) => {
      const wider =
        element !== box &&
        !geometry.isWord(element) &&
        style.display !== "inline" &&
        !style.display.startsWith("table") &&
        element.getBoundingClientRect().width > (tree.parent(element)?.clientWidth || Infinity) + 1;
      return {
        ...(style.getPropertyValue("text-wrap-mode") === "nowrap" &&
          !geometry.isWord(element) && { "text-wrap-mode": "wrap" }),
        ...(isRow(style) &&
          style.flexWrap === "nowrap" &&
          element.childElementCount > 1 &&
          isShort(element) &&
          element.scrollWidth > element.clientWidth + 1 && { "flex-wrap": "wrap" }),
        ...(wider && { "max-width": "100%", "min-width": "0", "box-sizing": "border-box" }),
      };
    });

  /** A box too narrow for one word, such as a badge or a label, widens. @type {Remedy} */
  const widen = (path, { box }) => {
    const em = parseFloat(getComputedStyle(path[0]).fontSize);
    const word = geometry.isWord(box);
    const least = word ? "max-content" : "min-content";
    return (
      (word || box.clientWidth < 7 * em) && give(box, { "min-width": least, "flex-shrink": "0" })
    );
  };

  /** @type {Remedy} */
  const breakWords = (path, { box }) => {
    const table = path.findLast((element) => element.localName === "table" && element !== box);
    // Words in many narrow columns would be broken to bits.
    if (table?.querySelector(`th:nth-child(${MANY_COLUMNS})`)) return false;
    // A table is as wide as all its columns, and not only the one that sticks out.
    if (table) {
      return (
        give(table, { "word-break": "break-word", "max-width": "100%" }) &&
        (along(
          [...table.querySelectorAll("td, th, pre")],
          (style) =>
            style.getPropertyValue("text-wrap-mode") === "nowrap" && { "text-wrap-mode": "wrap" },
        ) ||
          true)
      );
    }
    return (
      !geometry.isWord(path[0]) &&
      along(path, (style, element) => ({
        ...(element === path[0] && { "word-break": "break-word" }),
        ...(element !== box && style.minWidth === "auto" && { "min-width": "0" }),
      }))
    );
  };

  /** What cannot wrap, such as a formula or a data table, scrolls in a box of its own. @type {Remedy} */
  const scrollAcross = (path) => {
    const formula = path.findIndex((element) => Readfit.looks.of(element)?.kind === "formula");
    if (formula >= 0) {
      return give(path[formula], {
        display: "inline-block",
        "max-width": "100%",
        "overflow-x": "auto",
        "overflow-y": "hidden",
      });
    }
    const table = path.findLast(
      (element) => element.localName === "table" && element.querySelector("th"),
    );
    return !!table && give(table, { display: "block", "max-width": "100%", "overflow-x": "auto" });
  };

  /** @type {Remedy} */
  const wrapRows = (path) =>
    along(
      path,
      (style, element) => isRow(style) && element.childElementCount > 1 && { "flex-wrap": "wrap" },
    );

  /** @type {Remedy} */
  const grow = (path, { box, floater }) => {
    if (floater || box === document.documentElement) return false;
    const style = getComputedStyle(box);
    // A pane that fills the window has nowhere to grow.
    if (
      style.overflowY !== "visible" &&
      box.clientHeight > 0.75 * innerHeight &&
      box.clientHeight <= innerHeight
    ) {
      return false;
    }
    return give(box, {
      height: "auto",
      "min-height": given.get(box)?.["min-height"] ?? style.height,
      "max-height": "none",
      "flex-shrink": "0",
      ...(style.display === "block" &&
        path.some((one) => one !== box && getComputedStyle(one).float !== "none") && {
          display: "flow-root",
        }),
      ...(style.webkitLineClamp !== "none" && { "-webkit-line-clamp": "none" }),
      ...(style.flexBasis !== "auto" &&
        getComputedStyle(tree.parent(box) ?? box).flexDirection === "column" && {
          "flex-basis": "auto",
        }),
    });
  };

  /** @type {Remedy} */
  const scrollDown = (path, { box, floater, effect }) => {
    if (floater) {
      const top = Math.max(0, Math.round(floater.getBoundingClientRect().top));
      return give(floater, {
        "max-height": `calc(100vh - ${top}px)`,
        "min-height": "0",
        "overflow-y": "auto",
        "box-sizing": "border-box",
      });
    }
    if (effect !== "cut" || box.clientHeight < 100) return false;
    return give(box, { "overflow-y": "auto" });
  };

  const REMEDIES = { x: [wrap, widen, breakWords, scrollAcross, wrapRows], y: [grow, scrollDown] };

  /** The largest elements around the pieces that don't hold the floater. @type {(floater: Element, pieces: Set<Piece>) => Element[]} */
  function blocksBeside(floater, pieces) {
    const blocks = [...pieces].map((piece) =>
      pathOf(piece, document.documentElement).findLast(
        (one) => !tree.contains(one, floater) && getComputedStyle(one).display !== "contents",
      ),
    );
    return [...new Set(blocks)].filter((block) => block !== undefined);
  }

  /** Move what a bar at the top has grown over down by as much. @param {Collision} collision */
  function pushDown({ floater, pieces, height = Infinity }) {
    const box = floater.getBoundingClientRect();
    const growth = Math.ceil(box.height - height);
    if (growth < 1 || box.width < 3 * box.height) return [];
    return blocksBeside(floater, pieces).map((block) => [
      block,
      { "margin-top": `${parseFloat(getComputedStyle(block).marginTop) + growth}px` },
    ]);
  }

  /** A small floater joins the flow, which then makes room for it. @param {Collision} collision */
  function anchor({ floater }) {
    const { position, display } = getComputedStyle(floater);
    const small = position === "absolute" && isShort(floater) && tree.isSmall(floater, NEIGHBOURS);
    const parent = floater.parentElement;
    if (!small || !parent || /** @type {HTMLElement} */ (floater).style.top) return [];
    const inline = display === "block" && floater.clientWidth < parent.clientWidth / 2;
    return [
      [
        floater,
        {
          position: "relative",
          inset: "auto",
          transform: "none",
          ...(inline && { display: "inline-block" }),
        },
      ],
    ];
  }

  /** The block under a small floater at its top, such as a copy button, starts lower. @param {Collision} collision */
  function makeWay({ floater, pieces }) {
    const { top, bottom } = floater.getBoundingClientRect();
    return blocksBeside(floater, pieces).flatMap((block) => {
      const depth = Math.ceil(bottom - block.getBoundingClientRect().top);
      const atTop =
        depth > 0 && depth < 2 * (bottom - top) && isShort(floater) && block.clientHeight > 0;
      return atTop ? [[block, { "padding-top": `${depth}px` }]] : [];
    });
  }

  const PARTINGS = [pushDown, anchor, makeWay];

  Readfit.fixes = {
    spill(spill) {
      const { box, axis, floater } = spill;
      if (spill.effect === "broken") {
        const whole = {
          "min-width": "max-content",
          "flex-shrink": "0",
          "text-wrap-mode": "nowrap",
        };
        return !advance(box, "broken") && give(box, whole) ? [box] : [];
      }
      const remedies = REMEDIES[axis];
      /** @type {Element[]} */
      const changed = [];
      for (const piece of spill.pieces.keys()) {
        const path = pathOf(piece, floater ?? box);
        if (!path.length) continue;
        const formula = path.findIndex((element) => Readfit.looks.of(element)?.kind === "formula");
        if (formula > 0) path.splice(0, formula);
        const top = geometry.unit(path[0], floater ?? box, axis === "y" ? 1500 : 300);
        // The steps count for each text in each box, since each may need another remedy.
        const name = `${axis}${path.length}`;
        let done = false;
        for (let step = advance(piece, name); !done; step = advance(piece, name)) {
          if (step >= remedies.length) {
            done = ease(geometry.unit(path[0], floater ?? box, NEIGHBOURS)) || ease(top);
            break;
          }
          if ((done = remedies[step](path, spill))) break;
        }
        if (done) changed.push(top);
      }
      return changed;
    },

    collision(collision) {
      const { floater, pieces } = collision;
      const scopes = [floater, ...[...pieces].map(geometry.holder)];
      // A remedy that did not part them is taken back.
      for (const undo of trials.get(floater)?.splice(0) ?? []) undo();
      for (
        let step = advance(floater, "over");
        step < PARTINGS.length;
        step = advance(floater, "over")
      ) {
        const moves = /** @type {[Element, Declarations][]} */ (PARTINGS[step](collision));
        trials.set(
          floater,
          moves.map(([element, declarations]) => {
            const before = given.get(element) ?? {};
            give(element, declarations);
            return () => touched.add(element) && given.set(element, before);
          }),
        );
        if (moves.length) return scopes;
      }
      const small = tree.isSmall(floater, NEIGHBOURS);
      const others = scopes.slice(1).map((scope) => geometry.unit(scope, null, NEIGHBOURS / 4));
      const backed = [...(small ? [floater] : []), ...others].map(ease).includes(true);
      return backed || ease(floater) ? scopes : [];
    },

    commit() {
      tree.instantly(() => {
        for (const element of touched) {
          const text = sheets.block(given.get(element) ?? {});
          if (!ids.has(text)) ids.set(text, ids.size.toString(36));
          if (text) element.setAttribute(FIX, ids.get(text) ?? "");
          else element.removeAttribute(FIX);
        }
        const rules = [...ids].map(([text, id]) => `${sheets.selector(FIX, id)}:not(#_){${text}}`);
        sheet.write(rules, Readfit.looks.typeMedia());
      });
      if (eased.size) Readfit.marks.apply([...eased]);
      touched.clear();
      eased.clear();
    },

    remove() {
      for (const element of ids.size ? tree.having(FIX) : []) element.removeAttribute(FIX);
      ids.clear();
      sheet.write([], "all");
      const backed = anyEased ? tree.having(MARK).filter((one) => traits.rooms.has(one)) : [];
      [given, steps, traits.rooms, anyEased] = [new WeakMap(), new WeakMap(), new WeakMap(), false];
      return backed;
    },
  };
})();
