// Draws the cards and edges, and handles moving, panning and zooming.

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** Make an element. Children that are strings become text, never markup. */
function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const [MARGIN, TOP, GUTTER, INDENT, SPACING] = [14, 40, 52, 10, 6];
const [CAPTION_HEIGHT, LINE_HEIGHT] = [22, 16];
const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

class Board {
  viewport = byId("viewport");
  canvas = byId("canvas");
  cards = new Map();
  paths = [];
  zoom = 1;

  constructor(choose) {
    this.choose = choose;
    this.viewport.addEventListener("pointerdown", (event) => this.drag(event));
    this.viewport.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomTo(this.zoom * Math.exp(-clamp(event.deltaY, -40, 40) / 200), event);
    }, { passive: false });
  }

  draw(places, edges, chosen) {
    const spots = [...places.values()];
    const lanes = [...new Set(spots.map((spot) => spot.lane))].sort();
    const rows = spots.reduce((most, spot) => Math.max(most, spot.row + 1), 0);
    const room = this.viewport.clientWidth - 2 * MARGIN + GUTTER;
    const width = clamp(Math.floor(room / lanes.length) - GUTTER, 136, 420);
    const tallest = (this.viewport.offsetHeight - TOP) / rows - CAPTION_HEIGHT - SPACING;
    const lines = clamp(Math.floor(tallest / LINE_HEIGHT), 2, 5);
    const height = CAPTION_HEIGHT + lines * LINE_HEIGHT;
    const left = (lane) => MARGIN + lanes.indexOf(lane) * (width + GUTTER);
    this.canvas.style.setProperty("--lines", lines);
    this.size(this.canvas, {
      width: lanes.length * (width + GUTTER) - GUTTER + 2 * MARGIN,
      height: TOP + rows * (height + SPACING) + MARGIN,
    });
    byId("lanes").replaceChildren(...lanes.map((lane) =>
      this.size(element("h2", {}, LANES[lane]), { left: left(lane), width: width + GUTTER }),
    ));
    this.cards = new Map([...places].map(([node, { lane, row, depth }]) => {
      const indent = INDENT * Math.min(depth, 4);
      const top = TOP + row * (height + SPACING);
      const box = { left: left(lane) + indent, top, width: width - indent, height };
      const button = this.size(this.card(node, node === chosen), box);
      return [node, { button, box, row, column: lanes.indexOf(lane) }];
    }));
    const column = (node) => this.cards.get(node).column;
    this.paths = edges.filter(([from, to]) => column(from) < column(to)).map((e) => this.edge(...e));
    this.fill(byId("cards"), [...this.cards.values()].map((card) => card.button));
    this.fill(byId("edges"), this.paths.map((one) => one.path));
    this.current = this.cards.get(chosen) ?? this.nearest(0, 0);
    if (this.current) this.current.button.tabIndex = 0;
  }

  fill(parent, children) {
    parent.replaceChildren();
    for (const child of children) parent.append(child);
  }

  size(target, box) {
    for (const [name, pixels] of Object.entries(box)) target.style[name] = `${pixels}px`;
    return target;
  }

  card(node, chosen) {
    const button = element(
      "button",
      { className: `card lane-${node.type.lane}`, tabIndex: -1, title: node.label.slice(0, 600) },
      element("small", {}, node.caption),
      element("span", { dir: "auto" }, node.label),
    );
    button.dataset.kind = node.kind;
    button.classList.toggle("cited", node.cited);
    button.dataset.standing = isSetAside(node) ? "set aside" : standingOf(node) ?? "";
    button.ariaCurrent = chosen;
    button.onclick = () => this.choose(node);
    button.onpointerenter = () => this.highlight(node);
    button.onpointerleave = () => this.highlight(null);
    button.onfocus = () => {
      this.current.button.tabIndex = -1;
      this.current = this.cards.get(node);
      button.tabIndex = 0;
      this.highlight(node);
    };
    return button;
  }

  edge(from, to) {
    const [a, b] = [this.cards.get(from).box, this.cards.get(to).box];
    const [x1, y1, x2, y2] = [a.left + a.width, a.top + a.height / 2, b.left, b.top + b.height / 2];
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("d", `M${x1} ${y1}C${x1 + GUTTER / 2} ${y1} ${x2 - GUTTER / 2} ${y2} ${x2} ${y2}`);
    // An edge that leaves the screen or passes behind a lane stays faint until it is highlighted.
    const far = Math.abs(y2 - y1) > this.viewport.offsetHeight || x2 - x1 > a.width + GUTTER;
    path.classList.toggle("far", far);
    path.classList.toggle("against", to.linked("contradictedBy").includes(from));
    return { from, to, path };
  }

  highlight(node) {
    for (const { from, to, path } of this.paths) {
      path.classList.toggle("lit", node === from || node === to);
    }
  }

  nearest(column, row, allowed = () => true) {
    const distance = (card) => Math.abs(card.row - row);
    const cards = [...this.cards.values()].filter((one) => one.column === column && allowed(one));
    return cards.sort((a, b) => distance(a) - distance(b))[0];
  }

  /** Focus the next card in a direction, along an edge if there is one. */
  move([across, down]) {
    const here = this.current;
    if (!here) return;
    const joined = new Set(this.paths.flatMap(({ from, to }) => {
      const ends = [this.cards.get(from), this.cards.get(to)];
      return ends.includes(here) ? ends : [];
    }));
    const column = here.column + across;
    const next = down
      ? this.nearest(column, here.row, (card) => Math.sign(card.row - here.row) === down)
      : this.nearest(column, here.row, (card) => joined.has(card)) ?? this.nearest(column, here.row);
    const entering = document.activeElement !== here.button;
    (entering ? here : next ?? here).button.focus();
  }

  pan([across, down]) {
    this.viewport.scrollBy(across * 160, down * 160);
  }

  drag(start) {
    if (start.pointerType !== "mouse" || start.button || start.target.closest(".card")) return;
    if (start.target === this.viewport && start.offsetX >= this.viewport.clientWidth) return;
    const { scrollLeft, scrollTop } = this.viewport;
    this.viewport.setPointerCapture(start.pointerId);
    this.viewport.onpointermove = (now) =>
      this.viewport.scrollTo(scrollLeft + start.x - now.x, scrollTop + start.y - now.y);
    this.viewport.onlostpointercapture = () => (this.viewport.onpointermove = null);
  }

  /** Zoom, keeping in place what is under a point, or else the top left corner. */
  zoomTo(wanted, point) {
    const frame = this.viewport.getBoundingClientRect();
    const [x, y] = point ? [point.x - frame.x, point.y - frame.y] : [0, 0];
    const { scrollLeft, scrollTop } = this.viewport;
    const ratio = clamp(wanted, 0.1, 3) / this.zoom;
    this.zoom *= ratio;
    this.canvas.style.zoom = this.zoom;
    this.viewport.scrollTo((scrollLeft + x) * ratio - x, (scrollTop + y) * ratio - y);
    byId("zoom-reset").textContent = `${Math.round(this.zoom * 100)}%`;
  }
}
