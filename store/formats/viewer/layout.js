// Gives each node a lane and a row. A source stands beside its quotes and statements, so that
// the many edges between them stay short however large the research is.

const [FIRST_ALIGNED, LAST_ALIGNED] = [LANES.indexOf("Sources"), LANES.indexOf("Statements")];

function positionOf(node) {
  const own = node.value("position") ?? selected(node, "start") ?? node.value("start");
  return own === undefined ? -Number(node.value("severity") ?? 0) : Number(own);
}

const byPosition = (a, b) =>
  TYPES.indexOf(a.type) - TYPES.indexOf(b.type) ||
  positionOf(a) - positionOf(b) ||
  a.label.localeCompare(b.label);

/** Return the nodes in reading order, with what the report cites first. */
function readingOrder(nodes) {
  const sorted = nodes.toSorted(byPosition);
  const sentences = sorted
    .filter((node) => node.kind === "ReportSection" && !isRevised(node))
    .flatMap((section) => section.linked("hasSentence").sort(byPosition));
  const cited = new Set(sentences.flatMap((sentence) => [...upstream([sentence])]));
  const sources = [...cited].filter((node) => node.kind === "Source");
  const quoted = sorted.filter((node) => node.kind === "Source" && downstream([node]).size > 3);
  for (const node of nodes) node.cited = cited.has(node);
  return [...new Set([...sources, ...quoted, ...sorted])];
}

function grouped(nodes, pairs) {
  const groups = new Map(nodes.map((node) => [node, []]));
  for (const [key, member] of pairs) groups.get(key)?.push(member);
  return groups;
}

/** Return the lane, row and depth of indentation of each node, given in reading order. */
function arrange(nodes, edges) {
  const places = new Map();
  const free = LANES.map(() => 0);
  const rank = new Map(nodes.map((node, index) => [node, index]));
  const held = grouped(nodes, nodes.map((node) => [node.holder, node]));
  const fed = grouped(nodes, edges);
  const aligned = (lane) => lane >= FIRST_ALIGNED && lane <= LAST_ALIGNED;

  function place(node, lane, depth, least) {
    if (places.has(node)) return;
    const beside = aligned(lane) ? free.slice(lane, LAST_ALIGNED + 1) : [free[lane]];
    const row = Math.max(least, ...beside);
    places.set(node, { lane, row, depth });
    free[lane] = row + 1;
    for (const next of fed.get(node).sort((a, b) => rank.get(a) - rank.get(b))) {
      if (aligned(lane) && aligned(next.type.lane)) place(next, next.type.lane, 0, row);
    }
    for (const inner of held.get(node)) place(inner, lane, depth + 1, 0);
  }

  // Roots go first. Any node left after them is in a cycle, which an imported graph can have.
  const roots = nodes.filter((node) => !rank.has(node.holder));
  for (const node of [...roots, ...nodes]) place(node, node.type.lane, 0, 0);
  return places;
}
