// Holds what the user has chosen, and shows the graph accordingly.

/**
 * A view is the whole graph, the matches of a search, the list of conflicts, or one node's trail.
 * With `unticked`, it also shows the types whose boxes are not ticked.
 */
const WHOLE = { words: "", conflicts: false, chosen: null, unticked: false, scroll: [0, 0] };
const state = { nodes: [], types: new Set(), view: WHOLE, history: [] };
const board = new Board(choose);
const details = new Details(choose, closePanel);
const count = (number) => number.toLocaleString("en");

function load(text) {
  const nodes = readingOrder(connect(readNodes(text)));
  const question = nodes.find((node) => node.kind === "UserRequest");
  const conflicts = ofKind("Conflict", nodes).length;
  document.title = byId("question").textContent = question?.label ?? "GraphResearcher";
  byId("question").title = document.title;
  byId("conflicts").hidden = !conflicts;
  byId("conflicts").textContent = `${count(conflicts)} ${conflicts > 1 ? "conflicts" : "conflict"}`;
  byId("filters").replaceChildren(
    ...TYPES.filter((type) => nodes.some((node) => node.type === type)).map(filter),
  );
  Object.assign(state, { nodes, types: new Set(TYPES.filter((type) => type.on)), history: [] });
  enter(WHOLE);
}

function filter(type) {
  const box = element("input", { type: "checkbox", checked: Boolean(type.on), name: type.name });
  box.onchange = () => {
    state.types[box.checked ? "add" : "delete"](type);
    state.view = { ...state.view, unticked: false };
    show();
  };
  type.counter = element("small", {});
  return element("label", { className: `lane-${type.lane}` }, box, type.name, type.counter);
}

/** Return the nodes of a view, and the words that introduce their count. */
function nodesOf({ words, conflicts, chosen }) {
  const among = (set) => state.nodes.filter((node) => set.has(node));
  if (chosen) return [among(trailOf(chosen)), `The trail of this ${nounOf(chosen)}: `];
  if (conflicts) {
    const parts = (node) => [...node.linked("hasSide"), ...node.linking("hasTarget")];
    const current = (node) => parts(node).filter((one) => !isEarlier(one));
    return [among(reach(ofKind("Conflict", state.nodes), current)), "Conflicts and their sides: "];
  }
  const terms = folded(words).split(/\s+/).filter(Boolean);
  if (!terms.length) return [state.nodes, ""];
  const matches = (node) =>
    !node.linking("hasSelector").length && terms.every((term) => node.words.includes(term));
  return [state.nodes.filter(matches), "Found: "];
}

function show() {
  const { types, view } = state;
  const [found, what] = nodesOf(view);
  const ticked = found.filter((node) => types.has(node.type) || node === view.chosen);
  const shown = view.unticked || (what && !ticked.length) ? found : ticked;
  const edges = edgesAmong(new Set(shown), (node) => !types.has(node.type));
  for (const type of TYPES.filter((one) => one.counter)) {
    const counted = found.filter((node) => node.type === type && !isPart(node));
    type.counter.textContent = count(counted.length);
  }
  const status = found.length ? `${what}${count(shown.length)} cards` : "Nothing matches the search.";
  byId("status").textContent = status.replace(/\b1 cards$/, "1 card");
  byId("more").hidden = !what || found.length === shown.length;
  byId("more").textContent = `Show ${count(found.length - shown.length)} more, of unticked types`;
  byId("back").hidden = !state.history.length;
  details.show(view.chosen);
  board.draw(arrange(shown, edges), edges, view.chosen);
}

function enter(view) {
  state.view = view;
  if (byId("search").value !== view.words) byId("search").value = view.words;
  show();
  board.viewport.scrollTo(...view.scroll);
}

/** Go to another view, and remember this one for Esc. */
function go(changes) {
  const { scrollLeft, scrollTop } = board.viewport;
  state.history.push({ ...state.view, scroll: [scrollLeft, scrollTop] });
  enter({ ...WHOLE, ...changes });
}

/** Go back one view, with the focus on the card that led away from it. */
function back() {
  if (!state.history.length) return;
  const left = state.view.chosen;
  enter(state.history.pop());
  const card = board.cards.get(left) ?? board.current;
  card?.button.focus({ preventScroll: true });
}

function closePanel() {
  while (state.history.at(-1)?.chosen) state.history.pop();
  back();
}

function choose(node) {
  if (node !== state.view.chosen) go({ chosen: node, words: state.view.words });
  board.cards.get(node).button.focus();
}

/** Show what matches. All the typing of one search is one step. */
function search(words) {
  if (state.view.chosen || !state.view.words) go({ words });
  else if (words) enter({ ...WHOLE, words });
  else if (state.history.at(-1).words) enter(WHOLE);
  else back();
}

function listConflicts() {
  if (byId("conflicts").hidden) return;
  if (!state.view.conflicts) go({ conflicts: true, unticked: true });
  board.current.button.focus();
}
