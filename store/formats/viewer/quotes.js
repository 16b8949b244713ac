// Quotes within their surrounding text, with their sources.

const CONTEXT = 110;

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
  if (cut(start, end) !== exact) {
    const warning = "This quote is not at its place in the stored document.";
    return element("blockquote", {}, exact, element("strong", { className: "warning" }, warning));
  }
  const [before, after] = [cut(start - CONTEXT, start), cut(end, end + CONTEXT)]
    .map((text) => text.replace(/\n+/g, "\n"));
  return element(
    "blockquote",
    { dir: "auto" },
    start > CONTEXT ? `… ${before.replace(/^\S{0,30}\s+/, "")}` : before,
    element("mark", {}, exact),
    end + CONTEXT < letters.length ? `${after.replace(/\s+\S{0,30}$/, "")} …` : after,
  );
}

/** Return a quote and its credit, as the panel of `node` shows them. */
function quoteFigure(quote, node) {
  const source = quote.linked("hasSource")[0]?.linking("hasDocument")[0];
  const [speaker] = speakersOf(quote);
  const credit = [
    node.linked("contradictedBy").includes(quote) && "Contradicts it",
    source?.value("publisher"),
    source?.value("published"),
    quote.value("page") && `page ${quote.value("page")}`,
    speaker && `citing ${speaker.label}`,
    source?.linked("copyOf").length && "a copy",
  ].filter(Boolean);
  const title = source && addressLink(source.value("url"), source.label);
  const caption = element("figcaption", {}, credit.map((part) => `${part} · `).join(""), title);
  return element("figure", {}, inContext(quote), caption);
}
