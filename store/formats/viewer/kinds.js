// Where each class of node stands, and which checkbox shows it.

const LANES = [
  "Questions and queries", "Searches", "Sources", "Stored texts", "Quotes", "Statements",
  "Report and conflicts", "Names", "Bookkeeping",
];

/** The types that can be shown or hidden. The `parts` of a type go with it, but are not counted. */
const TYPES = [
  { name: "Questions", lane: 0, kinds: ["UserRequest"], on: true },
  { name: "Queries", lane: 0, kinds: ["Query"], on: true },
  { name: "Searches", lane: 1, kinds: ["SearchRun"] },
  { name: "Sources", lane: 2, kinds: ["Source"], on: true },
  { name: "Stored texts", lane: 3, kinds: ["Document"], parts: ["Assessment"] },
  { name: "Quotes", lane: 4, kinds: ["Evidence"], on: true },
  { name: "Statements", lane: 5, kinds: ["Statement"], on: true },
  { name: "Report sections", lane: 6, kinds: ["ReportSection"], parts: ["Sentence"], on: true },
  { name: "Calculations", lane: 5, kinds: ["Derivation"], on: true },
  { name: "Grid cells", lane: 6, kinds: ["GridCell"] },
  { name: "Events", lane: 6, kinds: ["TimelineEvent"], parts: ["Account"] },
  { name: "Claims", lane: 6, kinds: ["DraftClaim"], on: true },
  { name: "Conflicts", lane: 6, kinds: ["Conflict"], parts: ["Side"], on: true },
  { name: "Rulings", lane: 6, kinds: ["Ruling"], on: true },
  { name: "Proposals", lane: 6, kinds: [], on: true },
  { name: "Explanations", lane: 6, kinds: ["Analysis"] },
  { name: "Earlier versions", lane: 6, kinds: [] },
  { name: "Names", lane: 7, kinds: ["Entity"] },
  { name: "Bookkeeping", lane: 8, kinds: [] },
];

const isPart = (node) => node.type.parts?.includes(node.kind);

/** Whether a later revision has replaced a node, or an undo has left nothing of a ruling. */
function isEarlier(node) {
  const sections = node.linking("hasSentence");
  const undone = node.linked("undoes").length && node.value("verdict") === "open" && !node.value("note");
  return Boolean(isRevised(node) || undone || (sections.length && sections.every(isRevised)));
}

function typeOf(node) {
  const name = isEarlier(node) ? "Earlier versions" : isProposal(node) && "Proposals";
  const fits = (type) =>
    name ? type.name === name : [...type.kinds, ...(type.parts ?? [])].includes(node.kind);
  return TYPES.find(fits) ?? TYPES.at(-1);
}
