// What a person has ruled, and what an agent has only proposed.

const isRevised = (node) => node.linking("wasRevisionOf").length > 0;
const isProposal = (node) => node.kind === "Ruling" && node.value("author") === "agent";

/** Return the ruling in force on a node: a `person`'s, or the proposal of an `agent`. */
function rulingOn(node, author) {
  return node.linking("hasTarget").find((one) => one.value("author") === author && !isRevised(one));
}

/** Return a person's ruling on a node, unless it is only a note or was undone. */
function decisionOn(node) {
  const ruling = rulingOn(node, "person");
  return ruling?.value("verdict") === "open" ? undefined : ruling;
}

function verdictOf(ruling) {
  return new Map([
    ["prefer", `Prefer “${ruling.linked("prefers")[0]?.value("label")}”`],
    ["both", "Both hold"],
    ["neither", "Neither holds"],
    ["reject", "Set aside"],
  ]).get(ruling.value("verdict")) ?? "Left open";
}

/** Return "preferred", "set aside" or "proposed", if one of them holds for a side. */
function standingOf(side) {
  const [conflict] = side.linking("hasSide");
  if (!conflict) return undefined;
  const decision = decisionOn(conflict);
  if (!decision) {
    return rulingOn(conflict, "agent")?.linked("prefers").includes(side) ? "proposed" : undefined;
  }
  if (decision.linked("prefers").includes(side)) return "preferred";
  return decision.linked("setsAside").includes(side) ? "set aside" : undefined;
}

/** Whether a person has set aside a source, a side, or a statement, itself or through those. */
function isSetAside(node) {
  if (node.kind === "Side") return standingOf(node) === "set aside";
  if (decisionOn(node)?.value("verdict") === "reject") return true;
  if (node.kind !== "Statement") return false;
  const sources = node.linking("extractedStatement").flatMap((one) => one.linking("hasDocument"));
  return [...node.linking("member"), ...sources].some(isSetAside);
}
