// Where each class of node stands, and what its card says.

const LANES = [
  "Questions and queries", "Searches", "Sources", "Documents", "Quotes", "Statements",
  "Report and conflicts", "Entities", "Bookkeeping",
];

/** The types that can be shown or hidden, in the order of the research. */
const TYPES = [
  { name: "Questions", lane: 0, kinds: ["UserRequest"], on: true },
  { name: "Queries", lane: 0, kinds: ["Query"], on: true },
  { name: "Searches", lane: 1, kinds: ["SearchRun"] },
  { name: "Sources", lane: 2, kinds: ["Source"], on: true },
  { name: "Documents", lane: 3, kinds: ["Document", "Assessment"] },
  { name: "Quotes", lane: 4, kinds: ["Evidence"], on: true },
  { name: "Statements", lane: 5, kinds: ["Statement"], on: true },
  { name: "Report", lane: 6, kinds: ["ReportSection", "Sentence"], on: true },
  { name: "Claims", lane: 6, kinds: ["DraftClaim"], on: true },
  { name: "Conflicts", lane: 6, kinds: ["Conflict", "Side"], on: true },
  { name: "Rulings", lane: 6, kinds: ["Ruling"], on: true },
  { name: "Analyses", lane: 6, kinds: ["Analysis"] },
  { name: "Earlier versions", lane: 6, kinds: [] },
  { name: "Entities", lane: 7, kinds: ["Entity"] },
  { name: "Bookkeeping", lane: 8, kinds: [] },
];

const NOUNS = new Map([
  ["UserRequest", "question"], ["SearchRun", "search"], ["Evidence", "quote"],
  ["ReportSection", "section"], ["DraftClaim", "claim"],
]);
const LABELS = ["question", "title", "prefLabel", "label", "words", "text", "exact", "note", "url"];
const TAGS = [
  "status", "outcome", "publisher", "published", "standing", "kind", "verdict", "author",
];
const FLAGS = ["unverified", "withdrawn", "pinned", "snippet"];

const spaced = (name) => name.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase();
const nounOf = (node) => NOUNS.get(node.kind) ?? spaced(node.kind);
const isRevised = (node) => node.linking("wasRevisionOf").length > 0;

function isEarlier(node) {
  const sections = node.linking("hasSentence");
  return isRevised(node) || (sections.length > 0 && sections.every(isRevised));
}

function typeOf(node) {
  const fits = isEarlier(node)
    ? (type) => type.name === "Earlier versions"
    : (type) => type.kinds.includes(node.kind);
  return TYPES.find(fits) ?? TYPES.at(-1);
}

/** Return a value of one of a quote's two selectors. */
function selected(quote, name) {
  return quote.linked("hasSelector").map((one) => one.value(name)).find((v) => v !== undefined);
}

function labelOf(node) {
  const own = LABELS.map((name) => node.value(name)).find(Boolean);
  if (node.kind === "Evidence") return `“${selected(node, "exact") ?? ""}”`;
  if (node.kind === "Document") return (own ?? "").slice(0, 200);
  return own ?? node.value("name") ?? node.value("reason") ?? nounOf(node);
}

/** Whether a person's ruling on the node itself has set it aside. */
function isRejected(node) {
  return node.linking("hasTarget").some(
    (ruling) => ruling.value("verdict") === "reject" && !isRevised(ruling),
  );
}

/** Return the line that says what a node is and how it stands. */
function captionOf(node) {
  const tags = TAGS.map((name) => {
    const value = node.value(name);
    return name === "publisher" ? value : value?.replaceAll("_", " ");
  });
  return [
    nounOf(node),
    isEarlier(node) && "earlier version",
    ...FLAGS.filter((name) => node.value(name) === "true"),
    isRejected(node) && "rejected",
    node.linked("hasConflict").length && "in conflict",
    node.linked("copyOf").length && "copy",
    node.linked("duplicateOf").length && "duplicate",
    node.value("page") && `page ${node.value("page")}`,
    ...tags,
  ].filter(Boolean).join(" · ");
}
