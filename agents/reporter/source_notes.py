"""What the report says of its sources: their limits, what they cite, and what is retracted."""

from collections.abc import Iterator

from ...ontology.records import Citation, Source, UserRequest
from ...store import GraphManager
from ...store.phrases import Phrasebook
from ..search.limits import Limits


def limit_notes(graph: GraphManager, say: Phrasebook) -> Iterator[str]:
    """State each set of limits, with what it left out and the undated sources that it kept."""
    alike: dict[Limits, list[UserRequest]] = {}
    for request in graph.requests():
        alike.setdefault(Limits.of(request), []).append(request)
    listed = say("comma").join
    for limits, requests in alike.items():
        said = {
            "only_sites": listed(limits.sites),
            "without_sites": listed(limits.excluded_sites),
            "since": limits.since,
            "until": limits.until,
        }
        if limits.only_pages:
            said = {"only_pages": listed(limits.pages)}
        if not (parts := [say(name, value=value) for name, value in said.items() if value]):
            continue
        opening = say("limits_of" if len(alike) > 1 else "limits", question=requests[0].question)
        yield say("limits_are", opening=opening, limits=listed(parts))
        if not limits.only_pages:
            rows = graph.select("limited-sources", request=[one.id for one in requests])
            yield say("left_out", count=sum(row["effect"] == "left out" for row in rows))
            undated = sum(row["effect"] == "undated" for row in rows)
            if undated and (limits.since or limits.until):
                yield say("kept_undated", count=undated)


def citation_notes(graph: GraphManager, say: Phrasebook) -> Iterator[str]:
    """Name the retracted papers, and the cited documents that did not bear a statement out."""
    distrusted = {target for target, one in graph.rulings().items() if one.verdict == "reject"}
    retracted = graph.reader.derived(
        "retracted", [Source], lambda: graph.search_nodes(Source, retracted=True)
    )
    for source in sorted(retracted, key=lambda one: one.url):
        if source.has_document and source.id not in distrusted:
            yield say("retracted_paper", source=source.title or source.url)
    citations = [one for one in graph.search_nodes(Citation) if one.citing not in distrusted]
    for url in sorted({one.url for one in citations}):
        own = [one for one in citations if one.url == url]
        citing = (graph.require(one.citing, Source) for one in own)
        names = {one.title or one.url.rpartition("/")[2] or one.url for one in citing}
        sources, statuses = say("comma").join(sorted(names)), {one.status for one in own}
        cited = {one.cited for one in own} - distrusted
        if any(one.retracted for one in own) or any(one.id in cited for one in retracted):
            yield say("cites_retracted", url=url, sources=sources)
        if unseen := next((one for one in own if one.status == "unseen"), None):
            # Reasons are in English, like notices, so other languages leave them out.
            why = "" if say("notices_in_english", count=0) else f" ({unseen.error})"
            yield say("cited_not_seen", url=url + why, sources=sources)
        elif "not_found" in statuses and "found" not in statuses:
            yield say("cited_not_found", url=url, sources=sources)
