// The panel that tells all about one node, down to the quotes that it rests on.

const CONTEXT = 110;
const LONGEST_VALUE = 4000;
const RESTS_ON = ["hasSentence", "hasSide", "member", "uses", "supportedBy", "contradictedBy"];

function addressLink(url, text) {
  const safe = /^(https?:\/\/[^/]|file:\/\/\/(?!\/))/i.test(url ?? "");
  return safe ? element("a", { href: url, target: "_blank", rel: "noreferrer" }, text) : text;
}

/** Return a quote with the words around it, cut from the stored document. */
function inContext(quote) {
  const exact = selected(quote, "exact") ?? "";
  // Offsets count code points, while JavaScript's strings count UTF-16 units.
  const letters = Array.from(quote.linked("hasSource")[0]?.value("text") ?? "");
  const [start, end] = ["start", "end"].map((name) => Number(selected(quote, name)));
  const cut = (from, to) => letters.slice(Math.max(0, from), to).join("");
  const around = (from, to) => cut(from, to).replace(/\n+/g, "\n");
  if (cut(start, end) !== exact) {
    const warning = "This quote is not at its place in the stored document.";
    return element("blockquote", {}, exact, element("strong", { className: "warning" }, warning));
  }
  return element(
    "blockquote",
    { dir: "auto" },
    (start > CONTEXT ? "…" : "") + around(start - CONTEXT, start),
    element("mark", {}, exact),
    around(end, end + CONTEXT) + (end + CONTEXT < letters.length ? "…" : ""),
  );
}

class Details {
  panel = byId("details");

  constructor(choose) {
    this.choose = choose;
  }

  show(node) {
    this.panel.hidden = !node;
    if (!node) return;
    const close = { className: "close", ariaLabel: "Close", onclick: () => this.choose(null) };
    this.panel.replaceChildren(
      element("button", close, "×"),
      element("small", {}, node.caption),
      element("h2", { dir: "auto" }, node.label),
      ...this.quotes(node),
      ...this.links(node.links, "to", (name) => spaced(name)),
      ...this.links(node.backlinks, "from", (name) => `← ${spaced(name)}`),
      element("h3", {}, "Properties"),
      this.properties(node),
    );
    this.panel.scrollTop = 0;
  }

  jump(node) {
    const properties = { className: "jump", dir: "auto", onclick: () => this.choose(node) };
    return element("button", properties, node.label.slice(0, 160));
  }

  quotes(node) {
    const grounds = [...reach([node], (one) => one.linked(...RESTS_ON).sort(byPosition))];
    const quotes = grounds.filter((one) => one.kind === "Evidence");
    const unverified = grounds.filter((one) => one.value("unverified") === "true");
    const warning = "Rests on unverified statements, which have no quote.";
    return [
      unverified.length && element("p", { className: "warning" }, warning),
      quotes.length && element("h3", {}, quotes.length > 1 ? `${quotes.length} quotes` : "Quote"),
      ...quotes.map((quote) => this.quote(quote, node)),
    ].filter(Boolean);
  }

  quote(quote, node) {
    const source = quote.linked("hasSource")[0]?.linking("hasDocument")[0];
    const speaker = quote.linking("supportedBy").flatMap((one) => one.linked("assertedBy"))[0];
    const credit = [
      node.linked("contradictedBy").includes(quote) && "Contradicts it",
      source?.value("publisher"),
      source?.value("published"),
      quote.value("page") && `page ${quote.value("page")}`,
      speaker && `citing ${speaker.label}`,
    ].filter(Boolean);
    const title = source && addressLink(source.value("url"), source.label);
    const caption = element("figcaption", {}, credit.map((part) => `${part} · `).join(""), title);
    return element("figure", {}, inContext(quote), caption);
  }

  links(links, end, describe) {
    return [...new Set(links.map((link) => link.name))].sort().map((name) => {
      const others = links.filter((link) => link.name === name).map((link) => link[end]);
      const items = others.sort(byPosition).map((one) => element("li", {}, this.jump(one)));
      const summary = element("summary", {}, `${describe(name)} (${others.length})`);
      return element("details", {}, summary, element("ul", {}, ...items));
    });
  }

  properties(node) {
    const shown = (name, value) => {
      if (name === "url") return addressLink(value, value);
      return value.length > LONGEST_VALUE
        ? element("details", {}, element("summary", {}, `${value.length} characters`), value)
        : value;
    };
    const rows = [...node.values, ["id", [node.id]]].flatMap(([name, values]) => [
      element("dt", {}, spaced(name)),
      ...values.map((value) => element("dd", { dir: "auto" }, shown(name, value))),
    ]);
    return element("dl", {}, ...rows);
  }
}
