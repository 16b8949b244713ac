"""The note on its newest evidence, with which every answer that cites something ends."""

from collections.abc import Iterable
from dataclasses import replace

from ...ontology.records import Edit, Evidence, ReportSection, UserRequest
from ...store import GraphManager
from ...store.phrases import Phrasebook
from ...store.views.records import Quote
from ...store.views.statements import quote
from .parts import stored_lines
from .wording import wording


def recency_note(quotes: Iterable[Quote], say: Phrasebook) -> str:
    """Say how recent the newest of these quotes is."""
    dates = [one.published for one in quotes if one.published]
    return say("newest", date=max(dates)) if dates else say("undated")


def renew_recency(graph: GraphManager) -> None:
    """Revise each answer whose note is outdated by the correction of a date, or by its undo."""
    if not graph.search_nodes(Edit, kind="correct", field="published"):
        return
    with graph.transaction():
        for section in graph.sections():
            if section.role == "answer" and section.request:
                _renew(graph, section, wording(graph.require(section.request, UserRequest)))


def _renew(graph: GraphManager, section: ReportSection, say: Phrasebook) -> None:
    sentences = graph.sentences(section)
    cited = {one for s in sentences for one in s.uses if graph.get_node(one, Evidence)}
    note = recency_note((quote(graph, one) for one in cited), say)
    if not cited or sentences[-1].uses or sentences[-1].text == note:
        return
    # `stored_lines` leaves out the quotes, and here each sentence has to keep exactly its own.
    pairs = zip(stored_lines(graph, section), sentences, strict=True)
    *lines, last = (replace(line, uses=one.uses) for line, one in pairs)
    graph.create_report_section(
        section.title,
        section.position,
        [*lines, replace(last, text=note)],
        role=section.role,
        request=section.request,
        answers=section.answers,
        covers=section.covers,
        omits=section.omits,
        written_under=section.written_under,
        incomplete=section.incomplete,
    )
