// What a node is called, and how it stands, in a reader's words.

const NOUNS = new Map([
  ["UserRequest", "question"], ["SearchRun", "search"], ["Evidence", "quote"],
  ["ReportSection", "section"], ["DraftClaim", "claim"], ["Document", "stored text"],
  ["Assessment", "rating"], ["Entity", "name"], ["Analysis", "explanation"],
  ["Derivation", "calculation"], ["TimelineEvent", "event"],
]);
const LABELS = ["question", "title", "prefLabel", "label", "words", "text", "exact", "note", "url"];
const TAGS = ["status", "outcome", "standing", "kind", "verdict"];
const FLAGS = ["unverified", "withdrawn", "pinned", "snippet", "preprint", "retracted"];

/** Values of the vocabulary that do not explain themselves. */
const PLAIN_VALUES = new Map([
  ["needs_horizontal", "needs more breadth"], ["needs_vertical", "needs more depth"],
  ["sufficient", "answered"], ["blocked", "no answer found"], ["process", "about the research"],
  ["fact", "on a fact"], ["time", "changed over time"], ["scope", "different measures"],
  ["opinion", "opposed judgments"], ["source_quality", "a weak source"],
  ["partly", "partly supported"], ["snippet", "search snippet only"], ["empty", "nothing found"],
]);

const spaced = (name) => name.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toLowerCase();
const plainValue = (value) => value && (PLAIN_VALUES.get(value) ?? spaced(value));

function nounOf(node) {
  if (isProposal(node)) return "proposal";
  if (node.kind === "Sentence" && node.value("style") === "heading") return "heading";
  if (node.kind === "Sentence" && node.value("style") === "cell") return "table cell";
  return NOUNS.get(node.kind) ?? spaced(node.kind);
}

/** Return a value of one of a quote's two selectors. */
function selected(quote, name) {
  return quote.linked("hasSelector").map((one) => one.value(name)).find((v) => v !== undefined);
}

/** Return the speakers of a statement, or of the statements that rest on a quote. */
function speakersOf(node) {
  return [node, ...node.linking("supportedBy")].flatMap((one) => one.linked("assertedBy"));
}

function labelOf(node) {
  const own = LABELS.map((name) => node.value(name)).find(Boolean);
  if (node.kind === "Evidence") return `“${selected(node, "exact") ?? ""}”`;
  if (node.kind === "Document") return (own ?? "").slice(0, 200);
  if (node.kind === "Account") return node.linked("statement")[0]?.value("text") ?? "account";
  if (node.kind === "Ruling") return verdictOf(node);
  return own ?? node.value("name") ?? node.value("reason") ?? nounOf(node);
}

/** Return the line that says what a node is and how it stands. */
function captionOf(node) {
  const speaker = node.linked("assertedBy")[0]?.value("prefLabel");
  const tags = node.kind === "Ruling" ? [] : TAGS.map((name) => plainValue(node.value(name)));
  return [
    nounOf(node),
    isEarlier(node) && "earlier version",
    node.kind === "Ruling" && (isProposal(node) ? "by an agent" : "by a person"),
    node.kind === "Sentence" && node.value("author") === "person" && "by the author",
    node.kind === "Conflict" && (decisionOn(node) ? "ruled" : "not ruled"),
    isSetAside(node) ? "set aside" : node.kind === "Side" && standingOf(node),
    ...FLAGS.filter((name) => node.value(name) === "true").map(plainValue),
    speaker && `citing ${speaker}`,
    node.linked("hasConflict").length && "in conflict",
    node.linked("copyOf").length && "copy",
    node.linked("duplicateOf").length && "duplicate",
    node.value("page") && `page ${node.value("page")}`,
    node.value("publisher"),
    node.value("published") ?? (node.kind !== "Statement" && node.value("time")),
    ...node.linked("inRow", "inColumn").map(labelOf),
    ...tags,
  ].filter(Boolean).join(" · ");
}

/** Return text as the search compares it: without case, accents or typographic punctuation. */
function folded(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\u00ad]/g, "").toLowerCase()
    .replace(/[‘’‚ʼ′`]/g, "'").replace(/[“”„«»]/g, '"').replace(/[\p{Pd}−]/gu, "-");
}

/** Return all that a search can find a node by. */
function searchTextOf(node) {
  const speakers = speakersOf(node).flatMap((one) => [...one.values.values()]);
  return folded([node.label, node.caption, node.id, ...node.values.values(), ...speakers].join("\n"));
}
