// Holds what the user has chosen, and shows the graph accordingly.

const state = { nodes: [], types: new Set(), chosen: null, scroll: [0, 0] };
const board = new Board(choose);
const details = new Details(choose);
const count = (number) => number.toLocaleString("en");

function load(text) {
  const nodes = readingOrder(connect(readNodes(text)));
  const question = nodes.find((node) => node.kind === "UserRequest");
  document.title = byId("question").textContent = question?.label ?? "GraphResearcher";
  byId("question").title = document.title;
  byId("search").value = "";
  byId("filters").replaceChildren(
    ...TYPES.filter((type) => nodes.some((node) => node.type === type)).map(filter),
  );
  Object.assign(state, { nodes, types: new Set(TYPES.filter((type) => type.on)), chosen: null });
  show();
  board.viewport.scrollTo(0, 0);
}

function filter(type) {
  const box = element("input", { type: "checkbox", checked: Boolean(type.on), name: type.name });
  box.onchange = () => {
    state.types[box.checked ? "add" : "delete"](type);
    show();
  };
  type.counter = element("small", {});
  return element("label", { className: `lane-${type.lane}` }, box, type.name, type.counter);
}

function show() {
  const { nodes, types, chosen } = state;
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const trail = chosen && trailOf(chosen);
  const found = nodes.filter((node) =>
    trail ? trail.has(node) : words.every((word) => node.words.includes(word)),
  );
  const shown = found.filter((node) => types.has(node.type) || node === chosen);
  const edges = edgesAmong(new Set(shown), (node) => !types.has(node.type));
  for (const type of TYPES.filter((one) => one.counter)) {
    type.counter.textContent = count(found.filter((node) => node.type === type).length);
  }
  const what = chosen ? `The trail of this ${nounOf(chosen)}: ` : words.length ? "Found: " : "";
  const unseen = found.length - shown.length;
  const more = unseen ? `, ${count(unseen)} filtered out` : "";
  byId("status").textContent = found.length
    ? `${what}${count(shown.length)} shown${more}`
    : "Nothing matches the search.";
  byId("clear").hidden = !what;
  details.show(chosen);
  board.draw(arrange(shown, edges), edges, chosen);
}

/** Show only a node's trail, or go back to where the user was before. */
function choose(node) {
  const [before, { viewport }] = [state.chosen, board];
  if (!before) state.scroll = [viewport.scrollLeft, viewport.scrollTop];
  state.chosen = node;
  show();
  viewport.scrollTo(...(node ? [0, 0] : state.scroll));
  board.cards.get(node ?? before)?.button.focus({ preventScroll: !node });
}

function search(words) {
  byId("search").value = words;
  state.chosen = null;
  show();
  board.viewport.scrollTo(0, 0);
}

async function openFile(file) {
  const problem = byId("problem");
  problem.hidden = true;
  try {
    load(await file.text());
  } catch (error) {
    if (!(error instanceof BadExport || error instanceof DOMException)) throw error;
    problem.hidden = false;
    problem.textContent = `${file.name} was not opened: ${error.message}. ` +
      "Choose a file made by “graphresearcher export --format jsonld”.";
  }
}

const KEYS = {
  "/": () => byId("search").select(),
  "+": () => board.zoomTo(board.zoom * 1.25),
  "=": () => board.zoomTo(board.zoom * 1.25),
  "-": () => board.zoomTo(board.zoom / 1.25),
  0: () => board.zoomTo(1),
  Escape: () => (state.chosen ? choose(null) : search("")),
};

function actionOf({ key, shiftKey, target }) {
  if (target === byId("search")) {
    const leave = () => board.current?.button.focus();
    return { Enter: leave, ArrowDown: leave, Escape: KEYS.Escape }[key];
  }
  const step = !details.panel.contains(target) && STEPS[key];
  return step ? () => (shiftKey ? board.pan(step) : board.move(step)) : KEYS[key];
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  event.preventDefault();
  action();
});
byId("search").oninput = (event) => search(event.target.value);
byId("clear").onclick = () => search("");
byId("zoom-in").onclick = KEYS["+"];
byId("zoom-out").onclick = KEYS["-"];
byId("zoom-reset").onclick = KEYS[0];
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  if (target.files.length) await openFile(target.files[0]);
  target.value = "";
};
window.addEventListener("resize", show);
load(byId("data").textContent);
