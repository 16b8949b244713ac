// Reads an export into nodes. Only its inline context is used, so nothing is fetched.

const GR = "https://w3id.org/graphresearcher/ns#";
const OA = "http://www.w3.org/ns/oa#";

class BadExport extends Error {}

const isObject = (value) => typeof value === "object" && value !== null;
const asList = (value) => [value ?? []].flat();
const localName = (iri) => iri.split(/[#/:]/).pop();

class GraphNode {
  constructor(id, kind) {
    Object.assign(this, { id, kind, values: new Map(), links: [], backlinks: [] });
  }

  value(name) {
    return this.values.get(name)?.[0];
  }

  linked(...names) {
    return this.links.filter((link) => names.includes(link.name)).map((link) => link.to);
  }

  linking(...names) {
    return this.backlinks.filter((link) => names.includes(link.name)).map((link) => link.from);
  }
}

/** Return a function that gives the IRI or the keyword that a term stands for. */
function expander(context) {
  const terms = new Map(asList(context).filter(isObject).flatMap(Object.entries));
  const defined = (term) => {
    const definition = terms.get(term);
    const iri = isObject(definition) ? definition["@id"] : definition;
    return typeof iri === "string" ? iri : undefined;
  };
  return (term) => {
    const name = defined(term) ?? term;
    if (name.startsWith("@")) return name;
    if (!name.includes(":")) return (defined("@vocab") ?? "") + name;
    return name.replace(/^([^:]+):/, (whole, prefix) => defined(prefix) ?? whole);
  };
}

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new BadExport("it is not JSON");
  }
}

/** Return the nodes of a JSON-LD export, compacted or expanded, or throw BadExport. */
function readNodes(text) {
  const json = parseJson(text);
  const expand = expander(json?.["@context"]);
  const fields = (object) => new Map(Object.keys(object).map((key) => [expand(key), object[key]]));
  const listed = (isObject(json) && fields(json).get("@graph")) || json;
  const records = asList(listed).filter(isObject).map(fields);
  const nodes = new Map();
  for (const record of records) {
    const types = asList(record.get("@type")).map((type) => expand(String(type)));
    const type = types.find((iri) => iri.startsWith(GR)) ?? types.find((iri) => iri.startsWith(OA));
    const id = record.get("@id");
    if (type && typeof id === "string") nodes.set(id, new GraphNode(id, localName(type)));
  }
  if (![...nodes.values()].some((node) => node.kind === "Research")) {
    throw new BadExport("it holds no research");
  }
  for (const record of records) {
    const from = nodes.get(record.get("@id"));
    for (const [iri, values] of from ? record : []) {
      if (iri.startsWith("@")) continue;
      const name = localName(iri);
      for (const value of asList(values)) {
        const parts = isObject(value) ? fields(value) : new Map([["@value", value]]);
        const plain = parts.get("@id") ?? parts.get("@value") ?? value;
        const to = nodes.get(plain);
        if (to) {
          from.links.push({ name, from, to });
          to.backlinks.push({ name, from, to });
        } else {
          const shown = isObject(plain) ? JSON.stringify(plain) : String(plain);
          from.values.set(name, [...(from.values.get(name) ?? []), shown]);
        }
      }
    }
  }
  return [...nodes.values()];
}
