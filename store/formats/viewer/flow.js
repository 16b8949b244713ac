// What comes from what: the edges that are drawn, and that a trail follows.

/** Properties whose subject comes before their object, and those whose object comes first. */
const ONWARD = [
  "hasQuery", "parentOf", "searchedBy", "foundSource", "hasDocument", "extractedStatement",
  "hasConflict", "mentions", "assertedBy", "hasSelector",
];
const BACKWARD = [
  "hasSource", "supportedBy", "contradictedBy", "uses", "member", "hasSentence", "hasSide",
  "hasTarget", "resolvesGap", "assesses",
];

/** Return the nodes themselves and all that `next` leads to from them. */
function reach(nodes, next) {
  const found = new Set(nodes);
  for (const node of found) for (const other of next(node)) found.add(other);
  return found;
}

const upstream = (nodes) => reach(nodes, (node) => node.before);
const downstream = (nodes) => reach(nodes, (node) => node.after);

function origins(node) {
  const queries = node.kind === "Statement" ? node.linked("answers") : [];
  const told = node.kind === "Account" ? node.linked("statement", "event") : [];
  // A grid's cell has searches too, but stands after what they found.
  const earlier = node.linking(...ONWARD).filter((one) => one.kind !== "GridCell");
  return [...new Set([...earlier, ...node.linked(...BACKWARD), ...queries, ...told])];
}

/** Return the node under which another is indented, if there is one. */
function holderOf(node) {
  const holders = [
    ...node.linking("parentOf"),
    ...node.linking("hasQuery", "hasSentence", "hasSide"),
    ...node.linked("hasTarget", "resolvesGap", "event"),
  ];
  return holders.find((one) => !isRevised(one)) ?? holders[0];
}

/** Give each node its type, its words, its holder, and what lies `before` and `after` it. */
function connect(nodes) {
  const all = new Map(nodes.map((node) => [node, origins(node)]));
  const next = (node) => all.get(node);
  for (const node of nodes) {
    const [label, caption] = [labelOf(node), captionOf(node)];
    // An edge that only shortcuts a longer path would cross lanes and add nothing.
    const indirect = next(node).length > 1 ? reach(next(node).flatMap(next), next) : new Set();
    const before = next(node).filter((one) => !indirect.has(one));
    Object.assign(node, { label, caption, before, type: typeOf(node), after: [] });
    Object.assign(node, { holder: holderOf(node), words: searchTextOf(node) });
  }
  for (const node of nodes) for (const one of node.before) one.after.push(node);
  return nodes;
}

/** Return all that a node came from, and all that came of it. */
function trailOf(node) {
  const trail = [...new Set([...upstream([node]), ...downstream([node])])];
  // One source serves many queries, so a path through it can lead to unrelated nodes.
  const belongs = node.kind === "Query" ? answering(node) : asking(node, trail);
  return new Set(trail.filter((one) => one === node || belongs(one)));
}

const ofKind = (kind, nodes) => [...nodes].filter((one) => one.kind === kind);

/** Return a test that leaves out the statements for other queries than this and its children. */
function answering(query) {
  const queries = ofKind("Query", downstream([query]));
  const answers = ofKind("Statement", queries.flatMap((one) => one.linking("answers")));
  const kept = new Set([...upstream(answers), ...downstream(answers)]);
  return (one) =>
    one.type.lane <= LANES.indexOf("Documents") || kept.has(one) || queries.includes(one.holder);
}

/** Return a test that leaves out the queries and searches that no statement of a trail answers. */
function asking(node, trail) {
  const queries = ofKind("Statement", trail).flatMap((one) => one.linked("answers"));
  if (!queries.length || node.type.lane <= LANES.indexOf("Documents")) return () => true;
  const kept = upstream([...queries, ...queries.flatMap((one) => one.linked("searchedBy"))]);
  return (one) => one.type.lane >= LANES.indexOf("Sources") || kept.has(one);
}

/** Return the pairs of shown nodes to join. An edge passes through the types that are hidden. */
function edgesAmong(shown, hidden) {
  return [...shown].flatMap((from) =>
    [...reach(from.after, (node) => (!shown.has(node) && hidden(node) ? node.after : []))]
      .filter((to) => shown.has(to))
      .map((to) => [from, to]),
  );
}
