"""Flags the retracted papers that the research quotes or cites, and proposes to distrust them."""

from typing import TYPE_CHECKING

from ...ontology.plurals import counted
from ...ontology.records import Citation, Source
from ..context import Context
from ..text.urls import doi_of
from ..web.errors import ServiceError

if TYPE_CHECKING:
    from ..web.crossref import Crossref


async def check_retractions(context: Context) -> None:
    """Ask Crossref about each DOI, if the web is in use."""
    graph = context.graph
    if not context.online:
        return
    written = {row["paper"]: row["doi"].lower() for row in graph.select("cited-papers")}
    dois = {paper: doi_of(doi) or doi for paper, doi in written.items()}
    notices = await _notices(context, context.online.crossref, sorted(set(dois.values())))
    with graph.transaction():
        for paper, doi in dois.items():
            node = graph.get_node(paper, Source) or graph.require(paper, Citation)
            if not (node.retracted or doi in notices):
                continue
            graph.update_node(paper, retracted=True)
            if isinstance(node, Source) and paper not in graph.rulings("agent"):
                note = f"It has been retracted. {notices.get(doi, '')}"
                graph.create_ruling(paper, "reject", note=note, author="agent")
                context.say("Verifier", f"Retracted: {node.title or node.url}")


async def _notices(context: Context, crossref: "Crossref", dois: list[str]) -> dict[str, str]:
    notices: dict[str, str] = {}
    failures: list[ServiceError] = []
    for doi in dois:
        try:
            found = await crossref.look_up(doi)
        except ServiceError as error:
            failures.append(error)
        else:
            if found and found.notice:
                notices[doi] = found.notice
    if failures:
        unchecked = f"{counted(len(failures), 'paper')} could not be checked for retraction."
        context.say("Verifier", f"{unchecked} {failures[0]}", warning=True)
    return notices
