// Runs in a table's page, and lists what a player could not read or reach. Each fault is a sentence.

window.layoutFaults = (() => {
  /** Pixels of overlap that rounding and a glyph's side bearings explain. */
  const SLACK = 1.5;
  /** The share of a line's box, above and below, that has no ink. */
  const LEADING = 0.22;
  const CONTROLS = ":is(button, a[href], input, select, summary, [role=button]):not([data-spot])";
  const SHAPES = "rect, circle, ellipse, polygon, path";
  /** What is not drawn, or was checked when it was new. */
  const SKIPPED = "[hidden], [inert], [data-stowed], .unseen, #symbols, defs, title, style, option, noscript, dialog:not([open]), .menu:not([data-open]), #log li:nth-last-child(n + 12)";
  const client = (name) => import(new URL(`../${name}.js`, document.querySelector("script[type=module]").src));

  /** What has been measured since the page last changed or scrolled. */
  const memories = [];
  const forget = () => memories.forEach((memory) => memory.clear());
  function remembered(measure) {
    const memory = new Map();
    memories.push(memory);
    return (element) => (memory.has(element) ? memory : memory.set(element, measure(element))).get(element);
  }
  const styleOf = remembered((element) => getComputedStyle(element));
  const boxOf = remembered((element) => element.getBoundingClientRect());
  const windowBox = () => new DOMRect(0, 0, document.documentElement.clientWidth, document.documentElement.clientHeight);
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const holds = (box, x, y) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  const outSideways = (box, frame) => box.left < frame.left - SLACK || box.right > frame.right + SLACK;
  const outUpright = (box, frame) => box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;
  const inked = ({ x, y, width, height }) => new DOMRect(x, y + height * LEADING, width, height * (1 - 2 * LEADING));
  const quoted = (text) => `"${text.trim().replace(/\s+/g, " ").slice(0, 50)}"`;

  function nameOf(element) {
    const own = element.id ? `#${element.id}` : element.localName + [...element.classList].map((name) => `.${name}`).join("");
    const part = element.closest("[data-key]")?.dataset.key;
    return part ? `${own} in ${part}` : own;
  }

  /** The elements around one that can cut it off, from the inside out. One that is taken out of the flow escapes some. */
  const holdersOf = remembered((element) => [...findHolders(element)]);
  function* findHolders(element) {
    let escaping = false;
    for (let holder = element; holder !== document.body; holder = holder.parentElement) {
      const { display, position } = styleOf(holder);
      if (escaping && position === "static") continue;
      if (display !== "contents" && display !== "inline") yield holder;
      if (position === "fixed") return;
      escaping = position === "absolute";
    }
  }

  function* textsIn(element) {
    if (element.matches(SKIPPED)) return;
    if (element instanceof HTMLElement && (styleOf(element).display === "none" || styleOf(element).clipPath === "inset(50%)")) return;
    if (element instanceof SVGSVGElement) return yield* element.querySelectorAll("text:not(defs *, symbol *)");
    for (const child of element.childNodes) {
      if (child instanceof Element) yield* textsIn(child);
      else if (child instanceof Text && child.data.trim()) yield child;
    }
  }

  const edgesOf = remembered((holder) => {
    const { overflowX, overflowY, contain } = styleOf(holder);
    return { overflowX, overflowY, bounds: contain.includes("paint") || holder.matches("button, .button, .panel, .prompt, .badge, #stage") };
  });

  /** What cuts off a box of text, or what it spills from. Scrolling brings all that is inside a scroller into sight. */
  function cutterOf(box, element) {
    let [sideways, upright] = [true, true];
    for (const holder of holdersOf(element)) {
      const { overflowX, overflowY, bounds } = edgesOf(holder);
      const frame = boxOf(holder);
      if (scrolls(overflowX)) sideways = false;
      if (scrolls(overflowY)) upright = false;
      if (sideways && (bounds || overflowX !== "visible") && outSideways(box, frame)) return nameOf(holder);
      if (upright && (bounds || overflowY !== "visible") && outUpright(box, frame)) return nameOf(holder);
      if (scrolls(overflowX) && holder.id !== "viewport" && holder.scrollWidth > holder.clientWidth + SLACK && outSideways(box, frame)) return nameOf(holder);
    }
    return (sideways && outSideways(box, windowBox())) || (upright && outUpright(box, windowBox())) ? "the window" : null;
  }

  function htmlFault(text) {
    if (!text.parentElement.checkVisibility({ visibilityProperty: true }) && styleOf(text.parentElement).display !== "contents") return null;
    const range = document.createRange();
    range.selectNodeContents(text);
    const box = range.getBoundingClientRect();
    const margin = (range.getClientRects()[0]?.height ?? 0) * LEADING;
    const cutter = box.width && cutterOf(new DOMRect(box.x, box.y + margin, box.width, box.height - 2 * margin), text.parentElement);
    return cutter && `The text ${quoted(text.data)} runs out of ${cutter}.`;
  }

  const isFilled = remembered((shape) => shape.matches(SHAPES) && !/none|rgba.*, 0\)/.test(styleOf(shape).fill));

  /** The filled shape that a text is written on: the last one before it, among its siblings, that lies under its middle. */
  function groundOf(text, box) {
    if (styleOf(text).paintOrder.startsWith("stroke")) return null; // it has an outline so as to lie over anything
    for (let shape = text.previousElementSibling; shape; shape = shape.previousElementSibling) {
      if (!isFilled(shape)) continue;
      const ground = boxOf(shape);
      if (ground.height >= box.height && holds(ground, box.x + box.width / 2, box.y + box.height / 2)) return ground;
    }
  }

  function svgFault(text) {
    const box = inked(boxOf(text));
    const drawing = text.closest("svg:not(svg *)");
    if (!box.width || !boxOf(drawing).height) return null;
    const ground = groundOf(text, box);
    const cuts = drawing.id === "board" || styleOf(drawing).overflowX !== "visible";
    let cutter = cuts && (outSideways(box, boxOf(drawing)) || outUpright(box, boxOf(drawing))) && nameOf(drawing);
    cutter ||= ground && outSideways(box, ground) && `its shape (${nameOf(text)})`;
    cutter ||= drawing.id !== "board" && cutterOf(box, drawing.parentElement);
    return cutter && `The text ${quoted(text.textContent)} runs out of ${cutter}.`;
  }

  /** The lines of a text that are in sight, with what they are written on. */
  function linesOf(text) {
    const ground = text.parentElement.closest(".first-steps, .panel, .prompt, .end, .bar, [data-key]");
    if (!ground || !text.parentElement.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return [];
    const frames = [...holdersOf(text.parentElement)].filter((holder) => edgesOf(holder).overflowY !== "visible").map(boxOf);
    const range = document.createRange();
    range.selectNodeContents(text);
    const boxes = [...range.getClientRects()].map(inked).filter((box) => !frames.some((frame) => outSideways(box, frame) || outUpright(box, frame)));
    return boxes.map((box) => ({ text, ground, box }));
  }

  /** Only the page's own text is compared. In a drawing, a piece may well stand on a name. */
  function overlapFaults(texts) {
    const lines = texts.filter((text) => text instanceof Text).flatMap(linesOf);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 * SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2 * SLACK;
    return lines.flatMap((line, place) =>
      lines
        .slice(0, place)
        .filter((other) => other.ground === line.ground && other.text !== line.text && meet(line.box, other.box))
        .map((other) => `The text ${quoted(line.text.data)} lies over ${quoted(other.text.data)} in ${nameOf(line.ground)}.`),
    );
  }

  /** The ending's last buttons stay in sight over the rest, so each of its controls is judged once it is scrolled to. */
  function reachFault(control) {
    const ending = control.closest(".end");
    if (!ending) return controlFault(control);
    const top = ending.scrollTop;
    control.scrollIntoView({ block: "center" });
    forget();
    const fault = controlFault(control, true);
    ending.scrollTop = top;
    forget();
    return fault;
  }

  /** A button must be free at its middle and most other points. A spot may lie under a piece, if some of it shows. */
  function controlFault(control, scrolledTo = false) {
    const box = boxOf(control);
    const scrollers = [...holdersOf(control.parentElement)].filter((holder) => scrolls(edgesOf(holder).overflowY)).map(boxOf);
    if (!scrolledTo && scrollers.some((frame) => frame.height >= 24 && (outSideways(box, frame) || outUpright(box, frame)))) return null;
    const shares = control.matches("[data-spot]") ? [0.5, 0.3, 0.7, 0.12, 0.88] : [0.5, 0.25, 0.75];
    const { x, y, width, height } = control.matches("a") ? control.getClientRects()[0] : box;
    const topAt = ([across, down]) => document.elementFromPoint(x + across * width, y + down * height);
    const isFree = (point) => control.contains(topAt(point)) || topAt(point)?.closest("[data-arrow], .menu[data-open], label");
    const points = shares.flatMap((across) => shares.map((down) => [across, down]));
    const free = control.matches("[data-spot]") ? points.some(isFree) : [points[0], points[4], points[8]].every(isFree);
    if (free) return null;
    const cover = topAt(points.find((point) => !isFree(point)));
    return `The control ${quoted(control.ariaLabel ?? control.textContent)} is ${cover ? `under ${nameOf(cover)}` : "outside the window"}.`;
  }

  function wordingFaults() {
    if (!matchMedia("(pointer: coarse)").matches) return [];
    const page = document.querySelector(".play-area").cloneNode(true);
    for (const typed of page.querySelectorAll("bdi, .said")) typed.remove();
    return (page.innerHTML.match(/[^<>"]{0,30}\bclick(s|ed|ing)?\b(?!\u202c)[^<>"]{0,20}/gi) ?? []).map((words) => `A touch screen says ${quoted(words)}.`);
  }

  function faultsInSight(offers, isShown) {
    forget();
    const root = document.querySelector("dialog:modal") ?? document.body;
    const controls = [...root.querySelectorAll(CONTROLS), ...offers(root).filter((offer) => offer.matches("[data-spot]"))];
    const texts = [...textsIn(root)];
    return [
      ...texts.map((text) => (text instanceof Text ? htmlFault(text) : svgFault(text))),
      ...overlapFaults(texts),
      ...controls.filter((control) => isShown(control) && styleOf(control).visibility === "visible" && !control.closest(SKIPPED)).map(reachFault),
    ].filter(Boolean);
  }

  /** With `everyTab`, it opens each closed tab in turn, and then the one that was open. */
  return async (everyTab) => {
    const [{ offers }, { isShown }] = await Promise.all(["table/click-paths", "shared/dom"].map(client));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))); // the stage fits its card then
    const faults = [...faultsInSight(offers, isShown), ...wordingFaults()];
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > windowBox().width || scrollHeight > windowBox().height) faults.push("The page scrolls.");
    const aside = document.querySelector(".aside:not(:has(.lobby))");
    if (aside && aside.scrollHeight > aside.clientHeight + SLACK) faults.push("The stage, the log and the chat do not fit their column.");
    const open = document.querySelector("#tabs [aria-pressed=true]");
    const closed = everyTab ? [...document.querySelectorAll("#tabs [aria-pressed=false]")] : [];
    for (const tab of closed) {
      tab.click();
      faults.push(...faultsInSight(offers, isShown).filter((fault) => !/#moment|#stage/.test(fault))); // not yet fitted again
    }
    if (closed.length) open.click();
    return [...new Set(faults)];
  };
})();
