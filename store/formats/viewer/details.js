// The panel that describes one node, down to the quotes that it rests on.

const LONGEST_VALUE = 4000;
const RESTS_ON = ["hasSentence", "member", "uses", "supportedBy", "contradictedBy", "statement"];

/** The properties that a reader is shown. All others are under "Stored data". */
const FACTS = new Map([
  ["url", "Address"], ["publisher", "Publisher"], ["venue", "Appeared in"], ["doi", "DOI"],
  ["published", "Published"], ["note", "Note"], ["reason", "Why"], ["missing", "Still missing"],
  ["criterion", "Must establish"], ["valueText", "Value"], ["altLabel", "Also called"],
  ["error", "Error"], ["notice", "Notice"],
]);

/** What a link is called from its subject, and from its object. */
const LINKS = new Map([
  ["hasQuery", ["Queries", "Asked for"]], ["parentOf", ["Led to the queries", "Came from"]],
  ["searchedBy", ["Searches", "Searched for"]], ["foundSource", ["Found", "Found by"]],
  ["hasDocument", ["Stored text", "Source"]], ["copyOf", ["A copy of", "Copied by"]],
  ["extractedStatement", ["Statements", "Read from"]], ["answers", ["Answers", "Answered by"]],
  ["assertedBy", ["Speaker", "Is cited for"]], ["mentions", ["Mentions", "Mentioned in"]],
  ["duplicateOf", ["Says the same as", "Repeated by"]], ["uses", ["Rests on", "Used by"]],
  ["hasSentence", ["Sentences", "In the section"]], ["hasSide", [null, "In the conflict"]],
  ["hasTarget", ["Concerns", "Rulings and proposals"]], ["supportedBy", [null, "Supports"]],
  ["relays", ["Passes on the word of", "Passed on by"]],
  ["wasRevisionOf", ["Replaces", "Replaced by"]], ["discloses", ["Describes", "Described in"]],
]);

class Details {
  panel = byId("details");

  constructor(choose, close) {
    Object.assign(this, { choose, close });
  }

  show(node) {
    this.panel.hidden = !node;
    if (!node) return;
    const parts = [
      element("button", { className: "close", ariaLabel: "Close", onclick: this.close }, "×"),
      element("small", {}, node.caption),
      element("h2", { dir: "auto" }, node.label),
      this.facts(node),
      ...(node.kind === "Conflict" ? this.conflict(node) : this.grounds(node)),
      ...this.links(node),
      this.storedData(node),
    ];
    this.panel.replaceChildren(...parts.filter(Boolean));
    this.panel.scrollTop = 0;
  }

  jump(node) {
    const properties = { className: "jump", dir: "auto", onclick: () => this.choose(node) };
    return element("button", properties, node.label.slice(0, 160));
  }

  /** Return how a conflict stands, then each side with its quotes. */
  conflict(node) {
    const [ruling, proposal] = ["person", "agent"].map((author) => rulingOn(node, author));
    const line = (className, ...words) => element("p", { className, dir: "auto" }, ...words);
    const notes = new Set([
      ...node.linking("resolvesGap").map((one) => one.label),
      proposal?.value("note"),
    ]);
    const sides = node.linked("hasSide").sort(byPosition).map((side) => {
      const standing = standingOf(side);
      const badge = standing && element("span", { className: "badge" }, standing);
      const heading = element("h3", { dir: "auto" }, side.label, " ", badge);
      const section = element("section", {}, heading, ...this.quotes(side));
      section.dataset.standing = standing ?? "";
      return section;
    });
    return [
      line("verdict", decisionOn(node) ? `A person has ruled: ${ruling.label}.` : "Nobody has ruled."),
      ruling?.value("note") && line("verdict", `Their note: ${ruling.value("note")}`),
      proposal && line("proposal", `An agent's proposal: ${proposal.label}.`),
      ...[...notes].filter(Boolean).map((note) => line("proposal", note)),
      ...sides,
    ];
  }

  /** Return the conflicts that a node touches, then its quotes. */
  grounds(node) {
    const grounds = this.groundsOf(node);
    const conflicts = new Set(grounds.flatMap((one) => one.linked("hasConflict")));
    const warning = (...words) => element("p", { className: "warning" }, ...words);
    const quotes = this.quotes(node);
    return [
      grounds.some((one) => one.value("unverified") === "true") &&
        warning("Rests on unverified statements, which have no quote."),
      ...[...conflicts].map((one) => warning("Sources disagree: ", this.jump(one))),
      quotes.length && element("h3", {}, quotes.length > 1 ? `${quotes.length} quotes` : "Quote"),
      ...quotes,
    ];
  }

  groundsOf(node) {
    const parts = (one) => [...one.linked(...RESTS_ON), ...one.linking("event")].sort(byPosition);
    return [...reach([node], parts)];
  }

  quotes(node) {
    return ofKind("Evidence", this.groundsOf(node)).map((quote) => quoteFigure(quote, node));
  }

  links(node) {
    return [...LINKS].flatMap(([name, titles]) =>
      [node.linked(name), node.linking(name)].map((others, end) => {
        const current = others.filter((one) => name === "wasRevisionOf" || !isEarlier(one));
        const items = current.sort(byPosition).map((one) => element("li", {}, this.jump(one)));
        const summary = element("summary", {}, `${titles[end]} (${items.length})`);
        return titles[end] && items.length && element("details", {}, summary, element("ul", {}, ...items));
      }),
    );
  }

  facts(node) {
    const known = [...FACTS].filter(([name]) => node.values.has(name));
    const shown = (name) => (value) => (name === "url" ? addressLink(value, value) : value);
    return known.length && this.table(
      known.map(([name, title]) => [title, node.values.get(name).map(shown(name))]),
    );
  }

  storedData(node) {
    const shown = (value) => value.length > LONGEST_VALUE
      ? element("details", {}, element("summary", {}, `${value.length} characters`), value)
      : value;
    const rows = [["IRI", [node.id]], ...node.values].map(([name, all]) => [name, all.map(shown)]);
    // Filled when it is opened, since a stored text can be very long.
    const data = element("details", { className: "data" }, element("summary", {}, "Stored data, for SPARQL"));
    data.addEventListener("toggle", () => data.append(this.table(rows)), { once: true });
    return data;
  }

  table(rows) {
    return element("dl", {}, ...rows.flatMap(([title, values]) => [
      element("dt", {}, title),
      ...values.map((value) => element("dd", { dir: "auto" }, value)),
    ]));
  }
}
